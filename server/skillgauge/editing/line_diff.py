"""Which lines differ between two texts, in linear time. difflib takes quadratic time or more, for a shorter answer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from skillgauge.model.findings import Edit
from skillgauge.model.snapshot import Snapshot
from skillgauge.syntax.text import Span, split_lines

_CONTEXT = 3
_GIT_LINE = re.compile(r"[^\n]*+\n|[^\n]++")


class _Run(NamedTuple):
    """Lines first..last of the old text became new_first..new_last."""

    first: int
    last: int
    new_first: int
    new_last: int


def _meeting(old: Sequence[str], new: Sequence[str], at: int, new_at: int) -> tuple[int, int]:
    """The nearest line from here on that both have. A blank one proves nothing."""
    passed: dict[str, int] = {}
    new_passed: dict[str, int] = {}
    while at < len(old) or new_at < len(new):
        line, new_line = old[at] if at < len(old) else "", new[new_at] if new_at < len(new) else ""
        if line.strip():
            if line == new_line or line in new_passed:
                return at, new_at if line == new_line else new_passed[line]
            passed.setdefault(line, at)
        if new_line.strip():
            if new_line in passed:
                return passed[new_line], new_at
            new_passed.setdefault(new_line, new_at)
        at, new_at = at + 1, new_at + 1
    return len(old), len(new)


def _runs(old: Sequence[str], new: Sequence[str]) -> Iterator[_Run]:
    at = new_at = 0
    while at < len(old) or new_at < len(new):
        if at < len(old) and new_at < len(new) and old[at] == new[new_at]:
            at, new_at = at + 1, new_at + 1
            continue
        last, new_last = _meeting(old, new, at, new_at)
        while last > at and new_last > new_at and old[last - 1] == new[new_last - 1]:
            last, new_last = last - 1, new_last - 1
        if last - at == new_last - new_at:  # each line was changed in its place, and blank ones between them stay
            shift = new_at - at
            for line in range(at, last):
                if old[line] == new[line + shift]:
                    yield from [_Run(at, line, at + shift, line + shift)] * (at < line)
                    at = line + 1
            new_at = at + shift
        yield _Run(at, last, new_at, new_last)
        at, new_at = last, new_last


def net_edits(old: Snapshot, new: Snapshot) -> tuple[Edit, ...]:
    """Whole-line edits that turn one snapshot's texts into the other's."""
    edits = []
    for after in (new.entry, *new.bundle.files.values()):
        before = old.file(after.path)
        if before and before.text is not None and after.text is not None and before.text != after.text:
            starts, lines = [*before.lines.starts, len(before.text)], split_lines(after.text)
            for first, last, new_first, new_last in _runs(split_lines(before.text), lines):
                edits.append(Edit(Span(starts[first], starts[last]), "".join(lines[new_first:new_last]), after.path))
    return tuple(edits)


def git_lines(text: str) -> list[str]:
    """Cut where git cuts, so that a patch applies to a file with any line endings."""
    return _GIT_LINE.findall(text)


def patch_of(lines: Iterable[str]) -> str:
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def unified(old: Sequence[str], new: Sequence[str], name: str) -> Iterator[str]:
    """The lines of a patch for one file."""
    hunks: list[list[_Run]] = []
    for run in _runs(old, new):
        if not hunks or run.first - hunks[-1][-1].last > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(run)
    if hunks:
        yield from (f"--- a/{name}\n", f"+++ b/{name}\n")
    for hunk in hunks:
        head, tail = hunk[0], hunk[-1]
        lead, trail = min(_CONTEXT, head.first), min(_CONTEXT, len(old) - tail.last)
        at = head.first - lead
        yield f"@@ -{_extent(at, tail.last + trail)} +{_extent(head.new_first - lead, tail.new_last + trail)} @@\n"
        for run in hunk:
            yield from (f" {line}" for line in old[at : run.first])
            yield from (f"-{line}" for line in old[run.first : run.last])
            yield from (f"+{line}" for line in new[run.new_first : run.new_last])
            at = run.last
        yield from (f" {line}" for line in old[at : at + trail])


def _extent(first: int, last: int) -> str:
    return str(last) if last - first == 1 else f"{first + (first < last)},{last - first}"
