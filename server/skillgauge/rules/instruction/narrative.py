"""Text that addresses human readers."""

import re
from collections.abc import Iterator
from itertools import islice

from skillgauge.facts.body import with_signal
from skillgauge.facts.fences import is_misread
from skillgauge.facts.skill import Skill
from skillgauge.model.findings import Finding, Rule, Severity
from skillgauge.model.lexicon import Lexicon
from skillgauge.rules.registry import check
from skillgauge.syntax.blocks import Chunk, Kind
from skillgauge.syntax.text import Span, trimmed

NARRATIVE = Rule(
    "human-narrative",
    "I1",
    Severity.WARNING,
    "The body tells the skill's story or version history.",
    "The agent pays for these lines on every use and can do nothing with them. An old entry can contradict a step.",
    "## Changelog\n\n- v1.1: added signatures",
    "(keep the history in version control)",
)
_RELEASE = re.compile(r"[\W_]{0,6}(?:(?:[vV]|[vV]ersion )?\d++\.\d++|[vV]\d|20\d\d[-/年]\d)")


def _history_headings(chunk: Chunk, lexicon: Lexicon) -> list[Span]:
    return [
        block.span
        for block in chunk.blocks
        if block.kind is Kind.HEADING and block.level > 1 and block.end - block.start < 40
        if re.sub(r"^[\W\d]+|\W+$", "", block.span.of(chunk.text).lower()) in lexicon.lists["history_heading"]
    ]


@check
def narrative(skill: Skill) -> Iterator[Finding]:
    document = skill.document
    for base, title in document.each(_history_headings, skill.rubric.lexicon):
        span = title.shift(base)
        # A skill about changelogs has such a heading too, but no dated entries under it.
        following = islice(document.blocks_after(span.start), 3)
        has_entries = any(_RELEASE.match(placed.block.span.of(placed.chunk.text)) for placed in following)
        if has_entries and not is_misread(document, span.start):
            message = "This version history is for human readers, yet loads on every use. Move it out of the skill."
            yield NARRATIVE.at(span, message, cap=0)
    for offset, sentence in with_signal(skill, "narrative"):
        span = trimmed(skill.text, Span(offset, offset + min(120, sentence.span.end - sentence.span.start)))
        yield NARRATIVE.at(span, "This tells the skill's story, which the agent cannot act on. Remove it.", cap=0)
