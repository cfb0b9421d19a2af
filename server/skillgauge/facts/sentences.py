"""The sentences of a chunk, each with what it does. They do not depend on where lines are wrapped."""

import re
from functools import lru_cache
from typing import NamedTuple

from skillgauge.facts.scaffold import MARKER
from skillgauge.model.lexicon import Lexicon, folded, words_of
from skillgauge.syntax.blocks import Block, Chunk, Kind
from skillgauge.syntax.document import Document
from skillgauge.syntax.inline import CODE_MASK, inlines
from skillgauge.syntax.memo import derived
from skillgauge.syntax.text import Span, composed

SENTENCE_END = re.compile(r"[.!?](?<!\b[eE]\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\b\d\.)[\"')*_]*+(?:\s++|$)|[。！？]\s*+")
# These count only in a sentence that says something of its own, so a list of keywords earns nothing.
_EARNED = frozenset(("gather", "deliver", "check", "limit", "soft_limit", "format", "risk"))
_FREE = frozenset(("hedge", "narrative", "dependency"))
_CLAUSE_BREAK = re.compile(r"[,;:—–→|]| - |->")
_STEP_TITLE = re.compile(
    r"\W{0,6}(?:(?:step|phase|stage)\s*+\d|\d{1,2}[.):、](?!\d)|(?:步骤|阶段)\s*+\S|第.{1,2}(?:步|阶段))"
)
_CJK = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")
_NEGATIONS = frozenset(("never", "not", "don't"))


class Sentence(NamedTuple):
    """Offsets are within the chunk."""

    span: Span
    block: Block
    tags: set[str]  # the phrase lists that it matches
    signals: frozenset[str]  # the tags that count for the score, with "command", "step" and "statement"
    key: frozenset[str]  # its own words: two sentences with the same key count once


@lru_cache(maxsize=4)
def _stock_words(lexicon: Lexicon) -> frozenset[str]:
    """Words that any skill could use."""
    names = ("vague", "function_words", "lead_in", "condition", "action", *_EARNED)
    return frozenset(word for name in names for phrase in lexicon.lists[name] for word in words_of(phrase)) | {":"}


def split_sentences(text: str) -> list[Span]:
    spans, start = [], 0
    for end in SENTENCE_END.finditer(text):
        spans.append(Span(start, end.end()))
        start = end.end()
    return [*spans, Span(start, len(text))] if start < len(text) else spans


@derived
def sentences(chunk: Chunk, lexicon: Lexicon) -> list[Sentence]:
    found = []
    stock = _stock_words(lexicon)
    for inline in inlines(chunk).values():
        block, prose = inline.block, inline.prose
        spans = split_sentences(prose) if block.kind is Kind.PARAGRAPH else [Span(0, len(prose))]
        is_step = block.item == "ordered"
        for start, end in spans:
            text = prose[start:end]
            lower = folded(composed(text))
            if CODE_MASK in lower:
                lower = re.sub(f"{CODE_MASK}+", CODE_MASK, lower)
            words = words_of(lower)
            tags = lexicon.tags(lower, words)
            span = Span(block.start + start, block.start + end)
            own = {word for word in set(words) - stock if not word.isdigit()}
            is_cjk = not lower.isascii() and len(_CJK.findall(lower)) > 3
            if is_cjk:
                own.add("".join(_CJK.findall(lower)))
            if CODE_MASK in own:
                own.update(code.of(chunk.text) for code in inline.code if span.holds(code.start))
            signals = tags & _FREE
            if block.kind is Kind.HEADING:
                signals.add("heading")
            if block.kind is not Kind.HEADING and MARKER not in text and _says_something(own, words, tags, is_cjk):
                signals |= tags & _EARNED | {"statement"}
                if "action" in tags and (is_cjk or _is_command(lower, words, lexicon)):
                    signals |= {"command", "step"} if is_step else {"command"}
                    is_step = False
            if not start and not block.item and _STEP_TITLE.match(lower):
                signals.add("step_title")
            found.append(Sentence(span, block, tags, frozenset(signals), frozenset(own)))
    return found


def _says_something(own: set[str], words: list[str], tags: set[str], is_cjk: bool) -> bool:
    if is_cjk:
        return len(tags & _EARNED) < 5
    if len(words) <= 8:
        return bool(own) and len(words) > 2 and len(tags & _EARNED) < 4 and len(own) + ("function_words" in tags) > 1
    # A longer run of words is a sentence only if it has the small words that join one, and more than keywords.
    return len(own) >= 2 and ("function_words" in tags or CODE_MASK in own) and len(tags & _EARNED) <= len(own)


def _is_command(lower: str, words: list[str], lexicon: Lexicon) -> bool:
    """Whether the sentence, or a clause after a label or a condition, opens with a verb."""
    actions = lexicon.lists["action"]
    if opening_word(words, lexicon) in actions:
        return True
    is_conditional = words[0] in lexicon.lists["condition"]
    for clause_break in _CLAUSE_BREAK.finditer(lower, 0, 400):
        if is_conditional or clause_break[0] != ",":
            following = words_of(lower[clause_break.end() : clause_break.end() + 50])
            if opening_word(following, lexicon) in actions:
                return True
    return False


def opening_word(words: list[str], lexicon: Lexicon, *, past_negation: bool = True) -> str:
    lead_ins = lexicon.lists["lead_in"]
    for word in words[:6]:
        if (word not in lead_ins and not word.isdigit() and word != ":") or (not past_negation and word in _NEGATIONS):
            return word
    return ""


class Context(NamedTuple):
    """The sentence around a span, with code masked."""

    before: str
    after: str
    block: Block
    start: int  # of the block, in the document


def context_of(document: Document, span: Span, lexicon: Lexicon) -> Context | None:
    """None when the span is not in prose."""
    placed = document.block_at(span.start)
    inline = placed and inlines(placed.chunk).get(placed.block.start)
    if not placed or not inline:
        return None
    origin = placed.base + placed.block.start
    start, end = span.start - origin, span.end - origin
    before, after = inline.prose[max(0, start - 400) : start], inline.prose[end : end + 400]
    if placed.block.kind is Kind.PARAGRAPH:
        before = SENTENCE_END.split(before + CODE_MASK)[-1][:-1]
        after = SENTENCE_END.split(after, 1)[0]
    return Context(before, after, placed.block, origin)


def lead_in(document: Document, offset: int) -> tuple[str, Block] | None:
    """The last sentence of what introduces the block at the offset: the text before a fence, list or table."""
    blocks = document.blocks_before(offset)
    own = next(blocks, None)
    if own is None:
        return None
    is_member = bool(own.block.item) or own.block.kind is Kind.ROW
    for _, placed in zip(range(40), blocks, strict=False):
        block = placed.block
        is_sibling = block.kind is Kind.ROW if own.block.kind is Kind.ROW else block.depth >= own.block.depth
        if block.kind is Kind.COMMENT or (is_member and is_sibling):
            continue
        inline = inlines(placed.chunk).get(block.start)
        if not inline:
            return None
        last = [part for part in SENTENCE_END.split(inline.prose[-400:]) if part.strip()]
        return (last[-1].strip(), block) if last else None
    return None


def heading_above(document: Document, offset: int) -> str:
    for _, placed in zip(range(60), document.blocks_before(offset), strict=False):
        if placed.block.kind is Kind.HEADING:
            return placed.block.span.of(placed.chunk.text)
    return ""
