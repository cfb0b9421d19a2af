"""`make test-model`: the commands against a real llama.cpp server. So small a model proves only the protocol."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import pytest

from tests.lab.scripted import ITEMS, QUALITIES
from tests.support.skills import skill_text, write_skill

KEY = "key-for-this-test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    command = [os.environ["LLAMA_SERVER"], "--model", os.environ["SMALL_MODEL"], "--api-key", KEY]
    command += (
        f"--host 127.0.0.1 --port {port} --ctx-size 8192 --threads 1 --parallel 1 --seed 1 --no-webui --offline".split()
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with log.open("wb") as stream, subprocess.Popen(command, stdout=stream, stderr=stream) as process:
        try:
            deadline = time.monotonic() + 180
            while True:
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


@pytest.fixture
def model(server, monkeypatch):
    monkeypatch.setenv("SKILLGAUGE_API_KEY", KEY)
    return "--endpoint", server, "--model", "smollm2", "--timeout", 1800, "--format", "json"


def test_a_wrong_key(cli, skill, model, monkeypatch):
    monkeypatch.setenv("SKILLGAUGE_API_KEY", "another-key")
    ran = cli("review", skill, *model)
    assert ran.code == 2 and "refused the key" in ran.err


def test_too_long_a_prompt(cli, tmp_path, model):
    ran = cli("review", write_skill(tmp_path, skill_text("Sort the list again.\n" * 2500)), *model)
    assert ran.code == 2 and "prompt is too long" in ran.err


def test_review(cli, skill, model):
    ran = cli("review", skill, *model)
    assert ran.code == 0, ran.err
    record = json.loads(ran.out)
    assert list(record["dimensions"]) == ITEMS
    assert [each["id"] for each in record["qualities"]["dimensions"]] == list(QUALITIES)
    assert json.loads(cli("score", skill, "--format", "json").out)["review"] == {"stale": False, **record}


def test_eval(cli, tmp_path, model):
    tasks = [
        {"id": 1, "prompt": "In one word, what colour is grass?", "assertions": [{"type": "regex", "value": r"\w"}]},
        {"id": 2, "prompt": "In one word, what colour is snow?", "assertions": ["It names a colour"]},
    ]
    triggers = {
        "should_trigger": ["Write a changelog.", "Draft release notes.", "What ships in 2.0?"],
        "should_not_trigger": ["Bake a cake.", "Fix this bug.", "Book a flight."],
    }
    skill = write_skill(tmp_path, files={"evals/evals.json": json.dumps({"evals": tasks, "trigger_tests": triggers})})
    ran = cli("eval", skill, *model, "--samples", 1)
    assert ran.code == 0, ran.err
    benchmark = json.loads(ran.out)
    assert [run["error"] for run in benchmark["runs"]] == [None] * 4
    assert not benchmark["skillgauge"]["measurement"]["tokens_estimated"]
    assert "of 3 votes" in benchmark["runs"][2]["expectations"][0]["evidence"]
    report = json.loads(cli("score", skill, "--format", "json").out)
    assert report["behavioral_eval"]
    assert [row["errors"] for key in triggers for row in report["trigger_tests"][key]] == [[]] * 6


def test_optimize(cli, skill, tmp_path, model):
    ran = cli("optimize", skill, *model, "--epochs", 1, "--edit-budget", 1, "--out", "out")
    assert ran.code == 0, ran.err
    result = json.loads(ran.out)
    assert len(result["history"]) == 2 and result["after"] >= result["before"]
    assert set(json.loads((tmp_path / "out/edits_epoch1.json").read_text())) == {"reflection", "edits"}
    assert (skill / "SKILL.md").read_text() == skill_text()
