"""The audit itself."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from skillgauge.audit.triage import triage
from skillgauge.facts.skill import Skill
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding, Rule, Severity
from skillgauge.model.report import ItemScore, Report, Stored
from skillgauge.model.snapshot import ENTRY, Bundle, Snapshot
from skillgauge.model.tables import DataError
from skillgauge.rules.registry import CheckFunction, all_checks
from skillgauge.rules.reliability.reading import INCOMPLETE
from skillgauge.score import effectiveness, findability, instruction, reliability, structure, trust
from skillgauge.score.basis import Basis, result
from skillgauge.syntax import limits
from skillgauge.syntax.text import Span

logger = logging.getLogger(__name__)
NOTHING_STORED = Stored()
_SCORERS = {
    key: scorer
    for dimension in (trust, reliability, findability, structure, instruction, effectiveness)
    for key, scorer in dimension.ITEMS.items()
}
_logged: set[str] = set()


@dataclass
class _Found:
    findings: list[Finding] = field(default_factory=list)
    omitted: list[Finding] = field(default_factory=list)
    stops: dict[tuple[str, str], int] = field(default_factory=dict)


def audit(snapshot: Snapshot, config: Config, stored: Stored = NOTHING_STORED, extra: Iterable[Finding] = ()) -> Report:
    """`extra` are findings from beyond the skill, which are shown like its own and never change its score."""
    skill = Skill(snapshot, config)
    head = _head_findings(skill)
    found = _Found([*head.findings], [*head.omitted], {**head.stops})
    for check in all_checks():
        if check.reads_body:
            _run(check.run, skill, found)
    items = _score(skill, found.findings, stored)
    shown, hidden, stops = triage(skill, [*found.findings, *stored.findings, *extra])
    shown.sort(key=lambda finding: (finding.path != ENTRY, finding.path, finding.span, finding.rule.code))
    cut = tuple(found.omitted), {**found.stops, **stops}
    return Report(snapshot, config.rubric, skill.targets, tuple(shown), tuple(hidden), items, stored, *cut)


def _head_findings(skill: Skill) -> _Found:
    entry = skill.snapshot.entry
    inputs = skill.bundle, skill.config, entry.bom, entry.encoding, entry.problem
    known: tuple[tuple[Bundle, Config, bool, str, str], _Found] | None = skill.frontmatter.cache.get(audit)
    if known is None or known[0] != inputs:
        found = _Found()
        for check in all_checks():
            if not check.reads_body:
                _run(check.run, skill, found)
        known = skill.frontmatter.cache[audit] = inputs, found
    return known[1]


def _run(check: CheckFunction, skill: Skill, found: _Found) -> None:
    try:
        findings = list(check(skill))
    except DataError:
        raise
    except Exception as error:
        findings = [_failure(f"{check.__module__.rpartition('.')[2]}.{check.__name__}", error)]
    if len(findings) < limits.FINDINGS_PER_CHECK:
        found.findings += findings
        return
    found.stops |= _stops(check, skill.bundle, findings)
    # The first of each rule and severity, so that many slight findings cannot crowd out a grave one.
    seen: Counter[tuple[str, Severity]] = Counter()
    for finding in findings:
        seen[finding.rule.code, finding.severity] += 1
        is_kept = seen[finding.rule.code, finding.severity] <= limits.FINDINGS_PER_CHECK
        (found.findings if is_kept else found.omitted).append(finding)


def _stops(check: CheckFunction, bundle: Bundle, findings: list[Finding]) -> dict[tuple[str, str], int]:
    """Where a check with many findings may have stopped, for any rule of its module."""
    ends: dict[tuple[str, str], list[int]] = {}  # by path and code; with no code, of all rules
    for finding in findings:
        for code in (finding.rule.code, ""):
            ends.setdefault((finding.path, code), []).append(max(finding.span.end, finding.span.start + 1))
    full = {key: max(own) for key, own in ends.items() if len(own) >= limits.FINDINGS_PER_CHECK}
    if (ENTRY, "") not in ends:  # it goes through the other files in order
        last, _ = max(ends)
        full |= {(file.path, ""): 0 for file in bundle.own_files if file.is_markdown and file.path > last}
    codes = [rule.code for rule in vars(sys.modules[check.__module__]).values() if isinstance(rule, Rule)]
    return {(path, code): full.get((path, code), end) for (path, own), end in full.items() if not own for code in codes}


def _failure(part: str, error: Exception) -> Finding:
    if part not in _logged:
        _logged.add(part)
        logger.error("The check %s failed.", part, exc_info=error)
    message = f"The check `{part}` failed ({type(error).__name__}), so the audit is incomplete and cannot pass."
    return INCOMPLETE.at(Span(0, 0), message, critical=True)


def _score(skill: Skill, findings: list[Finding], stored: Stored) -> dict[str, ItemScore]:
    """Adds a finding for an item that cannot be scored."""
    basis = Basis(skill, findings)
    items = {}
    for key, item in skill.rubric.items.items():
        try:
            scored = _SCORERS[key](basis)
        except Exception as error:
            findings.append(_failure(key, error))
            scored = result(0, "This item could not be scored.")
        judged = stored.items.get(key)
        is_settled = item.source == "static" or any(finding.critical for finding in basis.capping.get(key, ()))
        if judged and not is_settled:
            scored = judged if key != "E3" or judged.source == "eval" else judged._replace(score=min(1, judged.score))
        advice = (scored.advice or item.advice) if scored.score < 2 else ""
        items[key] = ItemScore(scored.score, scored.evidence, advice, scored.source or item.source)
    return items
