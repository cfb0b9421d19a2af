"""What no candidate may do, however well it scores."""

from collections import Counter

from skillgauge.model.findings import Finding, Severity
from skillgauge.model.report import Report


def _all(report: Report) -> tuple[Finding, ...]:
    """A comment that hides a finding does not mend it."""
    return *report.findings, *report.hidden


def _is_trust(finding: Finding) -> bool:
    return (finding.rule.item or "").startswith("T")


def _counts(finding: Finding) -> bool:
    return finding.critical or finding.cap < 2


def _flagged(report: Report, finding: Finding) -> str:
    file = report.snapshot.file(finding.path)
    return " ".join(finding.span.of(file.text or "").split()) if file else ""


def _grave(report: Report) -> Counter[tuple[str, str, str, bool]]:
    return Counter(
        (each.rule.code, each.path, _flagged(report, each) if each.critical else each.subject, each.critical)
        for each in _all(report)
        if each.critical or each.severity is Severity.ERROR
    )


def _trust(report: Report, counted: bool) -> Counter[tuple[str, str]]:
    found = (each for each in _all(report) if _is_trust(each) and _counts(each) == counted)
    return Counter((each.rule.code, _flagged(report, each)) for each in found)


def _occurrences(report: Report, text: str) -> int:
    files = (report.snapshot.entry, *report.snapshot.bundle.files.values())
    return sum(" ".join(file.text.split()).count(text) for file in files if file.text)


def objection(before: Report, after: Report) -> str:
    """Empty when there is none."""
    for code, path, _, is_critical in _grave(after) - _grave(before):
        return f"It brings a new {'critical finding' if is_critical else 'error'}: {code} in {path}."
    noted = {code for code, _ in _trust(after, False) - _trust(before, False)}
    for (code, text), gone in (_trust(before, True) - _trust(after, True)).items():
        if code in noted or (text and _occurrences(before, text) - _occurrences(after, text) < gone):
            return f"It moves a trust finding ({code}) out of the scan's reach, and does not mend it."
    for each in _all(after):
        if each.rule.code in noted and each.rule.severity is Severity.ERROR and not _counts(each):
            return f"It writes beyond the scan's reach what would be critical within it ({each.rule.code})."
    return ""
