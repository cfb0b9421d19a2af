"""Patterns in the syntax of .gitignore."""

import re
from collections.abc import Iterable
from pathlib import Path

from skillgauge.syntax.text import composed

_MOST_WILDCARDS = 3  # each one more multiplies what a failed match can cost


def fault_of(pattern: str) -> str:
    """Why the pattern cannot be used; empty when it can."""
    from pathspec import GitIgnoreSpec  # most runs have no pattern

    inner = pattern.removeprefix("!").removeprefix("**/").removesuffix("/**")
    if len(re.findall(r"\*++", inner)) > _MOST_WILDCARDS:
        return f"has more than {_MOST_WILDCARDS} wildcards"
    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return "is not a valid pattern"
    return ""


class Globs:
    """Patterns that apply below one folder. As in git, a faulty one matches nothing."""

    def __init__(self, base: Path, patterns: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec, PathSpec

        self._base = base
        parsed = GitIgnoreSpec.from_lines([composed(pattern) for pattern in patterns if not fault_of(pattern)])
        # The last match decides. GitIgnoreSpec's own order is for files, and misjudges a folder that `!*/` takes back.
        self._spec = PathSpec(parsed.patterns)

    def verdict(self, path: Path, *, is_folder: bool = False) -> bool | None:
        """True when the path is matched, False when a `!` pattern takes it back, None when no pattern speaks of it."""
        depth = len(self._base.parts)
        if len(path.parts) <= depth or path.parts[:depth] != self._base.parts:
            return None
        return self._spec.check_file(composed("/".join(path.parts[depth:])) + "/" * is_folder).include
