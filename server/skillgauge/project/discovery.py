"""Finding the skills under a path."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from skillgauge.model.snapshot import ENTRY
from skillgauge.project.decoding import decode
from skillgauge.project.folder import UNLISTED
from skillgauge.project.workspace import absolute, git_root, is_within, workspace_of

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Ignores = tuple[tuple[str, "GitIgnoreSpec"], ...]  # each after the folder that it applies to


# Hears what could not be searched, and whether that is an error.
Complain = Callable[[str, bool], None]


class Found(NamedTuple):
    entry: Path
    workspace: Path
    root: Path  # the path that the user named


def is_entry_name(name: str) -> bool:
    return name.lower() == ENTRY.lower()


def entry_in(folder: Path) -> Path | None:
    try:
        return _entry_among(folder, os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        return None


def _entry_among(folder: Path, names: list[str]) -> Path | None:
    candidates = sorted(name for name in names if is_entry_name(name) and not (folder / name).is_dir())
    return folder / candidates[0] if candidates else None


def owning_entry(file: Path) -> Path | None:
    """The SKILL.md of the nearest skill that holds the file."""
    for folder in file.parents:
        if folder.name in UNLISTED:
            return None
        if entry := entry_in(folder):
            return entry
        if os.path.lexists(folder / ".git"):
            break
    return None


def discover(
    path: str | Path, complain: Complain, is_excluded: Callable[[Path], bool] = lambda folder: False
) -> Iterator[Found]:
    """In sorted order. What the user names is never ignored or excluded."""
    root = absolute(path)
    if not os.path.lexists(root):
        complain(f"{path} does not exist.", True)
    elif root.is_dir():
        yield from _Search(root, complain, is_excluded).below(root, _ignores_above(root))
    elif entry := (root if is_entry_name(root.name) else owning_entry(root)):
        yield Found(entry, workspace_of(entry.parent), entry.parent)
    else:
        complain(f"{path} is not a SKILL.md, and lies in no skill's folder.", True)


def _with_gitignore(ignores: _Ignores, folder: Path) -> _Ignores:
    file = folder / ".gitignore"
    if file.is_symlink() or not file.is_file():
        return ignores
    from pathspec import GitIgnoreSpec  # most single skills never need it

    try:
        with file.open("rb") as stream:
            lines = decode(stream.read(200_000)).text.splitlines()
        return (
            *ignores,
            (f"{folder}{os.sep}", GitIgnoreSpec.from_lines(line for line in lines if line.count("*") < 6)),
        )
    except (OSError, ValueError):
        return ignores


def _ignores_above(root: Path) -> _Ignores:
    top = git_root(root)
    ignores: _Ignores = ()
    for folder in reversed(root.parents):
        if top and folder.is_relative_to(top):
            ignores = _with_gitignore(ignores, folder)
    return () if _is_ignored(root, ignores) else ignores


def _is_ignored(folder: Path, ignores: _Ignores) -> bool:
    for base, spec in reversed(ignores):
        verdict = spec.check_file(f"{str(folder)[len(base) :]}/").include
        if verdict is not None:
            return verdict
    return False


class _Search:
    def __init__(self, root: Path, complain: Complain, is_excluded: Callable[[Path], bool]) -> None:
        self._root = root
        self._real_root = Path(os.path.realpath(root))
        self._complain = complain
        self._is_excluded = is_excluded
        self._followed: set[str] = set()

    def below(self, top: Path, inherited: _Ignores) -> Iterator[Found]:
        pending = [(top, inherited, workspace_of(top))]
        while pending:
            folder, ignores, workspace = pending.pop()
            try:
                with os.scandir(folder) as scan:
                    entries = sorted(scan, key=lambda entry: entry.name, reverse=True)
            except OSError as error:
                self._complain(f"{folder} cannot be searched: {error.strerror}.", True)
                continue
            names = [entry.name for entry in entries]
            if ".git" in names:
                ignores, workspace = (), Path(os.path.realpath(folder))
            if ".gitignore" in names:
                ignores = _with_gitignore(ignores, folder)
            if found := _entry_among(folder, names):
                yield Found(found, workspace, self._root)
            for entry in entries:
                if entry.name not in UNLISTED and self._enters(entry, workspace):
                    child = folder / entry.name
                    if not _is_ignored(child, ignores) and not self._is_excluded(child):
                        pending.append((child, ignores, workspace))

    def _enters(self, entry: os.DirEntry[str], workspace: Path) -> bool:
        if not entry.is_symlink():
            return entry.is_dir()
        real = Path(os.path.realpath(entry.path))
        # What a link points at within the searched tree is found at its own place.
        if not os.path.isdir(real) or real.is_relative_to(self._real_root) or self._real_root.is_relative_to(real):  # noqa: PTH112
            return False
        if not is_within(real, workspace):
            if entry_in(real):
                self._complain(
                    f"{entry.path} links to a skill outside the workspace. Name it as a PATH to check it.", False
                )
            return False
        is_new = str(real) not in self._followed
        self._followed.add(str(real))
        return is_new
