"""Offering a comment that hides a finding."""

from collections import Counter
from collections.abc import Iterator

from skillgauge.audit.run import audit
from skillgauge.editing.fixing import applied
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding, Fix
from skillgauge.model.report import Report
from skillgauge.rules.suppressions import suppressing


def _codes(*findings: Finding) -> Counter[str]:
    return Counter(finding.rule.code for finding in findings)


def suppressions_of(report: Report, config: Config, finding: Finding) -> Iterator[Fix]:
    """Only comments that hide the finding and leave the skill read as it was: one can land in mid-construct."""
    snapshot = report.snapshot
    file = snapshot.file(finding.path)
    if not file or not (candidates := list(suppressing(file, finding))):
        return
    # Findings from beyond the skill are not found again by an audit of it, and do not move.
    before = audit(snapshot, config)
    is_own = finding.rule.code in _codes(*before.findings)
    for fix in candidates:
        after = audit(applied(snapshot, fix), config)
        is_read_alike = not _codes(*before.findings, *before.hidden) - _codes(*after.findings, *after.hidden)
        is_hidden = len(after.hidden) > len(before.hidden) and not _codes(*after.findings) - _codes(*before.findings)
        if is_read_alike and (is_hidden or not is_own) and after.points <= before.points:
            yield fix
