"""Applying edits to a text."""

from collections.abc import Iterable

from skillgauge.model.findings import Edit


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    pieces: list[str] = []
    at = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += (text[at : edit.span.start], edit.text)
        at = edit.span.end
    return "".join(pieces) + text[at:]
