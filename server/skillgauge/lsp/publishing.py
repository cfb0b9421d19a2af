"""Diagnostics and the score, as plain JSON: building lsprotocol's objects would double a keystroke's cost."""

from typing import Any

from lsprotocol import types

from skillgauge.lsp.open_skill import OpenSkill
from skillgauge.lsp.positions import Places
from skillgauge.lsp.protocol import Protocol
from skillgauge.model.findings import Finding, Severity
from skillgauge.model.snapshot import ENTRY
from skillgauge.views.escaping import visible
from skillgauge.views.summary import headline

SOURCE = "skillgauge"


def diagnostic(finding: Finding, places: Places) -> dict[str, Any]:
    message = finding.message
    return {
        "range": places.raw_range(finding.span),
        "severity": int(finding.severity),
        "code": finding.rule.code,
        "source": SOURCE,
        "message": message if message.isprintable() else visible(message),
    }


def publish(protocol: Protocol, skill: OpenSkill) -> None:
    """SKILL.md's diagnostics always, another file's when they or its version changed; then the score."""
    report = skill.report
    by_path: dict[str, list[Finding]] = {path: [] for path in (ENTRY, *skill.buffers)}
    for finding in report.findings:
        by_path.setdefault(finding.path, []).append(finding)
    current = {}
    for path, findings in by_path.items():
        places = skill.places(path) if findings else None
        found = [diagnostic(finding, places) for finding in findings] if places else []
        current[skill.uri_of(path)] = skill.version_of(path), found
    entry_uri = skill.uri_of(ENTRY)
    for uri in skill.published.keys() - current.keys():
        _send(protocol, uri, None, [])
    for uri, state in reversed(current.items()):
        if uri == entry_uri or state != skill.published.get(uri):
            _send(protocol, uri, *state)
    skill.published = current
    score = {
        "uri": entry_uri,
        "version": skill.version_of(ENTRY),
        "composite": report.composite,
        "rating": report.rating,
        "verdict": report.verdict,
        "dimensions": report.subtotals,
        "errors": report.count(Severity.ERROR),
        "warnings": report.count(Severity.WARNING),
        "headline": headline(report),
    }
    protocol.send_plain("skillgauge/score", score)


def clear(protocol: Protocol, skill: OpenSkill) -> None:
    for uri in skill.published:
        _send(protocol, uri, None, [])


def _send(protocol: Protocol, uri: str, version: int | None, diagnostics: list[dict[str, Any]]) -> None:
    versioned = {} if version is None else {"version": version}
    protocol.send_plain(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, **versioned, "diagnostics": diagnostics})
