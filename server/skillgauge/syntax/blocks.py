"""Markdown's block structure, from markdown-it, cut into chunks that parse alike on their own."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from skillgauge.syntax.text import Span

if TYPE_CHECKING:
    from skillgauge.syntax.block_tokens import Token


class Kind(Enum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ROW = "table row"
    FENCE = "fence"
    INDENTED = "indented code"
    COMMENT = "comment"
    DEFINITION = "reference definition"


PROSE = (Kind.PARAGRAPH, Kind.HEADING, Kind.ROW)


class Fence(NamedTuple):
    marker: str
    language: str
    content: str
    closed: bool


class Block(NamedTuple):
    """A leaf block. Offsets are within its chunk, and leave out list, quote and heading markers."""

    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading
    item: str = ""  # "ordered" or "bullet" on the first block of a list item
    depth: int = 0  # how many lists and quotes enclose it
    fence: Fence | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Chunk:
    """Whole lines that begin at a top-level block or list item. It does not know where it lies."""

    __slots__ = ("blocks", "cache", "text", "weight")

    def __init__(self, text: str, blocks: tuple[Block, ...] = (), weight: int = 0) -> None:
        self.text = text
        self.blocks = blocks
        self.weight = weight
        self.cache: dict[Any, Any] = {}


_TABLE_RULE = re.compile(r"^[ \t>]*+(?=[^\n]*\|)\|?[ \t]*+:?-[-:| \t]*+$", re.MULTILINE)
_OPAQUE = {"code_block": Kind.INDENTED, "html_block": Kind.COMMENT, "definition": Kind.DEFINITION}


def parse_chunks(text: str) -> list[Chunk]:
    """Chunks whose texts add up to the text. Raises TooComplexError past a limit."""
    if not text:
        return []
    from skillgauge.syntax.block_tokens import tokenize  # markdown-it is slow to import, and not always needed

    tokens, starts, ends = tokenize(text)
    chunks: list[Chunk] = []
    blocks: list[Block] = []
    base = weight = depth = 0
    item = ""
    for index, token in enumerate(tokens):
        kind = token.type
        if token.map is None:
            if kind in ("list_item_close", "blockquote_close"):
                depth, item = depth - 1, ""
            continue
        if kind == "inline":
            continue
        first, last = token.map
        if depth == 0 and starts[first] > base and _begins_chunk(token, text, starts, first):
            chunks.append(Chunk(text[base : starts[first]], tuple(blocks), weight))
            base, blocks, weight = starts[first], [], 0
        if kind.endswith("list_open"):
            weight += 2 * (depth > 0)  # a top-level list spans chunks, so it is not counted
            continue
        weight += 3
        if kind == "list_item_open":
            depth += 1
            item = "ordered" if token.markup in ".)" else "bullet"
        elif kind == "blockquote_open":
            depth += 1
        elif kind != "hr":
            lines = Span(starts[first], ends[last - 1])
            content = tokens[index + 1].content if kind == "heading_open" else token.content
            blocks.extend(_leaves(token, content, text, lines, base, item, depth))
            item = ""
    chunks.append(Chunk(text[base:], tuple(blocks), weight))
    return chunks


def _begins_chunk(token: "Token", text: str, starts: list[int], line: int) -> bool:
    """Cut only where no block before can look past: at a blank line, or a block that interrupts any other."""
    if token.type in ("list_item_open", "fence") or token.markup.startswith("#"):
        return True
    return not text[starts[line - 1] : starts[line]].strip(" \t\n")


def _leaves(token: "Token", content: str, text: str, lines: Span, base: int, item: str, depth: int) -> Iterator[Block]:
    kind = token.type
    if kind == "fence":
        assert token.map is not None
        inner_lines = content.count("\n") + (not content.endswith("\n") and bool(content))
        closed = token.map[1] - token.map[0] - 1 > inner_lines and text[lines.start : lines.end].rstrip(" \t").endswith(
            token.markup
        )
        language = token.info.split(maxsplit=1)[0].lower() if token.info.strip() else ""
        fence = Fence(token.markup, language, content, closed)
        yield Block(Kind.FENCE, text.index(token.markup, lines.start) - base, lines.end - base, 0, item, depth, fence)
        return
    if kind in _OPAQUE:
        yield Block(_OPAQUE[kind], lines.start - base, lines.end - base, 0, item, depth)
        return
    if kind == "heading_open":
        start = text.rfind(content, lines.start, lines.end)
        yield Block(Kind.HEADING, start - base, start + len(content) - base, int(token.tag[1]), item, depth)
        return
    start, line_end = token.text_start, text.find("\n", lines.start, lines.end)
    if kind == "underlined":
        yield Block(Kind.HEADING, start - base, text.rindex("\n", 0, lines.end) - base, int(token.tag[1]), item, depth)
    elif (
        line_end >= 0
        and text.find("|", start, lines.end) >= 0
        and (rule := _TABLE_RULE.search(text, line_end, lines.end))
    ):
        header = max(start, text.rfind("\n", 0, rule.start() - 1) + 1)
        if header > start:
            yield Block(Kind.PARAGRAPH, start - base, header - 1 - base, 0, item, depth)
        for row in text[header : lines.end].split("\n"):
            if header != rule.start():
                yield Block(Kind.ROW, header - base, header + len(row) - base, 0, "", depth)
            header += len(row) + 1
    else:
        yield Block(Kind.PARAGRAPH, start - base, lines.end - base, 0, item, depth)
