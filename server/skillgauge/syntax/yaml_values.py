"""YAML as values that know where they lie."""

import re
from typing import NamedTuple

from skillgauge.syntax.text import Span, trimmed


class Value(NamedTuple):
    shape: str  # string, boolean, number, null, list or map
    text: str  # of a scalar
    span: Span
    style: str = ""  # a quote mark, | or >; empty when plain
    items: tuple["Value", ...] = ()
    entries: tuple["Entry", ...] = ()


class Entry(NamedTuple):
    key: str
    key_span: Span
    value: Value


class YamlError(Exception):
    def __init__(self, problem: str, offset: int) -> None:
        super().__init__(problem)
        self.problem = problem
        self.offset = offset


# YAML 1.2's core schema, as the hosts' parsers have it: `no` and `1:30` are strings.
_PLAIN_SHAPES = re.compile(
    r"(?P<null>|~|null|Null|NULL)|(?P<boolean>true|True|TRUE|false|False|FALSE)"
    r"|(?P<number>[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|0x[0-9a-fA-F]++|0o[0-7]++)",
    re.ASCII,
)
_SIMPLE_LINE = re.compile(
    r"(?P<indent> *+)(?P<key>[A-Za-z][\w-]{0,60}):"
    r"(?: (?P<plain>[^-?:,\[\]{}#&*!|>'\"%@`\s][^\n]*+)| \"(?P<quoted>[^\"\\\n]*+)\""
    r"| (?P<block>>-?\n(?P<margin> ++)\S[^\n]*+(?>\n(?P=margin)\S[^\n]*+)*+)|)\n"
)


def plain_shape(text: str) -> str:
    match = _PLAIN_SHAPES.fullmatch(text)
    return (match.lastgroup or "string") if match else "string"


def read_yaml(source: str, base: int) -> Value:
    """The value of a YAML text that lies at offset `base`. Raises YamlError."""
    if simple := _read_simple_lines(source, base):
        return simple
    from skillgauge.syntax.yaml_loader import load  # most skills never need PyYAML, which is slow to import

    return load(source, base)


def _read_simple_lines(source: str, base: int) -> Value | None:
    """Most frontmatter is plain strings, folded blocks and flat maps, which take PyYAML forty times as long."""
    if not source.replace("\n", "").isprintable():
        return None
    entries, end = _simple_entries(source, base, 0, "")
    return Value("map", "", Span(base, base + end - 1), entries=entries) if entries and end == len(source) else None


def _simple_entries(source: str, base: int, at: int, indent: str) -> tuple[tuple[Entry, ...], int]:
    """The entries at one indent, and where the first line of another form starts."""
    entries = []
    while (line := _SIMPLE_LINE.match(source, at)) and line["indent"] == indent:
        end = line.end()
        if (plain := line["plain"]) is not None:
            if ": " in plain or " #" in plain or plain[-1] in ": ":
                break
            value = Value(plain_shape(plain), plain, Span(*line.span("plain")).shift(base))
        elif line["quoted"] is not None:
            value = Value("string", line["quoted"], Span(line.start("quoted") - 1, end - 1).shift(base), '"')
        elif line["block"] and not indent:
            header, *rows = line["block"].split("\n")
            text = " ".join(row[len(line["margin"]) :] for row in rows) + "\n" * (header == ">")
            value = Value("string", text, trimmed(source, Span(*line.span("block"))).shift(base), ">")
        else:
            inner = _SIMPLE_LINE.match(source, end)
            if indent or not inner or not inner["indent"]:
                break
            nested, end = _simple_entries(source, base, end, inner["indent"])
            if not nested:
                break
            value = Value("map", "", Span(base + inner.start("key"), base + end - 1), entries=nested)
        entries.append(Entry(line["key"], Span(*line.span("key")).shift(base), value))
        at = end
    return tuple(entries), at
