"""Files that could not be read as they should be."""

from collections.abc import Iterator

from skillgauge.facts.references import uses
from skillgauge.facts.scripts import scanned_code
from skillgauge.facts.skill import Skill
from skillgauge.model.findings import Finding, Rule, Severity
from skillgauge.model.snapshot import ENTRY
from skillgauge.rules.registry import check
from skillgauge.syntax import limits
from skillgauge.syntax.text import Span

ENCODING = Rule(
    "file-encoding",
    "R1",
    Severity.ERROR,
    "SKILL.md is not saved as UTF-8.",
    "Hosts read it as UTF-8, and skip it or garble its text.",
    "(a file saved as UTF-16 or GBK)",
    "(the same file saved as UTF-8)",
)
UNSCANNED = Rule(
    "unscanned",
    "T5",
    Severity.ERROR,
    "Instructions or code could not be scanned.",
    "What was not scanned cannot be vouched for, so the skill fails. The file is unreadable, is not text, links out "
    "of the workspace, or passes one of the limits in docs/performance.md.",
    "(a SKILL.md of 30 MB)",
    "(a SKILL.md with its data in assets/)",
)
INCOMPLETE = Rule(
    "audit-incomplete",
    None,
    Severity.ERROR,
    "A part of the audit failed.",
    "This is a fault in skillgauge. The other rules still ran, but the skill cannot pass on an incomplete audit.",
    "(any skill on which a rule raises an exception)",
    "(report it, with the logged traceback)",
)
_START = Span(0, 0)


def unscanned(path: str, reason: str) -> Finding:
    message = f"{reason}, so it was not fully scanned and the skill cannot pass."
    return UNSCANNED.at(_START, message, path=path, critical=True, cap=0)


@check
def reading(skill: Skill) -> Iterator[Finding]:
    entry = skill.snapshot.entry
    if entry.encoding != "UTF-8":
        message = f"The file is saved as {entry.encoding}, which hosts cannot read. Save it as UTF-8."
        yield ENCODING.at(_START, message, cap=0)
    if problem := entry.problem or skill.document.limit:
        yield unscanned(ENTRY, f"The file {problem}")
    if skill.bundle.problem:
        yield unscanned(ENTRY, f"The skill {skill.bundle.problem}")
    if len(skill.snapshot.probes.found) > limits.PROBES and any(path[:3] != "../" for path in uses(skill).unasked):
        yield unscanned(ENTRY, f"The skill names more than {limits.PROBES:,} paths in folders such as node_modules")
    for file in scanned_code(skill):
        if file.problem:
            yield unscanned(file.path, f"The file {file.problem}")
