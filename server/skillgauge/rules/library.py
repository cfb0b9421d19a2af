"""Faults that show only beside other skills. They reach the audit as `extra`, so they never change a score."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from skillgauge.model.findings import Finding, Fix, Rule, Safety, Severity, counted, quoted, replacing
from skillgauge.model.snapshot import Snapshot
from skillgauge.syntax.text import Span

DUPLICATE_NAME = Rule(
    "duplicate-name",
    None,
    Severity.WARNING,
    "Two skills in one skills folder have the same name.",
    "A host keeps one of them, or lists both under one name, so the agent cannot be sure to get the right one.",
    "# skills/pdf/SKILL.md\nname: pdf\n# skills/pdf-forms/SKILL.md\nname: pdf",
    "# skills/pdf/SKILL.md\nname: pdf\n# skills/pdf-forms/SKILL.md\nname: pdf-forms",
)
OVERLAP = Rule(
    "overlapping-descriptions",
    None,
    Severity.INFO,
    "Two descriptions in one skills folder claim the same requests.",
    "The agent chooses from the descriptions alone, so either skill might trigger. Shared words are only an "
    "estimate of that, so it is a warning only when one description says nothing that the other does not.",
    "description: Extracts text and tables from PDF files.\ndescription: Reads text and tables from PDF files.",
    "description: Extracts text and tables from PDF files. Not for scans, use pdf-ocr.\n"
    "description: Reads text and tables from scanned PDF files.",
)
MISSING_SKILL = Rule(
    "missing-skill",
    None,
    Severity.WARNING,
    "A skill hands off to a skill that is not in the library.",
    "The agent looks for it, fails, and then guesses or skips the step.",
    "For forms, use the `pdf-from` skill.",
    "For forms, use the `pdf-forms` skill.",
    "Changes the name to that of a skill that is spelt nearly the same.",
)
OVER_BUDGET = Rule(
    "listing-over-budget",
    None,
    Severity.INFO,
    "The names and descriptions in one skills folder do not fit into a host's listing.",
    "The host shortens or drops descriptions, and a skill whose description is gone seldom triggers. The budget grows "
    "with the model's context, so this is an estimate. It is reported once, on the longest description.",
    "40 skills in .claude/skills, with descriptions of 400 characters",
    "40 skills in .claude/skills, with descriptions of 150 characters",
)
LIBRARY_CODES = frozenset(rule.code for rule in (DUPLICATE_NAME, OVERLAP, MISSING_SKILL, OVER_BUDGET))


class Others(NamedTuple):
    first: str  # its folder, from the skills folder
    more: int


class Overrun(NamedTuple):
    host: str  # its title
    effect: str
    limit: int
    total: int
    skills: int
    own: int


class Standing(NamedTuple):
    """All that the rest of the library means for one skill. Small and plain, to be sent to other processes."""

    namesakes: Others | None = None
    rivals: Others | None = None
    phrases: tuple[str, ...] = ()  # shared with the first rival
    is_near_copy: bool = False  # of the first rival
    overruns: tuple[Overrun, ...] = ()
    missing: tuple[tuple[str, str], ...] = ()  # names that no skill has, each with its near match if there is one


ALONE = Standing()


def _listed(others: Others) -> str:
    return quoted(others.first, 100) + (f" and {counted(others.more, 'other skill')}" if others.more else "")


def _renaming(span: Span, name: str) -> Iterator[Fix]:
    if name:
        yield replacing(f"Change to {name}", Safety.UNSAFE, span, name)


def library_findings(snapshot: Snapshot, standing: Standing) -> Iterator[Finding]:
    frontmatter = snapshot.entry.document.frontmatter
    if standing.namesakes:
        name = frontmatter.by_key.get("name")
        yield DUPLICATE_NAME.at(
            name.value.span if name and frontmatter.string("name") else frontmatter.opening,
            f"This is also the name of {_listed(standing.namesakes)} in the same skills folder, so the agent may get "
            "the wrong one. Rename or remove one.",
        )
    if standing.rivals:
        yield OVERLAP.at(
            frontmatter.place_of("description"),
            f"The description overlaps with that of {_listed(standing.rivals)}, so either might trigger. Both say "
            f"{', '.join(map(quoted, standing.phrases))}. Say what sets this one apart, or draw the boundary: "
            '"Not for X, use Y".',
            severity=Severity.WARNING if standing.is_near_copy else None,
        )
    for overrun in standing.overruns:
        yield OVER_BUDGET.at(
            frontmatter.place_of("description"),
            f"The {overrun.skills:,} skills in this folder take {overrun.total:,} characters to list, over the budget "
            f"of {overrun.limit:,}. {overrun.host} {overrun.effect}. Shorten descriptions or move skills out; this one "
            f"is the longest, at {overrun.own:,}.",
        )
    if standing.missing:
        yield from _dead_hand_offs(snapshot, standing)


def _dead_hand_offs(snapshot: Snapshot, standing: Standing) -> Iterator[Finding]:
    from skillgauge.facts.hand_offs import hand_offs, is_accounted_for  # its patterns would slow every start

    missing = {name: near for name, near in standing.missing if not is_accounted_for(name, snapshot)}
    for target, span in hand_offs(snapshot.entry.document):
        if (near := missing.get(target)) is not None:
            advice = f"Did you mean {quoted(near)}?" if near else "Correct the name, or say where to install it from."
            message = (
                f"There is no skill {quoted(target)} in this library, so the agent cannot hand off to it. {advice}"
            )
            yield MISSING_SKILL.at(span, message, subject=target, fixes=partial(_renaming, span, near))
