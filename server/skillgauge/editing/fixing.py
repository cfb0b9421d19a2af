"""Applying fixes to a snapshot, and measuring what they gain."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from skillgauge.audit.run import audit
from skillgauge.model.config import Config
from skillgauge.model.edits import edited
from skillgauge.model.findings import Edit, Finding, Fix, Safety
from skillgauge.model.report import Report, on_scale
from skillgauge.model.snapshot import Snapshot
from skillgauge.syntax.text import Span, split_lines

_MOST_ROUNDS = 20


def applied(snapshot: Snapshot, *fixes: Fix) -> Snapshot:
    """The fixes must not overlap."""
    by_path: dict[str, list[Edit]] = defaultdict(list)
    for fix in fixes:
        for edit in fix.edits:
            by_path[edit.path].append(edit)
        for new in fix.new_files:
            snapshot = snapshot.with_text(new.path, new.text)
        if fix.drops_bom:
            snapshot = snapshot.with_file(replace(snapshot.entry, bom=False))
    for path, edits in by_path.items():
        file = snapshot.file(path)
        snapshot = snapshot.with_text(path, edited(file.text or "" if file else "", edits))
    return snapshot


def gain(report: Report, config: Config, fix: Fix) -> float:
    """What the fix does to the composite. An edit makes a stored review stale, so the estimates are compared."""
    before = audit(report.snapshot, config) if report.stored.items else report
    return on_scale(audit(applied(report.snapshot, fix), config).points - before.points)


class Fixed(NamedTuple):
    report: Report  # of the fixed snapshot
    rounds: tuple[tuple[Fix, ...], ...]  # each round's offsets are in the text that the round before left


def _faults(report: Report) -> Counter[tuple[str, str]]:
    return Counter((each.path, each.rule.code) for each in (*report.findings, *report.hidden) if each.is_loud)


def _is_sound(before: Report, after: Report, fixed: Collection[tuple[Finding, Fix]]) -> bool:
    """Whether the findings went, and no safe fix brought an error or warning."""
    codes = {finding.rule.code for finding, _ in fixed}
    left = sum(finding.rule.code in codes for finding in after.findings)
    if left > sum(finding.rule.code in codes for finding in before.findings) - len(fixed):
        return False
    if after.is_critical and not before.is_critical:
        return False
    return all(fix.safety is not Safety.SAFE for _, fix in fixed) or not _faults(after) - _faults(before)


def _independent(report: Report, allowed: Collection[Safety]) -> list[tuple[Finding, Fix]]:
    """The first allowed fix of each finding, as far as they do not touch."""
    chosen: list[tuple[Finding, Fix]] = []
    taken: list[Edit] = []
    for finding in report.findings:
        fix = next((fix for fix in finding.fixes() if fix.safety in allowed), None)
        files = [report.snapshot.file(edit.path) for edit in fix.edits] if fix else []
        if not fix or any(not file or file.encoding != "UTF-8" or file.problem for file in files):
            continue
        if not any(
            edit.path == other.path and edit.span.start <= other.span.end and other.span.start <= edit.span.end
            for edit in fix.edits
            for other in taken
        ):
            chosen.append((finding, fix))
            taken += fix.edits
    return chosen


def _sound_part(
    report: Report, config: Config, candidates: list[tuple[Finding, Fix]]
) -> tuple[Report, list[Fix]] | None:
    """All of the fixes if they hold together; else the first half, quarter and so on that does."""
    if not candidates:
        return None
    after = audit(applied(report.snapshot, *(fix for _, fix in candidates)), config)
    if _is_sound(report, after, candidates):
        return after, [fix for _, fix in candidates]
    half = len(candidates) // 2
    if not half:
        return None
    return _sound_part(report, config, candidates[:half]) or _sound_part(report, config, candidates[half:])


def fix_all(report: Report, config: Config, *, unsafe: bool = False) -> Fixed:
    """Apply fixes until none is left. Each round is audited, and kept only if it did what it promised."""
    rounds = []
    for _ in range(_MOST_ROUNDS):
        step = _sound_part(report, config, _independent(report, (Safety.SAFE,)))
        if not step and unsafe:
            step = _sound_part(report, config, _independent(report, (Safety.UNSAFE,)))
        if not step:
            break
        report = step[0]
        rounds.append(tuple(step[1]))
    return Fixed(report, tuple(rounds))


def net_edits(old: Snapshot, new: Snapshot) -> tuple[Edit, ...]:
    """Whole-line edits that turn one snapshot's texts into the other's."""
    edits = []
    for after in (new.entry, *new.bundle.files.values()):
        before = old.file(after.path)
        if before and before.text is not None and after.text is not None and before.text != after.text:
            old_lines, new_lines = split_lines(before.text), split_lines(after.text)
            starts = [*before.lines.starts, len(before.text)]
            for tag, first, last, new_first, new_last in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
                if tag != "equal":
                    edits.append(
                        Edit(Span(starts[first], starts[last]), "".join(new_lines[new_first:new_last]), after.path)
                    )
    return tuple(edits)
