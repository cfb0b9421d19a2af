"""Which findings are shown, and how loudly. This comes after scoring, so it never changes the score."""

from collections.abc import Iterable

from skillgauge.facts.skill import Skill
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding
from skillgauge.model.snapshot import Bundle, File
from skillgauge.rules.suppressions import Suppression, suppressions, unused
from skillgauge.syntax.memo import derived


@derived
def _files_with_comments(bundle: Bundle) -> list[File]:
    return [file for file in bundle.own_files if (file.is_markdown or file.is_code) and suppressions(file)]


def triage(skill: Skill, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The findings to show, and those hidden by a comment or the configuration."""
    hidden: list[Finding] = []
    if skill.config.suppressions:
        for file in (skill.snapshot.entry, *_files_with_comments(skill.bundle)):
            if comments := suppressions(file):
                findings = _apply(file, comments, findings, hidden)
    return configured(skill.config, findings, hidden), hidden


def _apply(file: File, comments: list[Suppression], findings: list[Finding], hidden: list[Finding]) -> list[Finding]:
    hides: list[set[str]] = [set() for _ in comments]
    cannot_hide: list[set[str]] = [set() for _ in comments]
    left: list[Finding] = []
    for finding in findings:
        covering = [at for at, each in enumerate(comments) if each.covers(finding)] if finding.path == file.path else []
        for at in covering:
            (cannot_hide if finding.critical else hides)[at].add(finding.rule.code)
        (hidden if covering and not finding.critical else left).append(finding)
    for comment, codes, critical in zip(comments, hides, cannot_hide, strict=True):
        left += unused(file, comment, codes, critical)
    return left


def configured(config: Config, findings: Iterable[Finding], hidden: list[Finding]) -> list[Finding]:
    """With the configuration's severities and ignores, neither of which touches a critical finding."""
    shown = []
    for finding in findings:
        severity = config.severities.get(finding.rule.code, finding.severity)
        if finding.critical:
            shown.append(finding)
        elif severity is None or config.ignores(finding.path, finding.rule.code):
            hidden.append(finding)
        else:
            shown.append(finding if severity is finding.severity else finding._replace(severity=severity))
    return shown
