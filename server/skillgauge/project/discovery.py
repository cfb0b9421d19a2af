"""Finding the skills under a path."""

import os
from collections.abc import Callable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from skillgauge.model.snapshot import ENTRY
from skillgauge.project.decoding import decode
from skillgauge.project.globs import Globs
from skillgauge.project.listing import UNLISTED
from skillgauge.project.workspace import absolute, git_root, is_within, real_path, workspace_of
from skillgauge.syntax.text import with_lf

_LOWER_ENTRY = ENTRY.lower()
_GITIGNORE_BYTES = 200_000
_Ignores = tuple[Globs, ...]  # the outermost first
# Hears what could not be searched, and whether that is an error.
Complain = Callable[[str, bool], None]


class Found(NamedTuple):
    entry: Path
    workspace: Path
    root: Path  # the path that the user named


def is_entry_name(name: str) -> bool:
    return name.lower() == _LOWER_ENTRY


def entry_in(folder: Path) -> Path | None:
    try:
        return _entry_among(folder, os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        return None


def _entry_among(folder: Path, names: list[str]) -> Path | None:
    for name in sorted([name for name in names if name.lower() == _LOWER_ENTRY]):
        if not os.path.isdir(entry := folder / name):  # noqa: PTH112
            return entry
    return None


def skill_around(folder: Path) -> Path | None:
    """The outermost skill that is or holds the folder: whatever lies there may have come with that skill."""
    return next((place for place in (*reversed(folder.parents), folder) if entry_in(place)), None)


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
    path: str | Path, complain: Complain, is_excluded: Callable[[Path], bool] = lambda path: False
) -> Iterator[Found]:
    """In sorted order. What the user names is never ignored or excluded. `is_excluded` gets folders and entries."""
    root = absolute(path)
    try:
        root.lstat()
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError | NotADirectoryError)
        complain(f"{path} does not exist." if is_missing else f"{path} cannot be read: {error.strerror}.", True)
        return
    if os.path.isdir(root):  # noqa: PTH112
        yield from _Search(root, complain, is_excluded).found()
    elif entry := (root if is_entry_name(root.name) else owning_entry(root)):
        yield Found(entry, workspace_of(entry.parent), entry.parent)
    else:
        complain(f"{path} is not a SKILL.md, and lies in no skill's folder.", True)


def _with_gitignore(ignores: _Ignores, folder: Path) -> _Ignores:
    file = folder / ".gitignore"
    try:
        if file.is_symlink() or not file.is_file():
            return ignores
        with file.open("rb") as stream:
            lines = with_lf(decode(stream.read(_GITIGNORE_BYTES)).text).split("\n")
    except OSError:
        return ignores
    return (*ignores, Globs(folder, lines))


def _ignores_above(root: Path) -> _Ignores:
    top, skill = git_root(root), skill_around(root)
    ignores: _Ignores = ()
    for folder in reversed(root.parents):
        if top and folder.is_relative_to(top) and not (skill and folder.is_relative_to(skill)):
            ignores = _with_gitignore(ignores, folder)
    return () if _is_ignored(root, ignores) else ignores


def _is_ignored(path: Path, ignores: _Ignores) -> bool:
    verdicts = (globs.verdict(path, is_folder=not is_entry_name(path.name)) for globs in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)


class _Search:
    def __init__(self, root: Path, complain: Complain, is_excluded: Callable[[Path], bool]) -> None:
        self._root = root
        self._real_root = real_path(root)
        self._complain = complain
        self._is_excluded = is_excluded
        self._followed: set[str] = set()

    def found(self) -> Iterator[Found]:
        root = self._root
        pending = [(root, _ignores_above(root), workspace_of(root), bool(skill_around(root)))]
        while pending:
            folder, ignores, workspace, is_in_skill = pending.pop()
            try:
                with os.scandir(folder) as scan:
                    entries = sorted(scan, key=attrgetter("name"), reverse=True)
            except OSError as error:
                self._complain(f"{folder} cannot be searched: {error.strerror}.", True)
                continue
            names = [entry.name for entry in entries]
            if ".git" in names:
                ignores, workspace = (), real_path(folder)
            if found := _entry_among(folder, names):
                is_in_skill = True
                if folder == root or not self._is_left_out(found, ignores):
                    yield Found(found, workspace, root)
            # A host loads a skill within a skill, so the outer one's .gitignore may not hide it.
            if ".gitignore" in names and not is_in_skill:
                ignores = _with_gitignore(ignores, folder)
            for entry in entries:
                if entry.name not in UNLISTED and self._enters(entry, workspace):
                    child = folder / entry.name
                    if not self._is_left_out(child, ignores):
                        pending.append((child, ignores, workspace, is_in_skill))

    def _is_left_out(self, path: Path, ignores: _Ignores) -> bool:
        return (bool(ignores) and _is_ignored(path, ignores)) or self._is_excluded(path)

    def _enters(self, entry: os.DirEntry[str], workspace: Path) -> bool:
        if not entry.is_symlink():
            return entry.is_dir()
        if not os.path.isdir(entry.path):  # noqa: PTH112 - the system soon gives up on a loop
            return False
        real = real_path(entry.path)
        # What a link points at within the searched tree is found at its own place.
        if real.is_relative_to(self._real_root) or self._real_root.is_relative_to(real):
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
