"""Quick fixes, each titled with what it gains, and fix all."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from skillgauge.editing.fixing import fix_all, gain, net_edits
from skillgauge.editing.suppressing import suppressions_of
from skillgauge.lsp.open_skill import OpenSkill
from skillgauge.lsp.publishing import SOURCE
from skillgauge.lsp.server import Server
from skillgauge.lsp.workspace_edits import workspace_edit
from skillgauge.model.findings import Finding, Fix, Safety
from skillgauge.syntax.text import Span
from skillgauge.views.escaping import visible

QUICK_FIX = types.CodeActionKind.QuickFix
FIX_ALL = types.CodeActionKind.SourceFixAll
_MOST_FINDINGS = 12  # in a selection; each fix costs an audit


def _is_asked_for(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(
        kind == asked or kind.startswith(f"{asked}.") or asked == f"{kind}.{SOURCE}" for asked in only
    )


def _action(
    server: Server, skill: OpenSkill, fix: Fix, kind: str, *, is_scored: bool = True
) -> Iterator[types.CodeAction]:
    if edit := workspace_edit(skill, fix, server.client_capabilities):
        points = gain(skill.report, skill.config, fix) if is_scored else 0
        title = visible(fix.title) + (f" ({points:+.1f})" if points else "")
        yield types.CodeAction(title, kind, edit=edit, is_preferred=fix.safety is Safety.SAFE or None)


def _quick_fixes(server: Server, skill: OpenSkill, path: str, findings: list[Finding]) -> Iterator[types.CodeAction]:
    places = skill.places(path)
    offered = [(finding, fix, True) for finding in findings for fix in finding.fixes()]
    offered += [
        (finding, fix, False) for finding in findings for fix in suppressions_of(skill.report, skill.config, finding)
    ]
    seen = set()
    for finding, fix, is_scored in offered:
        if fix not in seen:
            seen.add(fix)
            for action in _action(server, skill, fix, QUICK_FIX, is_scored=is_scored):
                severity = types.DiagnosticSeverity(finding.severity)
                action.diagnostics = [
                    types.Diagnostic(
                        places.range(finding.span), visible(finding.message), severity, finding.rule.code, source=SOURCE
                    )
                ]
                yield action


def _findings_at(skill: OpenSkill, path: str, span: Span) -> list[Finding]:
    """Those under the cursor; with none there, those on its line."""
    file = skill.report.snapshot.file(path)
    own = [finding for finding in skill.report.findings if finding.path == path]
    lines = (
        Span(file.lines.span(file.lines.line(span.start)).start, file.lines.span(file.lines.line(span.end)).end)
        if file
        else span
    )
    for start, end in (span, lines):
        if touched := [finding for finding in own if finding.span.start <= end and start <= finding.span.end]:
            return sorted(touched, key=lambda finding: finding.severity)[:_MOST_FINDINGS]
    return []


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (home := server.session.locate(params.text_document.uri)):
            return []
        skill, path = home
        only = params.context.only
        actions: list[types.CodeAction] = []
        span = skill.places(path).span(params.range)
        findings = _findings_at(skill, path, span)
        if _is_asked_for(QUICK_FIX.value, only):
            actions += _quick_fixes(server, skill, path, findings)
        for kind, source in server.session.actions.items():
            if _is_asked_for(kind, only):
                actions += source(skill, path, span)
        # Editors ask on every move of the cursor, and show fix all only when the user asks.
        is_idle = not only and params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if _is_asked_for(FIX_ALL.value, only) and not is_idle:
            fixed = fix_all(skill.report, skill.config)
            if edits := net_edits(skill.report.snapshot, fixed.report.snapshot):
                actions += _action(server, skill, Fix("Apply all safe fixes", Safety.UNSAFE, edits), FIX_ALL)
        return actions
