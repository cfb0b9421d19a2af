"""Which sections of a long body are needed least often, and what moving them gains."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillgauge.audit.run import audit
from skillgauge.editing.extracting import Move, extracting, planned, step_for
from skillgauge.editing.occurrences import Scope
from skillgauge.editing.refusal import RefusalError
from skillgauge.editing.sections import Section, sections, top_level
from skillgauge.facts.body import signals
from skillgauge.facts.skill import Skill
from skillgauge.facts.tokens import estimate_tokens
from skillgauge.model.config import Config
from skillgauge.model.findings import counted
from skillgauge.model.report import Report, on_scale
from skillgauge.model.snapshot import Bundle
from skillgauge.syntax.blocks import Kind
from skillgauge.syntax.document import Document
from skillgauge.syntax.memo import derived

_SELDOM = re.compile(
    r"\b(?:troubleshoot|debug|faq|appendi|reference|advanced|migrat|legacy|deprecat|glossar|change ?log|history"
    r"|example|sample|recipe|template|pattern|edge case|known issue|common (?:issue|error|problem)|error|install"
    r"|set-?up|background|resource|further|optional|api\b|schema|catalog|variant|integration)"
    r"|故障|排查|常见问题|附录|参考|示例|高级|模板|トラブル|付録|応用|例|문제 해결|부록|참고|예시",
    re.IGNORECASE,
)
_ALWAYS = re.compile(
    r"\b(?:workflow|steps?\b|phase|process|procedure|instruction|rule|constraint|limit|safety|securit|important"
    r"|critical|must|never|always|overview|when to|quick ?start|principle|output|checklist|core)"
    r"|流程|步骤|规则|原则|概述|约束|手順|概要|原則|ルール|절차|규칙|개요",
    re.IGNORECASE,
)
_FEWEST_LINES = 15
_MOST_SINGLE = 3
_MOST_TOGETHER = 12
_STEP_LINES = 3  # the heading, a blank line and the step stay behind


class Suggestion(NamedTuple):
    moves: tuple[Move, ...]
    lines: int  # fewer in the body
    tokens: int
    points: float

    @property
    def gain(self) -> str:
        points = f", {self.points:+.1f}" if self.points else ""
        return f"saves {counted(self.lines, 'line')}, about {self.tokens:,} tokens{points}"


class _Outcome(NamedTuple):
    lines: int
    points: float


def _rarity(skill: Skill, section: Section) -> float:
    """Higher for look-up matter; lower for steps and rules, which every use needs."""
    document, title = skill.document, section.heading.title
    first, last = document.chunk_at(section.span.start), document.chunk_at(section.span.end) + 1
    blocks = [block for chunk in document.chunks[first:last] for block in chunk.blocks]
    look_up = sum(block.end - block.start for block in blocks if block.kind in (Kind.FENCE, Kind.ROW))
    binding = sum(not each.isdisjoint(("limit", "step", "step_title")) for each in signals(skill).values[first:last])
    by_title = bool(_SELDOM.search(title)) - bool(_ALWAYS.search(title))
    return 2 * by_title + look_up / (section.span.end - section.span.start) - min(1, 2 * binding / (last - first))


def _candidates(document: Document, limit: int) -> Iterator[Section]:
    """A section that is too long by itself is taken apart."""
    everything, pending = sections(document), top_level(document)
    while pending:
        section = pending.pop()
        number = everything.index(section) if section.lines > limit * 0.6 else -1
        if parts := [each for each in everything if each.parent == number] if number >= 0 else []:
            pending += parts
        elif section.lines >= _FEWEST_LINES:
            yield section


def suggestions(report: Report, config: Config) -> list[Suggestion]:
    """The best few sections; then, if none is enough alone, as many together as bring the body within its limit."""
    document = report.snapshot.entry.document
    scope, limit = Scope(report.snapshot, config), config.rubric.thresholds.body_lines
    excess = len(document.body_lines) - limit
    if excess <= 0:
        return []
    rarities = {section: _rarity(scope.skill, section) for section in _candidates(document, limit)}
    moves: list[Move] = []
    enough = saved = 0
    for section in sorted(rarities, key=lambda each: (-round(2 * rarities[each]), -each.lines, each.span)):
        if len(moves) == _MOST_TOGETHER or (enough and len(moves) >= _MOST_SINGLE):
            break
        try:
            moves.append(move := planned(report, scope.skill, section, [each.path for each in moves]))
        except RefusalError:
            continue
        saved += move.span.of(document.text).count("\n") + 1 - _STEP_LINES
        enough = enough or (len(moves) if saved >= excess else 0)
    groups: list[tuple[Move, ...]] = [(move,) for move in moves[:_MOST_SINGLE]]
    if (enough or len(moves)) > 1:
        groups.append(tuple(moves[: enough or None]))
    known = _outcomes(report.snapshot.bundle, config, report.points, len(document.body_lines))
    found = []
    for group in groups:
        key = tuple((move.path, move.section.lines) for move in group)
        if key not in known:
            known[key] = _outcome(scope, report, group)
        if outcome := known[key]:
            gone = sum(estimate_tokens(document.text[move.rest : move.span.end]) for move in group)
            tokens = gone - sum(estimate_tokens(step_for(scope.skill, move)) for move in group)
            found.append(Suggestion(group, outcome.lines, tokens, outcome.points))
    return found


@derived
def _outcomes(bundle: Bundle, config: Config, points: int, lines: int) -> dict[object, _Outcome | None]:
    """Each costs an audit, so they are kept while typing leaves the score and the body's length alone."""
    return {}


def _outcome(scope: Scope, report: Report, moves: tuple[Move, ...]) -> _Outcome | None:
    try:
        after = extracting(scope, report, moves)[1]
    except RefusalError:
        return None
    # An edit makes a stored review stale, so the estimates are compared.
    before = audit(report.snapshot, scope.config) if report.stored.items else report
    lines = len(scope.skill.document.body_lines) - len(after.snapshot.entry.document.body_lines)
    return _Outcome(lines, on_scale(after.points - before.points))
