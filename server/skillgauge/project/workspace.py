"""The folders above a skill that matter: the workspace, the project and the plugin."""

import os
from pathlib import Path


def absolute(path: str | Path) -> Path:
    """With `..` taken out and links kept, as a host sees it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def git_root(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if os.path.lexists(f"{parent}{os.sep}.git")), None)


def workspace_of(folder: Path) -> Path:
    """Where links may lead: the enclosing git root, else the folder above. The folder itself may be a link."""
    real = Path(os.path.realpath(folder))
    return git_root(real) or real.parent


def is_within(path: Path, workspace: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(workspace)


def roots_of(folder: Path) -> tuple[tuple[str, ...], str | None]:
    """The project's roots and the plugin's, each as a path from the skill's folder."""
    projects: list[str] = []
    plugin = None
    parents = (folder, *folder.parents)
    for ups, parent in enumerate(parents):
        here = "/".join([".."] * ups)
        if plugin is None and ups <= 4 and os.path.lexists(f"{parent}{os.sep}.claude-plugin"):
            plugin = here
        if parent.name.startswith(".") and parent / "skills" in parents[1:] and not projects:  # as in .claude/skills
            projects.append(f"{here}/..".lstrip("/"))
        if os.path.lexists(f"{parent}{os.sep}.git"):
            projects.append(here)
            break
    return tuple(dict.fromkeys(projects)), plugin


def shown_path(path: Path, start: Path | None = None) -> str:
    """From the working folder, with forward slashes."""
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:  # on another drive
        return path.as_posix()
