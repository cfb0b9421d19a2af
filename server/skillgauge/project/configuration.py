"""skillgauge.toml, or [tool.skillgauge] in pyproject.toml."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from skillgauge.model.config import Config
from skillgauge.model.findings import Severity
from skillgauge.model.tables import DataError, Table
from skillgauge.project.built_in import default_config, read_toml
from skillgauge.project.discovery import entry_in
from skillgauge.project.workspace import absolute, is_within, workspace_of
from skillgauge.rules.registry import all_rules

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAMES = ("skillgauge.toml", "pyproject.toml")
VERSION = 1
_KEYS = (
    *("version", "hosts", "min-score", "exclude", "baseline", "scan-references", "acknowledged-installers"),
    *("rules", "per-path-ignores", "rubric"),
)
_SEVERITIES = {"off": None, **{severity.label: severity for severity in Severity}}


@dataclass(frozen=True, eq=False)
class Settings:
    """One configuration file."""

    config: Config
    path: Path | None = None
    exclude: "GitIgnoreSpec | None" = None
    ignores: tuple[tuple["GitIgnoreSpec", tuple[str, ...]], ...] = ()
    baseline: Path | None = None

    def _relative(self, path: Path) -> str | None:
        is_below = self.path and path.is_relative_to(self.path.parent)
        return path.relative_to(self.path.parent).as_posix() if self.path and is_below else None

    def excludes(self, folder: Path) -> bool:
        relative = self._relative(folder)
        return bool(self.exclude and relative and relative != "." and self.exclude.match_file(f"{relative}/"))

    def ignored(self, folder: Path, path: str, code: str) -> bool:
        relative = self._relative(absolute(folder / path))
        return bool(relative) and any(
            (code in codes or "*" in codes) and spec.match_file(relative or "") for spec, codes in self.ignores
        )


def _globs(table: Table, key: str, patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # most runs have no configuration

    try:
        if any(pattern.count("*") > 8 for pattern in patterns):
            raise ValueError("it has more than 8 asterisks")
        return GitIgnoreSpec.from_lines(patterns)
    except ValueError as error:
        raise table.error(key, f"has a bad pattern: {error}.") from None


def _parse(table: Table, path: Path) -> Settings:
    table.only(_KEYS)
    if (version := table.get("version", int, VERSION)) != VERSION:
        raise table.error("version", f"is {version}, and this skillgauge reads version {VERSION}. Upgrade skillgauge.")
    base = default_config()
    rules = table.table("rules", required=False).only(all_rules())
    ignores = table.table("per-path-ignores", required=False)
    installers = table.strings("acknowledged-installers")
    if odd := next(
        (
            each
            for each in installers
            if not each.startswith(("https://", "http://")) or each.count("/") < 2 or each.endswith("//")
        ),
        None,
    ):
        raise table.error("acknowledged-installers", f"must hold whole addresses, and `{odd}` is not one.")
    min_score = table.get("min-score", float) if "min-score" in table.data else None
    if min_score is not None and not 0 <= min_score <= 100:
        raise table.error("min-score", "must be from 0 to 100.")
    config = replace(
        base,
        rubric=base.rubric.overridden(table.table("rubric", required=False)),
        hosts=table.strings("hosts", choices=base.known_hosts.by_id),
        severities={code: _SEVERITIES[rules.choice(code, _SEVERITIES)] for code in rules},
        installers=installers,
        scan_references=table.get("scan-references", bool, False),
        min_score=min_score,
    )
    exclude, baseline = table.strings("exclude"), table.get("baseline", str, "")
    return Settings(
        config,
        path,
        _globs(table, "exclude", exclude) if exclude else None,
        tuple((_globs(ignores, glob, (glob,)), ignores.strings(glob, choices=[*all_rules(), "*"])) for glob in ignores),
        absolute(path.parent / baseline) if baseline else None,
    )


def read_settings(path: Path) -> Settings | None:
    """None for a pyproject.toml that has nothing for us. Raises DataError."""
    if path.name == "pyproject.toml":
        try:
            if b"skillgauge" not in path.read_bytes():
                return None  # not ours to complain about, even if it is broken
        except OSError:
            return None
        tool = read_toml(path).table("tool", required=False)
        return _parse(tool.table("skillgauge"), path) if "skillgauge" in tool.data else None
    return _parse(read_toml(path), path)


class Configurations:
    """Finds each skill's configuration, reading every file once. Make a new one to read them again."""

    def __init__(self, named: Path | None = None, *, isolated: bool = False, hosts: tuple[str, ...] = ()) -> None:
        self.isolated = isolated
        self._hosts = hosts
        self._none = Settings(replace(default_config(), suppressions=not isolated))
        self._named = self._none if isolated else None
        if named and not isolated:
            self._named = read_settings(absolute(named))
            if not self._named:
                raise DataError(f"{named} has no [tool.skillgauge] table.")
        self.settings_for: Callable[[Path], Settings] = cache(self._find)
        self._adjusted = cache(self._adjust)

    def _find(self, folder: Path) -> Settings:
        if self._named:
            return self._named
        for name in FILE_NAMES:
            path = folder / name
            is_ours = os.path.isfile(path) and is_within(path, workspace_of(folder))  # noqa: PTH113
            if is_ours and (settings := read_settings(path)):
                return settings
        return self._none if folder.parent == folder else self.settings_for(folder.parent)

    def _adjust(self, settings: Settings, installers: tuple[str, ...], scan_references: bool) -> Config:
        hosts = self._hosts or settings.config.hosts
        return replace(settings.config, hosts=hosts, installers=installers, scan_references=scan_references)

    def _outside_skills(self, folder: Path) -> Settings:
        """The nearest configuration that no skill around the folder could have brought with it."""
        settings = self.settings_for(folder)
        while not self._named and settings.path:
            home = settings.path.parent
            holder = next((parent for parent in (home, *home.parents) if entry_in(parent)), None)
            if holder is None:
                break
            settings = self.settings_for(holder.parent) if holder.parent != holder else self._none
        is_inside = self._named and settings.path and settings.path.is_relative_to(folder) and entry_in(folder)
        return self._none if is_inside else settings

    def config_for(self, folder: Path) -> Config:
        """For the skill in the folder. Raises DataError."""
        settings, trusted = self.settings_for(folder), self._outside_skills(folder).config
        config = self._adjusted(
            settings, trusted.installers, trusted.scan_references or settings.config.scan_references
        )
        return replace(config, ignores=partial(settings.ignored, folder)) if settings.ignores else config

    def excludes(self, folder: Path) -> bool:
        return self._outside_skills(folder.parent).excludes(folder)


def stamps_above(folder: Path) -> list[tuple[Path, int, int]]:
    """What changes when a configuration file that could apply to the folder does."""
    stamps = []
    for path in (parent / name for parent in (folder, *folder.parents) for name in FILE_NAMES):
        with suppress(OSError):
            status = path.stat()
            stamps.append((path, status.st_mtime_ns, status.st_size))
    return stamps
