"""Keeping a skill's text as text, wherever it is shown."""

import re

# Control, direction and invisible characters, lone surrogates, and line breaks that are not LF.
_UNSHOWABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\U000e0000-\U000e01ef]"
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$]|(?<=\w)[:@](?=[/\w])|(?<=www)\.")
_CODE = re.compile(r"`([^`]++)`")


def visible(text: str) -> str:
    """On one line, with each character that could steer a terminal or hide text replaced by a mark."""
    return _UNSHOWABLE.sub("\ufffd", text.replace("\t", " "))


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(text))


def markdown_message(message: str, *, in_table: bool = False) -> str:
    """A message keeps its code spans, and nothing else in it is markup."""
    pieces = _CODE.split(message)
    code = [f"`{visible(piece)}`".replace("|", "\\|" if in_table else "|") for piece in pieces]
    # A backslash before a pipe would undo its escape, and end the table's cell.
    is_code = [at % 2 and not (in_table and "\\|" in piece) for at, piece in enumerate(pieces)]
    return "".join(code[at] if is_code[at] else markdown_text(piece) for at, piece in enumerate(pieces))


def fenced(text: str, language: str = "") -> str:
    marker = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{marker}{language}\n" + "\n".join(map(visible, text.split("\n"))) + f"\n{marker}"


def inert(text: str) -> str:
    """For a pop-up, where VS Code would turn [text](target) into a link."""
    return visible(text).replace("](", "] (")
