"""YAML to located values. Aliases are never expanded and nothing is constructed."""

import re
from typing import Any, NamedTuple

import yaml

from skillgauge.syntax import limits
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
# PyYAML refuses separating tabs, which YAML allows, and breaks lines where YAML 1.2 does not.
_INNER_TABS = re.compile(r"(?<=[^\t\n])\t++|^\t++$", re.MULTILINE)
_OLD_BREAKS = str.maketrans("\x85\u2028\u2029", "   ")
_SIMPLE_LINE = re.compile(
    r"(?P<indent> *+)(?P<key>[A-Za-z][\w-]{0,60}):"
    r"(?: (?P<plain>[^-?:,\[\]{}#&*!|>'\"%@`\s][^\n]*+)| \"(?P<quoted>[^\"\\\n]*+)\""
    r"| (?P<block>>-?\n(?P<margin> ++)\S[^\n]*+(?>\n(?P=margin)\S[^\n]*+)*+)|)\n"
)
_SHOWN_DEPTH = 4


class _Loader(yaml.BaseLoader):
    """The pure-Python loader, so that no result depends on whether libyaml is installed."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > limits.YAML_NESTING:
            raise YamlError(f"values are nested more than {limits.YAML_NESTING} deep", self.index)
        start = self.peek_event().start_mark  # type: ignore[no-untyped-call]
        is_alias = self.check_event(yaml.AliasEvent)
        end = self.peek_event().end_mark  # type: ignore[no-untyped-call]
        node = super().compose_node(parent, index)
        self.depth -= 1
        if not is_alias:
            return node
        # An alias carries its anchor's marks and children; give it its own place and none.
        if isinstance(node, yaml.ScalarNode):
            return yaml.ScalarNode(node.tag, node.value, start, end, "*")
        return type(node)("", [], start, end)


def plain_shape(text: str) -> str:
    match = _PLAIN_SHAPES.fullmatch(text)
    return (match.lastgroup or "string") if match else "string"


def read_yaml(source: str, base: int) -> Value:
    """The value of a YAML text that lies at offset `base`. Raises YamlError."""
    if simple := _read_simple_lines(source, base):
        return simple
    source = _INNER_TABS.sub(lambda tabs: " " * len(tabs[0]), source).translate(_OLD_BREAKS)
    try:
        node = yaml.compose(source, _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "expected ':'" in str(error.problem) else error.problem_mark
        raise YamlError(error.problem or "it does not parse", base + (mark.index if mark else 0)) from None
    except yaml.reader.ReaderError as error:
        raise YamlError(f"character U+{error.character:04X} is not allowed", base + error.position) from None
    except YamlError as error:
        raise YamlError(error.problem, base + error.offset) from None
    except (ValueError, OverflowError):
        raise YamlError("an escape sequence names no character", base) from None
    return _located(node, source, base, 0) if node else Value("null", "", Span(base, base))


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


def _located(node: yaml.Node, source: str, base: int, depth: int) -> Value:
    span = trimmed(source, Span(node.start_mark.index, node.end_mark.index)).shift(base)
    if isinstance(node, yaml.ScalarNode):
        style = node.style or ""
        is_tagged = source.startswith("!!str", span.start - base)
        return Value("string" if style or is_tagged else plain_shape(node.value), node.value, span, style)
    children = node.value if depth < _SHOWN_DEPTH else []
    if isinstance(node, yaml.SequenceNode):
        return Value("list", "", span, items=tuple(_located(item, source, base, depth + 1) for item in children))
    entries = []
    for key_node, value_node in children:
        key = _located(key_node, source, base, depth + 1)
        entries.append(Entry(key.text, key.span, _located(value_node, source, base, depth + 1)))
    return Value("map", "", span, entries=tuple(entries))
