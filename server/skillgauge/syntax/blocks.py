"""Markdown's block structure, from markdown-it, cut into chunks that parse alike on their own."""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from skillgauge.syntax import limits
from skillgauge.syntax.text import Span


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


class TooComplexError(Exception):
    """The text passes a limit, which the message names."""


TOO_MANY_BLOCKS = f"holds more than {limits.MARKDOWN_TOKENS:,} Markdown elements"
_Rule = Callable[[StateBlock, int, int, bool], bool]
_TABLE_RULE = re.compile(r"^[ \t>]*+(?=[^\n]*\|)\|?[ \t]*+:?-[-:| \t]*+$", re.MULTILINE)


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # An agent reads the Markdown inside other tags, such as <example>, so only comments are opaque.
    opens = state.src.startswith("<!--", state.bMarks[start] + state.tShift[start])
    return opens and rules_block.html_block(state, start, end, silent)


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if silent:
        return rules_block.blockquote(state, start, end, True)
    state.env["probed"] = start
    matched = rules_block.blockquote(state, start, end, False)
    # Each quote looks ahead over unquoted lines, which is quadratic when it then takes none of them.
    if matched and state.env["probed"] - state.line > limits.QUOTE_LOOKAHEAD_LINES:
        raise TooComplexError(f"runs on for over {limits.QUOTE_LOOKAHEAD_LINES} lines after a quote with no blank line")
    return matched


_BY_FIRST_CHARACTER: dict[str, tuple[_Rule, ...]] = {
    "#": (rules_block.heading,),
    "<": (_comment,),
    ">": (_quote,),
    "_": (rules_block.hr,),
    **dict.fromkeys("`~", (rules_block.fence,)),
    **dict.fromkeys("-*", (rules_block.hr, rules_block.list_block)),
    **dict.fromkeys("+0123456789", (rules_block.list_block,)),
}


def _by_first_character(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Try only the rules that a line's first character allows, where markdown-it would try all."""
    if not silent:
        if state.level >= limits.MARKDOWN_NESTING:
            raise TooComplexError(f"nests lists and quotes more than {limits.MARKDOWN_NESTING} levels deep")
        if len(state.tokens) > 2 * limits.MARKDOWN_TOKENS:  # surely over; Document does the exact count
            raise TooComplexError(TOO_MANY_BLOCKS)
    elif start > state.env["probed"]:
        state.env["probed"] = start
    at = state.bMarks[start] + state.tShift[start]
    first = state.src[at : at + 1]
    for rule in _BY_FIRST_CHARACTER.get(first, ()):
        if rule(state, start, end, silent):
            return True
    return first == "[" and not silent and rules_block.reference(state, start, end, False)


def _make_parser() -> MarkdownIt:
    options = {"html": True, "inline_definitions": True, "maxNesting": limits.MARKDOWN_NESTING + 4}
    parser = MarkdownIt("zero", options).enable(["code", "lheading"])
    parser.block.ruler.at("fence", _by_first_character, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.block.ruler.at("hr", rules_block.hr, {"alt": ["list"]})
    parser.enable(["fence", "hr"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


_PARSER = _make_parser()


def parse_chunks(text: str) -> list[Chunk]:
    """Chunks whose texts add up to the text. Raises TooComplexError past a limit."""
    if not text:
        return []
    tokens: list[Token] = []
    state = StateBlock(text, _PARSER, {"probed": 0}, tokens)
    starts, ends = state.bMarks[:], state.eMarks[:]
    _PARSER.block.tokenize(state, 0, state.lineMax)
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
            content = tokens[index + 1].content if token.nesting else token.content
            blocks.extend(_leaves(token, content, text, lines, base, item, depth))
            item = ""
    chunks.append(Chunk(text[base:], tuple(blocks), weight))
    return chunks


def _begins_chunk(token: Token, text: str, starts: list[int], line: int) -> bool:
    """Cut only where no block before can look past: at a blank line, or a block that interrupts any other."""
    if token.type in ("list_item_open", "fence") or token.markup.startswith("#"):
        return True
    return not text[starts[line - 1] : starts[line]].strip(" \t\n")


def _leaves(token: Token, content: str, text: str, lines: Span, base: int, item: str, depth: int) -> Iterator[Block]:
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
    line_end = text.find("\n", lines.start, lines.end)
    first_line = content.partition("\n")[0]
    start = max(lines.start, text.rfind(first_line, lines.start, lines.end if line_end < 0 else line_end))
    if kind == "heading_open":
        end = start + len(content) if line_end < 0 else text.rfind("\n", lines.start, lines.end)
        yield Block(Kind.HEADING, start - base, end - base, int(token.tag[1]), item, depth)
    elif line_end >= 0 and "|" in content and (rule := _TABLE_RULE.search(text, line_end, lines.end)):
        header = max(start, text.rfind("\n", 0, rule.start() - 1) + 1)
        if header > start:
            yield Block(Kind.PARAGRAPH, start - base, header - 1 - base, 0, item, depth)
        for row in text[header : lines.end].split("\n"):
            if header != rule.start():
                yield Block(Kind.ROW, header - base, header + len(row) - base, 0, "", depth)
            header += len(row) + 1
    else:
        yield Block(Kind.PARAGRAPH, start - base, lines.end - base, 0, item, depth)


_OPAQUE = {"code_block": Kind.INDENTED, "html_block": Kind.COMMENT, "definition": Kind.DEFINITION}
