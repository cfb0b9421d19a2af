"""The length of the body."""

from collections.abc import Iterator

from skillgauge.facts.skill import Skill
from skillgauge.model.findings import Finding, Rule, Severity
from skillgauge.rules.registry import check

TOO_LONG = Rule(
    "body-too-long",
    "S1",
    Severity.WARNING,
    "The body is over 500 lines, or over 800.",
    "The whole body is loaded whenever the skill triggers, and late instructions get less attention. Reference files "
    "cost nothing until they are read.",
    "(700 lines of steps, API tables and troubleshooting)",
    "If an upload fails, read [the troubleshooting guide](references/troubleshooting.md).",
    "In an editor, moves a section to references/.",
)


@check
def body_size(skill: Skill) -> Iterator[Finding]:
    lines, thresholds = skill.document.body_lines, skill.rubric.thresholds
    if len(lines) > thresholds.body_lines:
        limit = thresholds.body_lines_max if len(lines) > thresholds.body_lines_max else thresholds.body_lines
        message = (
            f"The body passes {limit} lines here and has {len(lines):,}, all loaded on every use. "
            "Move what is seldom needed to references/."
        )
        yield TOO_LONG.at(skill.document.lines.span(lines[limit]), message)
