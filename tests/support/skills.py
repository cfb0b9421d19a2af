"""Tiny skills for tests, in memory or on disk."""

from dataclasses import replace

from skillgauge.audit.run import audit
from skillgauge.model.snapshot import ENTRY, Bundle, Snapshot
from skillgauge.project.built_in import default_config
from skillgauge.project.folder import file_of

NAME = "release-notes"
DESCRIPTION = "Drafts release notes from merged changes. Use when the user asks for a changelog. Not for commits."
STEPS = """# Release notes

1. List the changes merged since the last tag.
2. Group them into features, fixes and breaking changes.
3. Write one plain sentence for each change.
"""


def skill_text(body="", *, description=DESCRIPTION, name=NAME, keys="", steps=STEPS):
    """A clean skill, with more body and more frontmatter lines."""
    keys = f"{keys}\n" if keys else ""
    return f"---\nname: {name}\ndescription: {description}\n{keys}---\n\n{steps}" + (f"\n{body}\n" if body else "")


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def snapshot_of(text, files=None, *, folder=NAME, ancestors=()):
    bundled = {
        path: file_of(path, _bytes(content), _bytes(content)[:2] == b"#!") for path, content in (files or {}).items()
    }
    return Snapshot(file_of(ENTRY, _bytes(text)), Bundle(folder, bundled, ancestors=ancestors))


def config_of(*hosts, **changes):
    return replace(default_config(), hosts=hosts, **changes)


def report_of(text, files=None, *, host=None, **place):
    report = audit(snapshot_of(text, files, **place), config_of(*filter(None, [host])))
    assert "audit-incomplete" not in [finding.rule.code for finding in report.findings]
    return report


def flagged(report, code=None):
    """The code, severity and flagged text of each finding of the rule; with no rule, of each error and warning."""
    return [
        (finding.rule.code, finding.severity.label, finding.span.of(report.snapshot.file(finding.path).text or ""))
        for finding in report.findings
        if (finding.rule.code == code if code else finding.is_loud)
    ]


def write_skill(root, text=None, files=None, *, folder=NAME):
    """Returns the skill's folder."""
    for path, content in {ENTRY: skill_text() if text is None else text, **(files or {})}.items():
        file = root / folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_bytes(content))
        if _bytes(content).startswith(b"#!"):
            file.chmod(0o755)
    return root / folder
