"""An open document. pygls's own breaks lines at form feeds and the like, and costs more as a file grows."""

from lsprotocol import types

from skillgauge.lsp.positions import Encoding
from skillgauge.syntax.text import BOM, split_lines, with_lf


class Buffer:
    def __init__(self, uri: str, version: int, raw: str) -> None:
        self.uri = uri
        self.version = version
        self._lines = split_lines(raw)
        self._text: str | None = None

    @property
    def raw(self) -> str:
        return "".join(self._lines)

    @property
    def text(self) -> str:
        """With LF and no BOM."""
        if self._text is None:
            self._text = with_lf(self.raw).removeprefix(BOM)
        return self._text

    @property
    def bom(self) -> str:
        return BOM if self._lines[0].startswith(BOM) else ""

    def apply(self, change: types.TextDocumentContentChangeEvent, encoding: Encoding) -> None:
        self._text = None
        if not isinstance(change, types.TextDocumentContentChangePartial):
            self._lines = split_lines(change.text)
            return
        lines = self._lines
        (first, start), (last, end) = sorted(
            self._locate(at, encoding) for at in (change.range.start, change.range.end)
        )
        # The line before comes along, since its CR and a new LF make one line ending.
        before = max(0, first - 1)
        merged = split_lines("".join(lines[before:first]) + lines[first][:start] + change.text + lines[last][end:])
        lines[before : last + 1] = merged if last + 1 == len(lines) else merged[:-1]

    def _locate(self, position: types.Position, encoding: Encoding) -> tuple[int, int]:
        if position.line >= len(self._lines):
            return len(self._lines) - 1, len(self._lines[-1])
        return position.line, encoding.index(self._lines[position.line].rstrip("\r\n"), position.character)
