import os

import pytest

from tests.support.skills import write_skill


@pytest.fixture(autouse=True)
def _no_model_of_the_users(monkeypatch):
    for name in list(os.environ):
        if name.startswith("SKILLGAUGE_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def skill(tmp_path):
    return write_skill(tmp_path)
