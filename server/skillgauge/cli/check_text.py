"""Findings for a person at a terminal."""

from collections import Counter
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from skillgauge.cli.checked import Checked, Row
from skillgauge.cli.terminal import Paint, verdict_style
from skillgauge.model.findings import counted
from skillgauge.views.escaping import visible

_STYLES = {"error": "red", "warning": "yellow", "info": "blue", "hint": "dim"}
_QUIET_SHOWN = 3  # of one rule in one skill


def _width(text: str) -> int:
    return sum(0 if combining(character) else 1 + (east_asian_width(character) in "WF") for character in visible(text))


def _finding(row: Row, paint: Paint) -> Iterator[str]:
    style = _STYLES[row.severity]
    label = paint(f"{'critical' if row.critical else row.severity}[{row.code}]", style)
    yield f"{paint(f'{row.path}:{row.line}:{row.column}:', 'bold')} {label} {visible(row.message)}"
    if row.excerpt and row.severity in ("error", "warning") and "".join(row.excerpt).strip():
        gutter = " " * len(str(row.line))
        yield f"  {paint(f'{row.line} │', 'dim')} {visible(''.join(row.excerpt))}"
        marks = " " * _width(row.excerpt.before) + paint("^" * max(1, _width(row.excerpt.flagged)), style)
        yield f"  {paint(f'{gutter} │', 'dim')} {marks}"


def skill_lines(skill: Checked, paint: Paint) -> Iterator[str]:
    shown: Counter[str] = Counter()
    for row in skill.findings:
        shown[row.code] += row.severity not in ("error", "warning")
        if row.severity in ("error", "warning") or shown[row.code] <= _QUIET_SHOWN:
            yield from _finding(row, paint)
    for code, count in shown.items():
        if count > _QUIET_SHOWN:
            yield paint(f"… and {count - _QUIET_SHOWN} more of {code}", "dim")
    yield from (paint(note, "dim") for note in skill.notes)
    lead = f"{skill.headline} · " if skill.headline else ""
    score = paint(f"{lead}{skill.score} {skill.rating} {skill.verdict}", verdict_style(skill.verdict, bool(lead)))
    yield f"{paint(skill.path, 'bold')}: {score}" + ("\n" if skill.findings else "")


def summary(skills: list[Checked], baselined: int) -> str:
    rows = [row for skill in skills for row in skill.findings]
    severities, fixes = Counter(row.severity for row in rows), Counter(row.fix for row in rows)
    counts = [counted(severities["error"], "error"), counted(severities["warning"], "warning")]
    counts.append(counted(severities["info"] + severities["hint"], "suggestion"))
    parts = [f"{counted(len(skills), 'skill')}: {', '.join(counts)}."]
    if fixed := sum(skill.fixed for skill in skills):
        parts.append(f"{counted(fixed, 'fix', 'fixes')} applied.")
    if baselined:
        parts.append(f"{baselined:,} more in the baseline.")
    if fixes["safe"]:
        parts.append(f"{fixes['safe']:,} can be fixed with --fix.")
    if fixes["unsafe"]:
        parts.append(f"{fixes['unsafe']:,} can be fixed with --fix --unsafe-fixes.")
    return " ".join(parts)


def diff_lines(diff: str, paint: Paint, is_terminal: bool) -> Iterator[str]:
    """Exact when it is piped, so that it applies as a patch."""
    for line in diff.split("\n")[:-1]:
        style = {"+": "green", "-": "red", "@": "cyan"}.get(line[:1])
        yield line if not is_terminal else paint(line, style) if style else visible(line)
