"""Cutting Markdown into chunks that parse alike on their own.

Headings, paragraphs, lists and fences in their usual forms are read here, at a fifth of markdown-it's cost. A chunk
with anything else goes to markdown-it, and a property test holds the two to the same result.
"""

import re

from skillgauge.syntax.blocks import Block, Chunk, Fence, Kind, language_in, paragraph_blocks

_OPENS_A_BLOCK = r"[\s>]|#{1,6}(?!\S)|<!--|```|~~~|[-*_=+ \t]++$|(?:[-*+]|[0-9]++[.)])(?!\S)"
_MAY_DEFINE = r"\[(?![^\]\\\n]*+\](?!:))"
_CLOSING = r"(?P=marker)(?>(?P=mark))*+[ \t]*+$"
_LEAF = re.compile(
    r"(?P<indent>[ ]*+)(?:"
    r"(?P<item>(?:[-*+]|[0-9]{1,9}+[.)])[ ]{1,4}+)?"
    rf"(?P<paragraph>(?!{_OPENS_A_BLOCK}|{_MAY_DEFINE})[^\n]++(?>\n[ ]*+(?!{_OPENS_A_BLOCK})[^\n]++)*+)"
    r"|(?P<level>#{1,6}+)[ ]++(?P<heading>\S[^\n]*+(?<![\s#]))"
    r"|(?P<marker>(?P<mark>[`~])(?>(?P=mark)){2,}+)(?P<info>[^`\n]*+)\n"
    rf"(?P<content>(?>(?![ \t]*+{_CLOSING})(?:(?P=indent)[^\n]*+)?\n)*+)(?P<fence>(?P=indent)[ ]{{0,3}}+{_CLOSING})"
    r"|(?P<rule>-{3,}+)"
    r")(?:\n(?>[ \t]*+\n)*+|\Z)",
    re.MULTILINE,
)
_BLANK_LINES = re.compile(r"(?>[ \t]*+\n)*+")
_LIKELY_CUT = re.compile(r"\n\n\S[^\n]*+\n")
_DEEPEST = 8


def parse_chunks(text: str) -> list[Chunk]:
    """Chunks whose texts add up to the text. Raises TooComplexError past a limit."""
    chunks: list[Chunk] = []
    base, stuck = _read_usual(text, 0, chunks)
    while base < len(text):
        base, stuck = _read_usual(text, _read_unusual(text, base, stuck, chunks), chunks)
    return chunks


def _read_unusual(text: str, base: int, stuck: int, chunks: list[Chunk]) -> int:
    """Adds the chunks from `base` up to one that starts past `stuck`, and returns where that is."""
    from skillgauge.syntax.any_chunks import parse_any  # markdown-it is slow to import, and not always needed

    reach = stuck
    while cut := _LIKELY_CUT.search(text, reach):
        *whole, last = parse_any(text[base : cut.end()])
        if (start := cut.end() - len(last.text)) > stuck:
            chunks += whole
            return start
        reach = base + 4 * (cut.end() - base)
    chunks += parse_any(text[base:])
    return len(text)


def _read_usual(text: str, base: int, chunks: list[Chunk]) -> tuple[int, int]:
    """Adds chunks for as long as it can. Returns where the next one starts, and the line that it could not read."""
    blocks: list[Block] = []
    items: list[tuple[int, str]] = []  # the open list items: the column of their text, and their marker's sign
    weight = 0
    at = _BLANK_LINES.match(text, base).end()  # type: ignore[union-attr]
    follows_blank, follows_paragraph = True, False
    while leaf := _LEAF.match(text, at):
        kind, opener = leaf.lastgroup or "", leaf["item"]
        start, end = leaf.span(kind)
        indent, closed_sign = leaf.end(1) - at, ""
        while items and indent < items[-1][0]:
            closed_sign = items.pop()[1]
        excess = indent - items[-1][0] if items else indent
        if excess > (0 if kind == "fence" else 3) or len(items) > _DEEPEST:
            break
        # Right under a paragraph, dashes may underline it, and only the number 1 opens a list.
        if follows_paragraph and (
            kind == "rule" or (opener and not closed_sign and opener[0].isdigit() and opener[:2] not in ("1.", "1)"))
        ):
            break
        if not items and at > base and (follows_blank or opener or kind in ("heading", "fence")):
            chunks.append(Chunk(text[base:at], tuple(blocks), weight))
            base, blocks, weight = at, [], 0
        weight += 3
        if kind == "paragraph":
            item = ""
            if opener:
                sign = opener.rstrip()[-1]
                weight += 5 if items and sign != closed_sign else 3
                item = "ordered" if sign in ".)" else "bullet"
                items.append((start - at, sign))
            blocks += paragraph_blocks(text, start, end, base, item, len(items))
        elif kind == "heading":
            blocks.append(Block(Kind.HEADING, start - base, end - base, len(leaf["level"]), "", len(items)))
        elif kind == "fence":
            content = f"\n{leaf['content']}".replace(f"\n{leaf[1]}", "\n")[1:] if indent else leaf["content"]
            fence = Fence(leaf["marker"], language_in(leaf["info"]), content, True)
            blocks.append(Block(Kind.FENCE, at + indent - base, end - base, 0, "", len(items), fence))
        at = leaf.end()
        follows_blank = at > end + 1
        follows_paragraph = kind == "paragraph" and not follows_blank
    if at < len(text):
        return base, at
    if base < at:
        chunks.append(Chunk(text[base:], tuple(blocks), weight))
    return at, at
