"""Which findings are shown, and how loudly. This comes after scoring, so it never changes the score."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from skillgauge.facts.skill import Skill
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding
from skillgauge.model.report import Report, Stops
from skillgauge.model.snapshot import Bundle, File, Snapshot
from skillgauge.rules.suppressions import UNUSED, Suppression, may_have_comments, suppressions, unused
from skillgauge.syntax import limits
from skillgauge.syntax.memo import derived

# By a file's path and a comment's place, the codes that the comment covers, each with whether it is critical.
_Covered = dict[tuple[str, int], set[tuple[str, bool]]]


@derived
def _files_with_comments(bundle: Bundle) -> list[File]:
    return [file for file in bundle.own_files if may_have_comments(file)]


def _commented(snapshot: Snapshot, config: Config) -> list[File]:
    if not config.suppressions:
        return []
    return [*filter(suppressions, [snapshot.entry]), *_files_with_comments(snapshot.bundle)]


def triage(skill: Skill, findings: list[Finding]) -> tuple[list[Finding], list[Finding], Stops]:
    """The findings to show, those hidden by a comment or the configuration, and where unused comments go unsaid."""
    hidden: list[Finding] = []
    stops: Stops = {}
    if files := _commented(skill.snapshot, skill.config):
        findings, covered = _apply(files, findings, hidden)
        idle, stops = _unused(files, covered)
        findings += idle
    return configured(skill.config, findings, hidden), hidden, stops


def with_omitted(report: Report, config: Config) -> Report:
    """With the findings that were past the limit for their rule, after the others."""
    if not report.omitted:
        return report
    hidden = list(report.hidden)
    shown = configured(config, _apply(_commented(report.snapshot, config), report.omitted, hidden)[0], hidden)
    return replace(report, findings=(*report.findings, *shown), hidden=tuple(hidden), omitted=())


def _apply(files: list[File], findings: Iterable[Finding], hidden: list[Finding]) -> tuple[list[Finding], _Covered]:
    """The findings that no comment hides. The others go to `hidden`."""
    by_path: dict[str, list[Finding]] = {}
    for finding in findings:
        by_path.setdefault(finding.path, []).append(finding)
    left: list[Finding] = []
    covered: _Covered = {}
    for file in files:
        kinds: dict[tuple[str, bool], list[Finding]] = {}
        for finding in by_path.pop(file.path, ()):
            kinds.setdefault((finding.rule.code, finding.critical), []).append(finding)
        for kind, alike in kinds.items():
            alike.sort(key=lambda finding: finding.span.start)
            steps = [0] * (len(alike) + 1)  # in the number of comments that cover a finding
            for comment, first, last in _reached(suppressions(file), alike):
                covered.setdefault((file.path, comment.span.start), set()).add(kind)
                steps[first] += 1
                steps[last] -= 1
            for finding, comments in zip(alike, accumulate(steps), strict=False):
                (hidden if comments and not finding.critical else left).append(finding)
    return left + [finding for own in by_path.values() for finding in own], covered


def _reached(comments: list[Suppression], alike: list[Finding]) -> Iterator[tuple[Suppression, int, int]]:
    """Each comment that covers some of one rule's sorted findings, with the slice of them that it covers."""
    code, starts = alike[0].rule.code, [finding.span.start for finding in alike]
    for comment in comments:
        if not comment.codes or code in comment.codes:
            first, last = bisect_left(starts, comment.reach.start), bisect_right(starts, comment.reach.end)
            if first < last:
                yield comment, first, last


def _unused(files: list[File], covered: _Covered) -> tuple[list[Finding], Stops]:
    found: list[Finding] = []
    for number, file in enumerate(files):
        for comment in suppressions(file):
            kinds = covered.get((file.path, comment.span.start), ())
            hides = {code for code, is_critical in kinds if not is_critical}
            found += unused(file, comment, hides, {code for code, is_critical in kinds if is_critical})
            if len(found) == limits.FINDINGS_PER_CHECK:
                unread = {(each.path, UNUSED.code): 0 for each in files[number + 1 :]}
                return found, {(file.path, UNUSED.code): comment.span.end, **unread}
    return found, {}


def configured(config: Config, findings: Iterable[Finding], hidden: list[Finding]) -> list[Finding]:
    """With the configuration's severities and ignores, neither of which touches a critical finding."""
    shown = []
    for finding in findings:
        severity = config.severities.get(finding.rule.code, finding.severity)
        if finding.critical:
            shown.append(finding)
        elif severity is None or config.ignores(finding.path, finding.rule.code):
            hidden.append(finding)
        else:
            shown.append(finding if severity is finding.severity else finding._replace(severity=severity))
    return shown
