"""Fixes as the protocol's workspace edits."""

from collections.abc import Iterable

from lsprotocol import types

from skillgauge.lsp.open_skill import OpenSkill
from skillgauge.model.findings import Edit, Fix, NewFile
from skillgauge.model.snapshot import ENTRY
from skillgauge.syntax.text import newline_of

_START = types.Position(0, 0)
DocumentChange = types.TextDocumentEdit | types.CreateFile | types.RenameFile | types.DeleteFile


def supports(capabilities: types.ClientCapabilities, operation: types.ResourceOperationKind) -> bool:
    edit = capabilities.workspace and capabilities.workspace.workspace_edit
    return bool(edit and operation in (edit.resource_operations or ()))


def newline_in(skill: OpenSkill, path: str) -> str:
    """An editor gives a closed file's new lines its own endings."""
    buffer = skill.buffers.get(path)
    return newline_of(buffer.raw) if buffer else "\n"


def text_edits(skill: OpenSkill, edits: Iterable[Edit]) -> dict[str, list[types.TextEdit]]:
    """By path within the skill."""
    by_path: dict[str, list[Edit]] = {}
    for edit in edits:
        by_path.setdefault(edit.path, []).append(edit)
    converted = {}
    for path, own in by_path.items():
        places, newline = skill.places(path), newline_in(skill, path)
        converted[path] = [types.TextEdit(places.range(edit.span), edit.text.replace("\n", newline)) for edit in own]
    return converted


def document_edit(uri: str, version: int | None, edits: list[types.TextEdit]) -> types.TextDocumentEdit:
    return types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version), edits)


def creations(skill: OpenSkill, new_files: Iterable[NewFile]) -> list[DocumentChange]:
    steps: list[DocumentChange] = []
    for new in new_files:
        uri, text = skill.uri_of(new.path), new.text.replace("\n", newline_in(skill, ENTRY))
        steps += (types.CreateFile(uri), document_edit(uri, None, [types.TextEdit(types.Range(_START, _START), text)]))
    return steps


def workspace_edit(skill: OpenSkill, fix: Fix, capabilities: types.ClientCapabilities) -> types.WorkspaceEdit | None:
    """None when the client cannot carry the fix out."""
    edits = text_edits(skill, fix.edits)
    if fix.drops_bom:
        buffer = skill.buffers.get(ENTRY)
        if not buffer or not buffer.bom:
            return None  # the editor keeps it out of the buffer, and adds it on saving
        edits.setdefault(ENTRY, []).append(types.TextEdit(types.Range(_START, skill.places(ENTRY).position(0)), ""))
    # Neovim applies documentChanges without saying so; that it can create files shows it.
    if not supports(capabilities, types.ResourceOperationKind.Create):
        changes = {skill.uri_of(path): own for path, own in edits.items()}
        return None if fix.new_files else types.WorkspaceEdit(changes=changes)
    steps = creations(skill, fix.new_files)
    steps += (document_edit(skill.uri_of(path), skill.version_of(path), own) for path, own in edits.items())
    return types.WorkspaceEdit(document_changes=steps)
