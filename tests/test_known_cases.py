"""Small inputs with a known right result. Most retell a public bug report, which each one names."""

import json
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parent / "known_cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_known_case(case, tmp_path, cli):
    for name, text in case["files"].items():
        path = tmp_path / "case" / case["folder"] / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        path.chmod(0o755 if text.startswith("#!") else 0o644)
    host = [] if case["host"] == "any" else ["--host", case["host"]]
    skills = json.loads(cli("check", "--isolated", "--format", "json", *host, "case").out)["skills"]
    loud = [each for skill in skills for each in skill["findings"] if each["severity"] in ("error", "warning")]
    if case["expect"] == "clean":
        assert loud == []
    if case["expect"] in ("fails", "critical"):
        assert skills[0]["verdict"] == "Fail"
    if case["expect"] in ("flag", "critical"):
        path = f"case/{case['folder']}/{case['file']}"
        there = [each for each in loud if each["path"] == path and each["line"] <= case["line"] <= each["end_line"]]
        assert there
        assert any(each["critical"] for each in there) == (case["expect"] == "critical")
