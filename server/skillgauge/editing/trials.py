"""Auditing a skill as an edit would leave it, within a limit on the work of all such audits together."""

from skillgauge.audit.run import audit
from skillgauge.model.config import Config
from skillgauge.model.report import Report
from skillgauge.model.snapshot import File, Snapshot

# Work is counted, not timed, so that the result is the same on any machine. Its unit is a character of Markdown that
# is parsed anew; the other weights are from the slowest input of each kind.
_ALLOWANCE = 250_000
_PER_AUDIT = 1_000
_PER_YAML_CHARACTER = 6
_PER_FINDING = 4
_PER_FILE = 10
_CHARACTERS_RESOLVED = 4  # for one unit: of text whose paths are looked up again
_CHARACTERS_SCANNED = 8  # of a script
_CHARACTERS_KEPT = 32  # of text whose facts are only gathered


class Trials:
    """The audit that passes the limit is the last, so there is always one."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self._left = _ALLOWANCE

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def audit(self, before: Snapshot, after: Snapshot) -> Report:
        report = audit(after, self.config)
        self._left -= _work(before, report)
        return report


def _work(before: Snapshot, report: Report) -> int:
    after, findings = report.snapshot, (*report.findings, *report.hidden, *report.omitted)
    work = _PER_AUDIT + _PER_FINDING * len(findings) + _reading(before.entry, after.entry)
    if after.bundle is before.bundle:
        return work
    resolved = {after.entry.path, *(finding.path for finding in findings)}
    for file in (after.entry, *after.bundle.files.values()):
        is_resolved = file.is_markdown and file.path in resolved
        work += _PER_FILE + len(file.text or "") // (_CHARACTERS_RESOLVED if is_resolved else _CHARACTERS_KEPT)
        if file is not after.entry and file is not (old := before.file(file.path)):
            work += _reading(old or File(file.path), file)
    return work


def _reading(old: File, new: File) -> int:
    size = len(new.text or "")
    if not new.is_markdown:
        return size // _CHARACTERS_SCANNED
    head, known = new.document.frontmatter, {chunk.text for chunk in old.document.chunks}
    is_parsed = head.entries and head.text != old.document.frontmatter.text
    yaml = len(head.text) * _PER_YAML_CHARACTER if is_parsed else 0
    fresh = sum(len(chunk.text) for chunk in new.document.chunks if chunk.text not in known)
    return yaml + fresh + size // _CHARACTERS_KEPT
