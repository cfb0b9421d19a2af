"""The handlers. Each module here has a `register(server)`.

The tables say which methods each handles, with their options, so that `initialize` is answered before any is imported.
"""

from lsprotocol import types

_KINDS = types.CodeActionKind
_EVERY_FILE = types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")

# Imported right after that answer.
CORE: dict[str, dict[str, object]] = {
    "lab": dict.fromkeys((types.WINDOW_WORK_DONE_PROGRESS_CANCEL, "skillgauge/review", "skillgauge/optimize")),
    "library": dict.fromkeys(
        ("skillgauge/skills", types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, types.WORKSPACE_SYMBOL)
    ),
    "lifecycle": dict.fromkeys(
        (
            *(types.INITIALIZED, types.WORKSPACE_DID_CHANGE_CONFIGURATION),
            *(types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE),
        )
    ),
    "watching": dict.fromkeys((types.WORKSPACE_DID_CHANGE_WATCHED_FILES, types.TEXT_DOCUMENT_DID_SAVE)),
}
# Imported at the first request for any of them, so that the first diagnostics do not wait for them.
ON_REQUEST: dict[str, dict[str, object]] = {
    "code_actions": {
        types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(
            code_action_kinds=[_KINDS.QuickFix, _KINDS.SourceFixAll, _KINDS.RefactorExtract], resolve_provider=True
        )
    },
    "completion": {types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=[*"/(#$-"])},
    "extract": {types.CODE_ACTION_RESOLVE: None},
    "hover": {types.TEXT_DOCUMENT_HOVER: None},
    "navigation": dict.fromkeys(
        (types.TEXT_DOCUMENT_DEFINITION, types.TEXT_DOCUMENT_DOCUMENT_LINK, types.TEXT_DOCUMENT_REFERENCES)
    ),
    "outline": dict.fromkeys(
        (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.TEXT_DOCUMENT_INLAY_HINT, types.TEXT_DOCUMENT_CODE_LENS)
    ),
    "rename": {
        types.TEXT_DOCUMENT_PREPARE_RENAME: None,
        types.TEXT_DOCUMENT_RENAME: None,
        types.WORKSPACE_WILL_RENAME_FILES: types.FileOperationRegistrationOptions([_EVERY_FILE]),
    },
    "report": dict.fromkeys(("skillgauge/report", "skillgauge/newSkill")),
}
