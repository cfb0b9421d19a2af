"""Rewriting one mention, as little as will do, after its file or its target has moved."""

from collections.abc import Iterator
from posixpath import basename, dirname, normpath

from skillgauge.editing.occurrences import LABEL, Occurrence
from skillgauge.facts.paths import in_style_of, relative, spelt
from skillgauge.facts.references import Resolver, Status
from skillgauge.model.findings import Edit
from skillgauge.model.snapshot import ENTRY
from skillgauge.syntax.mentions import LINK_FORMS


def repointed(occurrence: Occurrence, source: str, path: str, after: Resolver) -> Edit | None:
    """`source` is where the mention will lie, and `path` where it must lead; `after` knows the skill by then."""
    mention, target = occurrence.reference
    if mention.form == LABEL or occurrence.sibling:
        new = _with_new_tail(mention.path, target.path, path) if path != target.path else mention.path
        if mention.form == LABEL and (new is None or ("/" not in mention.path and "/" in target.path)):
            new = in_style_of(mention.path, path if "/" in mention.path.rstrip("/") else basename(path))
    else:
        new = _spelling(occurrence, source, path, after)
    if new is None or new == mention.path:
        return None
    return Edit(mention.span, spelt(new, mention, occurrence.file.text or ""), occurrence.path)


def _spelling(occurrence: Occurrence, source: str, path: str, after: Resolver) -> str | None:
    mention, target = occurrence.reference
    if not mention.path and source == path:
        return None
    is_anchored = mention.prefix or target.head or target.status is Status.BY_NAME
    # A command runs from the skill's folder wherever it is written. A link starts from its file.
    starts_at_file = not is_anchored and (
        not mention.path
        or (target.base == dirname(occurrence.file.path) and (mention.form in LINK_FORMS or bool(target.base)))
    )
    if (mention.role or mention.form == "command") and not starts_at_file and path == target.path and path[:3] == "../":
        return None
    base = dirname(source) if starts_at_file else "" if target.status is Status.BY_NAME else target.base
    on_disk = after.bundle.entry_name if path == ENTRY else path
    for written in _candidates(occurrence, source, on_disk, base):
        found = after.resolve(mention._replace(path=written), source)
        is_as_good = found.status in (Status.FOUND, Status.UNASKED, target.status)
        if found.path == path and is_as_good and (not starts_at_file or found.base == base):
            return written
    # What was missing may now read as a placeholder, which only a link must still start from its file.
    is_moved = path != target.path or (starts_at_file and mention.form in LINK_FORMS)
    return in_style_of(mention.path, target.head + relative(path, base)) if is_moved else None


def _candidates(occurrence: Occurrence, source: str, path: str, base: str) -> Iterator[str]:
    mention, target = occurrence.reference
    if mention.path:
        yield mention.path
    if target.status is Status.BY_NAME:
        yield basename(path)
    is_roundabout = mention.path and normpath(mention.path) != relative(target.path, target.base)
    if is_roundabout and (new := _with_new_tail(mention.path, target.path, path)):
        yield new
    yield in_style_of(mention.path, target.head + relative(path, base))
    yield in_style_of(mention.path, relative(path, dirname(source)))


def _with_new_tail(written: str, old: str, new: str) -> str | None:
    """Keeps the author's way to the folder that the old and the new path share."""
    old_parts, new_parts = old.split("/"), new.split("/")
    while len(old_parts) > 1 and len(new_parts) > 1 and old_parts[0] == new_parts[0]:
        old_parts, new_parts = old_parts[1:], new_parts[1:]
    parts = written.rstrip("/").split("/")
    if [part.lower() for part in parts[-len(old_parts) :]] != [part.lower() for part in old_parts]:
        return None
    return in_style_of(written, "/".join(parts[: -len(old_parts)] + new_parts))
