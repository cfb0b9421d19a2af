"""Keystroke latency and the server's memory while it indexes 1,000 skills, and after. Linux only.

python -m benchmarks.library FOLDER_OF_SKILLS
"""

import shutil
import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.support.wire import EDITOR, Wire, insertion

SKILLS = 1000
KEYSTROKES = 300
PAUSE_SECONDS = 0.03


def lay_out(source, root):
    """All in one skills folder, which is the most work. Returns the entry that is nearest to 500 lines."""
    for number, entry in enumerate(islice(cycle(sorted(source.rglob("SKILL.md"))), SKILLS)):
        folder = root / ".claude/skills" / f"{entry.parent.name}-{number}"
        shutil.copytree(entry.parent, folder, symlinks=True, ignore=shutil.ignore_patterns("SKILL.md", ".git"))
        shutil.copyfile(entry, folder / "SKILL.md")
    return min(sorted(root.rglob("SKILL.md")), key=lambda entry: abs(entry.read_bytes().count(b"\n") - 500))


def mebibytes(wire):
    status = Path(f"/proc/{wire.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def keystroke(wire, uri, line):
    started = time.perf_counter()
    version = wire.change(uri, insertion(line, 10_000, "x" if wire.versions[uri] % 6 else " "))
    wire.score(lambda score: score["version"] == version)
    return (time.perf_counter() - started) * 1000


def compare(label, servers, uri, line):
    """In turns, so that both meet the same load."""
    times = [[] for _ in servers]
    for _ in range(KEYSTROKES):
        for wire, own in zip(servers, times, strict=True):
            own.append(keystroke(wire, uri, line))
            time.sleep(PAUSE_SECONDS / 2)
    cells = [
        f"{statistics.median(own):.1f} / {statistics.quantiles(own, n=20)[-1]:.1f} ms, {mebibytes(wire):.0f} MiB"
        for wire, own in zip(servers, times, strict=True)
    ]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main(source):
    with tempfile.TemporaryDirectory() as name, Wire(timeout=600) as alone, Wire(timeout=600) as indexing:
        entry = lay_out(source, Path(name))
        lines = entry.read_text().splitlines()
        body = next(at for at in range(len(lines) // 2, len(lines)) if lines[at][:1].isalpha())
        description = next(at for at, line in enumerate(lines) if line.startswith("description:"))
        alone.initialize()
        indexing.initialize(Path(name), {**EDITOR, "window": {"workDoneProgress": True}})
        started = time.perf_counter()
        for wire in (alone, indexing):
            uri = wire.open(entry)
            wire.score()
        print("| Typing (median / p95, memory) | No workspace | 1,000 skills |\n|---|---|---|")
        compare("In the body, while indexing", (alone, indexing), uri, body)
        while not (listing := indexing.request("skillgauge/skills", {}))["complete"]:
            indexing.until(lambda message: message.get("method") == "skillgauge/skillsChanged")
        seconds = time.perf_counter() - started
        compare("In the body, afterwards", (alone, indexing), uri, body)
        compare("In the description, afterwards", (alone, indexing), uri, description)
        started = time.perf_counter()
        indexing.request("skillgauge/skills", {})
        listed = (time.perf_counter() - started) * 1000
        print(f"\n{len(listing['skills']):,} skills were indexed in {seconds:.0f} s, and listed in {listed:.0f} ms.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
