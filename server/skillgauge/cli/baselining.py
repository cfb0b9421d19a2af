"""Leaving out of a check what its baseline holds, and writing that baseline."""

from collections import Counter, defaultdict
from pathlib import Path

from skillgauge.cli.checked import Checked, Row
from skillgauge.cli.terminal import UsageError, complain
from skillgauge.model.findings import counted
from skillgauge.project.baseline import DEFAULT_NAME, Known, known_as, read_baseline, write_baseline
from skillgauge.project.workspace import absolute, shown_path
from skillgauge.project.writing import WriteError


def _known(baseline: Path, row: Row) -> Known:
    return known_as(baseline, absolute(row.path), row.code, row.fingerprint)


def update(skills: list[Checked], named: Path | None) -> list[Checked]:
    """Record the skills' findings, keeping what the baseline holds for other skills that still exist."""
    skills = [skill._replace(baseline=named or skill.baseline or absolute(DEFAULT_NAME)) for skill in skills]
    by_baseline: dict[Path | None, list[Checked]] = defaultdict(list)
    for skill in skills:
        by_baseline[skill.baseline].append(skill)
    for path, own in by_baseline.items():
        assert path
        folders = {absolute(skill.path) for skill in own}
        old = read_baseline(path).elements() if path.exists() else iter(())
        kept = [
            each
            for each in old
            if (file := absolute(path.parent / each.path)).exists() and folders.isdisjoint(file.parents)
        ]
        new = [_known(path, row) for skill in own for row in skill.findings if not row.critical]
        try:
            write_baseline(path, kept + new)
        except WriteError as error:
            raise UsageError(str(error)) from None
        complain(f"{shown_path(path)} holds {counted(len(kept + new), 'finding')}.")
    return skills


def without_known(skills: list[Checked], named: Path | None) -> tuple[list[Checked], int]:
    """The skills with only their new findings, and how many were known. A critical finding is always new."""
    baselines: dict[Path, Counter[Known]] = {}
    remaining, known_count = [], 0
    for skill in skills:
        if path := named or skill.baseline:
            if path not in baselines:
                baselines[path] = read_baseline(path)
            new = []
            for row in skill.findings:
                known = _known(path, row)
                if row.critical or baselines[path][known] <= 0:
                    new.append(row)
                baselines[path][known] -= 1
            known_count += len(skill.findings) - len(new)
            skill = skill._replace(findings=new)
        remaining.append(skill)
    return remaining, known_count
