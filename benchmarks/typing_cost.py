"""Timing a server through its stdio, as an editor meets it."""

import random
import sys
from pathlib import Path
from time import perf_counter

from tests.support.wire import SERVE, Wire, insertion, position

EMPTY = (sys.executable, str(Path(__file__).with_name("empty_server.py")))


class Editor:
    """One server with one skill open. With `diagnostics`, it is the empty server, publishing that many."""

    def __init__(self, entry, diagnostics=None):
        self.last = "skillgauge/score" if diagnostics is None else "textDocument/publishDiagnostics"
        started = perf_counter()
        self.wire = Wire(SERVE if diagnostics is None else (*EMPTY, str(diagnostics)))
        self.wire.initialize(entry.parent)
        self.to_first_answer = perf_counter() - started
        self.uri = self.wire.open(entry)
        self._wait(1)
        self.to_first_diagnostics = perf_counter() - started
        self.diagnostics = len(self.wire.diagnostics[self.uri])

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        self.wire.__exit__(*raised)

    def _wait(self, version):
        self.wire.until(lambda message: message.get("method") == self.last and message["params"]["version"] == version)

    def time(self, change):
        started = perf_counter()
        self._wait(self.wire.change(self.uri, change))
        return perf_counter() - started

    def memory(self):
        """Resident MiB, on Linux."""
        status = Path(f"/proc/{self.wire.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def deletion(start, end):
    return {"range": {"start": position(*start), "end": position(*end)}, "text": ""}


def keystrokes(text, count, *, in_description=False):
    """At random places, a word is typed and then deleted key by key, so the skill stays the real one."""
    rng, lines = random.Random(1), text.split("\n")
    closing = lines.index("---", 1)
    if in_description:
        first = next(number for number, line in enumerate(lines) if line.startswith("description:"))
        places = [first if len(lines[first]) > 30 else first + 1]
    else:
        places = [number for number in range(closing + 1, len(lines)) if lines[number].strip()]
    changes = []
    while len(changes) < count:
        line = rng.choice(places)
        column = rng.randint(20 * in_description, len(lines[line]) - in_description)
        word = "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=4)) + " "
        changes += [insertion(line, column + at, letter) for at, letter in enumerate(word)]
        changes += [deletion((line, column + at), (line, column + at + 1)) for at in reversed(range(len(word)))]
    return changes


def inserted_and_undone(line, text, times):
    return [insertion(line, 0, text), deletion((line, 0), (line + text.count("\n"), 0))] * times


def in_turns(*runs):
    """Each run is an editor and its changes. They take turns of ten, so the machine's moods fall on all alike."""
    times = [[] for _ in runs]
    for start in range(0, len(runs[0][1]), 10):
        for own, (editor, changes) in zip(times, runs, strict=True):
            own += [editor.time(change) for change in changes[start : start + 10]]
    return times
