"""What each host's agent will see of a skill."""

import re
from dataclasses import replace
from html import escape
from typing import NamedTuple

from skillgauge.audit.run import audit
from skillgauge.facts.skill import Skill
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding, Severity
from skillgauge.model.hosts import Fact, Host
from skillgauge.model.snapshot import Snapshot
from skillgauge.rules.reliability.frontmatter import is_repairable
from skillgauge.syntax.blocks import Kind
from skillgauge.syntax.frontmatter import Placement

# The host's fact that says what follows from each rule's finding.
_FACT_OF = {
    **dict.fromkeys(("frontmatter-missing", "frontmatter-unclosed", "frontmatter-not-first"), "no_frontmatter"),
    "invalid-yaml": "invalid_yaml",
    "duplicate-key": "duplicate_key",
    "name-missing": "no_name",
    "name-mismatch": "name_mismatch",
    "description-missing": "no_description",
    "description-too-long": "description_length",
    "wrong-type": "wrong_type",
    "unknown-key": "unknown_key",
    "misspelt-key": "unknown_key",
    "byte-order-mark": "bom",
    "space-after-dashes": "space_after_dashes",
    "file-name-case": "file_name_case",
    "tag-in-description": "tags",
    "skill-too-deep": "depth",
}
_ALWAYS_FATAL = ("file-encoding", "reserved-name", "upload-limit")


class Preview(NamedTuple):
    host: Host
    status: str  # loaded, skipped or unknown
    reasons: tuple[str, ...]  # why it is skipped, or what was changed
    name: str
    description: str


def _status(finding: Finding, skill: Skill, host: Host) -> str:
    code = finding.rule.code
    if code in _ALWAYS_FATAL:
        return "skipped"
    name = _FACT_OF.get(code)
    if code == "name-invalid":
        name = "name_length" if finding.subject == "length" else "name_characters"
    elif code == "misspelt-key" and finding.subject in ("name", "description"):
        name = f"no_{finding.subject}"
    if not name or (finding.severity is not Severity.ERROR and code != "skill-too-deep"):
        return "loaded"
    fact = host.facts.get(name)
    return (
        "unknown" if not fact and code != "description-too-long" else "skipped" if fact and fact.is_fatal else "loaded"
    )


def _cut(text: str, fact: Fact) -> str:
    if fact.unit == "utf-16":
        return text.encode("utf-16-le", "surrogatepass")[: 2 * fact.limit].decode("utf-16-le", "ignore")
    return text[: fact.limit] + fact.suffix if len(text) > fact.limit else text


def _first_paragraph(skill: Skill) -> str:
    document = skill.document
    if skill.frontmatter.placement is not Placement.TOP:
        return skill.text.strip().partition("\n")[0]
    blocks = (
        placed for placed in document.blocks_after(document.body_start - 1) if placed.block.kind is Kind.PARAGRAPH
    )
    return next((placed.block.span.of(placed.chunk.text) for placed in blocks), "")


def _listing(skill: Skill, host: Host) -> tuple[str, str, list[str]]:
    frontmatter, facts = skill.frontmatter, host.facts
    repair, fallback = facts.get("unquoted_value"), facts.get("invalid_yaml")
    is_read = frontmatter.placement is Placement.TOP and all(
        (repair and is_repairable(fault, repair.keys)) or not fallback or fallback.outcome == "repairs"
        for fault in frontmatter.faults
    )
    name = skill.name if is_read else ""
    text = frontmatter.string("description") if is_read else ""
    changes = []

    def change(fact_name: str, old: str, new: str) -> str:
        if new != old:
            changes.append(host.does(facts[fact_name]))
        return new

    if not name or ((fact := facts.get("name_mismatch")) and fact.outcome == "misreads"):
        name = skill.bundle.folder
    if (fact := facts.get("name_hyphens")) and fact.pattern:
        name = change("name_hyphens", name, fact.pattern.sub("-", name))
    if (fact := facts.get("name_length")) and fact.outcome == "cuts":
        name = _cut(name, fact)
    if not text and (fact := facts.get("no_description")) and fact.outcome == "misreads" and not frontmatter.faults:
        text = _first_paragraph(skill)
    if "white_space" in facts:
        text = change("white_space", text, re.sub(r"\s+", " ", text))
    if (fact := facts.get("tags")) and fact.outcome == "cuts" and fact.pattern:
        text = fact.pattern.sub("", text)
    if (fact := facts.get("description_length")) and fact.outcome == "cuts":
        text = _cut(" ".join(filter(None, (text, *map(frontmatter.string, fact.keys if is_read else ())))), fact)
    if "escapes" in facts:
        text = change("escapes", text, escape(text))
    if skill.is_on("disable-model-invocation") and "disable-model-invocation" in host.keys:
        changes.append("Only the user can start it, so the agent is not shown the description.")
    return name, text, changes


def preview(snapshot: Snapshot, config: Config, host: Host) -> Preview:
    # What a host does is not changed by what the user chose to hear about it.
    alone = replace(Config(config.rubric, config.known_hosts), hosts=(host.id,), suppressions=False)
    skill = Skill(snapshot, alone)
    findings = audit(snapshot, alone).findings
    statuses = [(_status(finding, skill, host), finding.message) for finding in findings]
    if snapshot.entry.problem:
        statuses.append(("unknown", f"The file {snapshot.entry.problem}."))
    for status in ("skipped", "unknown"):
        if reasons := tuple(message for each, message in statuses if each == status):
            return Preview(host, status, reasons, "", "")
    name, text, changes = _listing(skill, host)
    remarks = [each.message for each in findings if each.is_loud and each.rule.code in (*_FACT_OF, "value-cut-short")]
    return Preview(host, "loaded", (*remarks, *changes), name, text)


def previews(snapshot: Snapshot, config: Config) -> list[Preview]:
    """For the chosen hosts; with none chosen, for every host."""
    known = config.known_hosts.by_id
    return [preview(snapshot, config, known[name]) for name in config.hosts or known]
