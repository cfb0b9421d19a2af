"""Reference definitions and footnotes, which hold only within their file, and the places that use them."""

import re

from skillgauge.syntax.blocks import Chunk, Kind
from skillgauge.syntax.document import Document
from skillgauge.syntax.inline import inlines
from skillgauge.syntax.text import Span

_DEFINED = re.compile(r" {0,3}\[([^\[\]\n]++)\]:")
_USED = re.compile(r"\[([^\[\]]++)\](?![(:])(?:\[([^\[\]^]*+)\])?")


def _label(written: str) -> str:
    return " ".join(written.lower().split())


def _in_chunk(chunk: Chunk) -> list[tuple[str, Span]]:
    if "]:" not in chunk.text:
        return []
    return [
        (_label(match[1]), block.span)
        for block in chunk.blocks
        if not block.depth and (match := _DEFINED.match(chunk.text, block.start))
        if block.kind is Kind.DEFINITION or (block.kind is Kind.PARAGRAPH and match[1].startswith("^"))
    ]


def definitions(document: Document) -> dict[str, Span]:
    """By label. The first one counts."""
    return {label: span.shift(base) for base, (label, span) in reversed(document.each(_in_chunk))}


def label_uses(chunk: Chunk) -> list[tuple[str, Span]]:
    """Whatever is in brackets, whether it is defined or not."""
    return [
        (_label(Span(*match.span(2 if match[2] else 1)).shift(start).of(chunk.text)), Span(*match.span()).shift(start))
        for start, inline in inlines(chunk).items()
        for match in _USED.finditer(inline.prose)
    ]
