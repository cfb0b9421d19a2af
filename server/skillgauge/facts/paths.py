"""Writing a path the way a mention needs it."""

import re

from skillgauge.facts.references import Reference
from skillgauge.syntax.mentions import LINK_FORMS


def relative(path: str, base: str) -> str:
    """The path as written from the base. Both are from the skill's folder."""
    parts, base_parts = path.split("/"), [part for part in base.split("/") if part not in ("", ".")]
    while base_parts and parts and parts[0] == base_parts[0]:
        parts, base_parts = parts[1:], base_parts[1:]
    return "/".join([".."] * len(base_parts) + parts) or "."


def respelt(reference: Reference, path: str, text: str, base: int) -> str:
    """What must replace the mention's span for it to point at the path. `base` is its chunk's offset in the text."""
    mention, target = reference
    span = mention.span.shift(base)
    written = span.of(text)
    new = target.head + relative(path, "" if target.base.startswith("..") and path[:2] != ".." else target.base)
    if written.startswith("./") and not new.startswith("."):
        new = f"./{new}"
    if written.endswith("/") and not new.endswith("/"):
        new += "/"
    if mention.form in LINK_FORMS and text[span.start - 1 : span.start] not in "<\"'":
        return re.sub(r"[ ()#?%]", lambda mark: f"%{ord(mark[0]):02X}", new)
    return new
