"""Renaming a skill: its name, its folder, and what it and its siblings call it."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from skillgauge.editing.anchoring import following_headings
from skillgauge.editing.moving import Renaming
from skillgauge.editing.occurrences import Scope
from skillgauge.editing.refusal import RefusalError
from skillgauge.facts.hand_offs import hand_offs
from skillgauge.facts.naming import NAME_RULE, is_valid_name
from skillgauge.model.findings import Edit, quoted
from skillgauge.model.snapshot import ENTRY, Bundle, File
from skillgauge.rules.yaml_edits import setting
from skillgauge.syntax.blocks import PROSE
from skillgauge.syntax.text import Span

_SKILL = r"(?:(?:sub-?)?skills?\b|技能|スキル|스킬)"
_BEFORE_FOLDER = re.compile(r"(?:\.\.|\bskills(?:[/\\][\w.-]++)?)[/\\]$")
_SKILL_AFTER = re.compile(rf"[`*\"'”」]{{0,3}}(?:\]\([^()]*+\))? ?{_SKILL}(?![/.]\w)", re.IGNORECASE)
_SKILL_BEFORE = re.compile(
    rf"{_SKILL}(?: ?[`*\"'“「]{{1,3}}|\**[:=(：]\** ?[`*\"']{{0,3}})(?:[\w-]++:)?$", re.IGNORECASE
)
_COMMAND = re.compile(r"(?:^|[\s`(\"'*|（「：])[/$](?:[\w-]++:)?$")
_GOES_ON = re.compile(r" (?!(?:and|or|for|to|instead)\b)[A-Za-z]")  # as in "a code-review checklist"
_HAND_OFF = re.compile(r"(?:\b(?:use|see|invoke|load|prefer|try) |\bthe |[`*\[\"'|] ?|\b[\w-]++:)$", re.IGNORECASE)


def check_name(name: str, taken: Collection[str]) -> None:
    """`taken` are the names and folders of whatever lies beside the skill."""
    if not is_valid_name(name):
        raise RefusalError(f"{quoted(name)} is not a valid name. {NAME_RULE}")
    if name in {other.lower() for other in taken}:
        raise RefusalError(f"{quoted(name, 70)} already exists beside this skill. Choose another name.")


class NameUse(NamedTuple):
    path: str
    span: Span
    line: int  # from 1
    kind: Literal["folder", "name", "unsure"]


def name_uses(scope: Scope) -> Iterator[NameUse]:
    """Where the skill and its siblings write its name or its folder's, apart from `name` itself."""
    skill, folder = scope.skill, scope.snapshot.bundle.folder
    entry = skill.frontmatter.by_key.get("name")
    # A name with spaces is a title, which the text may use as it likes.
    names = sorted({folder, skill.name if is_valid_name(skill.name) else folder})
    for sibling, file in scope.files():
        path = f"../{sibling}/{file.path}" if sibling else file.path
        for name in names:
            sent = {span for to, span in hand_offs(file.document) if to == name} if file.path == ENTRY else set()
            for span in _words(file, name):
                line = file.lines.line(span.start) + 1
                if path == ENTRY and entry and entry.value.span.holds(span.start):
                    continue
                if name == folder and _is_folder(scope.siblings.get(sibling, scope.snapshot).bundle, file, span):
                    yield NameUse(path, span, line, "folder")
                elif span in sent or _is_name(file, span, bool(sibling)):
                    yield NameUse(path, span, line, "name")
                elif "-" in name:
                    yield NameUse(path, span, line, "unsure")


def renaming_skill(scope: Scope, folder: str) -> Renaming:
    """The name follows the folder's, if that is a valid one."""
    skill, bundle = scope.skill, scope.snapshot.bundle
    followed = ("folder", "name") if is_valid_name(folder) else ("folder",)
    uses = [*name_uses(scope)]
    edits = [Edit(use.span, folder, use.path) for use in uses if use.kind in followed]
    edits += [*following_headings(scope, edits)]
    if "name" in skill.frontmatter.by_key and "name" in followed and skill.name != folder:
        edits.append(setting(skill.frontmatter, "name", folder))
    if folder == bundle.folder:
        return Renaming(tuple(edits), {})
    left = dict.fromkeys(f"{use.path}:{use.line}" for use in uses if use.kind == "unsure" and "name" in followed)
    return Renaming(tuple(edits), {} if bundle.is_detached else {".": f"../{folder}"}, tuple(left))


def _words(file: File, word: str) -> Iterator[Span]:
    if word in (text := file.text or ""):
        for match in re.finditer(rf"(?<![\w-]){re.escape(word)}(?![\w-]|\.\w)", text, re.ASCII):
            yield Span(*match.span())


def _around(file: File, span: Span) -> tuple[str, str]:
    text = file.text or ""
    before, after = text[max(0, span.start - 120) : span.start], text[span.end : span.end + 120]
    return before.rpartition("\n")[2], after.partition("\n")[0]


def _is_folder(holder: Bundle, file: File, span: Span) -> bool:
    before, after = _around(file, span)
    word = re.split(r"[\s(\"'`]", before)[-1]
    way = _BEFORE_FOLDER.search(word)
    if "://" in word or not way:
        return False
    if way[0].startswith(".."):
        # From references/, ../pdf/ is a folder of this skill. In text the way may also start from the skill's folder.
        ups = word.count("..")
        is_inner = ups <= file.path.count("/") and span.of(file.text or "") in holder.folders
        return not is_inner and (ups > file.path.count("/") or (file.is_markdown and after.startswith("/")))
    between = re.split(r"[/\\]", way[0])[1]
    return not between or between in holder.ancestors[:1]


def _is_name(file: File, span: Span, is_sibling: bool) -> bool:
    """`pdf` is also a format and `agent-browser` a program, so the text must show that it means the skill."""
    if not file.is_markdown:
        return False
    before, after = _around(file, span)
    if re.match(r"\]\((?>\.\./)++" + re.escape(span.of(file.text or "")) + r"[/)]", after.lstrip("`*")):
        return True
    if after.startswith("/") or "://" in re.split(r"[\s(]", before)[-1] or before.endswith("#"):
        return False
    is_distinctive = "-" in span.of(file.text or "")
    if _COMMAND.search(before):
        return is_distinctive or (before[-2:-1] == "`" and not re.search(r"\b(?:GET|POST|PUT|DELETE)\b", before))
    if before.endswith(("/", ".", "@")):
        return False
    is_marked = bool(_HAND_OFF.search(before))
    # "Leadership skills" are a topic, where "the leadership skill" is this one.
    if _SKILL_BEFORE.search(before) or (_SKILL_AFTER.match(after) and (is_distinctive or is_marked)):
        return True
    placed = file.document.block_at(span.start)
    is_prose = span.start < file.document.body_start or bool(placed and placed.block.kind in PROSE)
    is_argument = before.count("`") % 2 and not (after.startswith("`") and re.search(r"`(?:[\w-]++:)?$", before))
    if not is_distinctive or not is_prose or is_argument:
        return False
    if not is_sibling:
        return bool(placed and placed.block.level) and not _GOES_ON.match(after)
    return (is_marked and not before.lower().endswith("the ")) or not _GOES_ON.match(after)
