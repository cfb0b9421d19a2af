"""Text that was left to be written."""

import re
from collections.abc import Iterator

from skillgauge.facts.fences import is_misread
from skillgauge.facts.scaffold import MARKER, SCAFFOLD
from skillgauge.facts.sentences import heading_above
from skillgauge.facts.skill import Skill
from skillgauge.model.findings import Finding, Rule, Severity
from skillgauge.rules.registry import check, head_check
from skillgauge.syntax.blocks import Chunk, Kind
from skillgauge.syntax.inline import inlines
from skillgauge.syntax.text import Span, line_around

PLACEHOLDER = Rule(
    "placeholder",
    "R5",
    Severity.WARNING,
    "A placeholder stands where a step or a description should be.",
    "The agent takes the skill as finished, and skips the step or guesses at it. A note in side matter is only info.",
    "3. TODO: explain how to publish",
    "3. Publish with `gh release create`.",
)

_MARKS = ("TODO", "TBD", "FIXME", "XXX", "WIP")
_MARK = f"(?:{'|'.join(_MARKS)})"
_MARK_ENDINGS = (*_MARKS, "待补充")
_STANDS_ALONE = re.compile(
    rf"[\[(*_\s]*+(?:{_MARK}[\])*_]*+\s*+(?:[:：]|\((?!(?i:work in|to be d))|-\s|—|[.。]?\s*+$)"
    r"|(?i:(?:coming soon|to be (?:written|added|done|determined|completed)|fill (?:this )?in later|placeholder"
    r"|lorem ipsum\b.*|(?:add|insert|write|describe|your)\b[\w ]{0,30}\bhere(?=\]))[\])*_.\s]*+$)"
    r"|待(?:补充|完善|填写|实现)(?![的项]|[^，。：:]{0,8}(?:列表|清单)))"
)
_TEMPLATE_TEXT = re.compile(
    r"replace (?:this )?with (?:an? |the |your )?description"
    r"|(?:(?:an? )?(?:\w++ )?description of|describe) what this skill"
    r"|<[^<>]++>$|\{\{[^{}]++\}\}$",
    re.IGNORECASE,
)
# An item in a list of states or of comment markers.
_STATE = re.compile(
    r"[*_\s]*+(?:(TODO|FIXME|HACK|XXX|WIP|DOING|DONE|IN[ _-]PROGRESS|BLOCKED|Doing|Done|In [Pp]rogress)\b"
    r"|([待已]..|进行中))"
)
_ENDS_IN_MARK = re.compile(rf"(?<=[:：—-])\s*+[\[(*]*+({_MARK}|待补充)[\])*.\s]*+$")
_SIDE_MATTER = re.compile(
    r"^\W*+notes?\b|future|roadmap|known|appendix|idea|backlog|todo|later|备注|附录|后续", re.IGNORECASE
)
_SAYS_TO_WRITE_IT = re.compile(r"\b(?:write|put|mark|set|use|say|show|enter|leave|move|as|if)\b|写|标", re.IGNORECASE)


def _placeholders(chunk: Chunk) -> list[tuple[Span, bool]]:
    """Each with whether it takes the place of a whole block."""
    found = []
    for block, prose, _, _ in inlines(chunk).values():
        if MARKER in prose:
            found += [(Span(*match.span()).shift(block.start), True) for match in SCAFFOLD.finditer(prose)]
        elif _STANDS_ALONE.match(prose) and block.kind is Kind.PARAGRAPH and not _defines_the_mark(prose):
            found.append((Span(block.start, min(block.end, block.start + 80)), True))
        elif (
            prose.rstrip("])*. \t\xa0\u3000").endswith(_MARK_ENDINGS)
            and block.kind is not Kind.ROW
            and (tail := _ENDS_IN_MARK.search(prose[-40:]))
            and not _SAYS_TO_WRITE_IT.search(prose[-80:])
        ):
            is_step = block.item == "ordered" or block.kind is Kind.HEADING
            found.append((Span(*tail.span(1)).shift(max(block.start, block.end - 40)), is_step))
    for block in chunk.blocks if "<!--" in chunk.text else ():
        if block.kind is Kind.COMMENT and (note := re.search(rf"<!--\s*+{_MARK}\b", block.span.of(chunk.text))):
            found.append((Span(*note.span()).shift(block.start), False))
    return found


def _defines_the_mark(prose: str) -> bool:
    """As in a glossary: "**TODO**: work that is planned"."""
    return bool(
        re.match(rf"\*\*{_MARK}\*\*\s*+[:—-]\s*+(?:an?|the|work|marks?|for|used|items?)\b", prose, re.IGNORECASE)
    )


def _is_among_states(skill: Skill, span: Span) -> bool:
    """Whether a bullet beside this one names another state or marker, as in TODO, DOING and DONE."""
    start = line_around(skill.text, span.start).start
    above = skill.text[max(0, start - 300) : start].split("\n")[-2:-1]
    lines = skill.text[start : start + 600].split("\n")[:2] + above
    states = [_STATE.match(line.lstrip()[2:]) if line.lstrip()[:2] in ("- ", "* ") else None for line in lines]
    return bool(states[0]) and len({state[1] or state[2] for state in states if state}) > 1


@check
def in_body(skill: Skill) -> Iterator[Finding]:
    for base, (relative, is_whole) in skill.document.each(_placeholders):
        span = relative.shift(base)
        if is_misread(skill.document, span.start):
            continue
        if _is_among_states(skill, span):
            continue
        if is_whole and not _SIDE_MATTER.search(heading_above(skill.document, span.start)):
            yield PLACEHOLDER.at(span, "A placeholder stands here, so the agent must guess. Write the step.", cap=0)
        else:
            yield PLACEHOLDER.at(
                span, "This was left to be written. Finish or remove it.", severity=Severity.INFO, cap=1
            )


@head_check
def in_frontmatter(skill: Skill) -> Iterator[Finding]:
    entry = skill.frontmatter.by_key.get("description")
    if entry:
        span = entry.value.span
        found = [Span(*match.span()).shift(span.start) for match in SCAFFOLD.finditer(span.of(skill.frontmatter.text))]
        is_unwritten = _STANDS_ALONE.match(entry.value.text) or _TEMPLATE_TEXT.match(entry.value.text)
        for place in found or ([span] if is_unwritten else []):
            yield PLACEHOLDER.at(place, "The agent will see this placeholder in the description. Fill it in.")
