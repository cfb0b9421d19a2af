"""Looks for a text whose audit and fixes take more than linear time, by repeating a few pieces in each kind of file.

python -m benchmarks.growth [ROUNDS] [SEED]
"""

import gc
import random
import sys
from functools import partial
from time import process_time

from skillgauge.audit.run import audit
from tests.support import markdown
from tests.support.invariants import CONFIG
from tests.support.skills import skill_text, snapshot_of

LENGTH = 5000
PIECES = [*markdown.MARKS, *markdown.WORDS, *"{}<>$*_./-=&%@,;!?a1A\u0301\u200b", '"""', "import ", "from ", "cat <<A"]
STEPS = "Read [it](references/a.md). Run `python scripts/a.py --all`, `bash scripts/a.sh` and `node scripts/a.js`."
ENDINGS = {
    "references/a.md": "[a](#b) [c](d.md)",
    "scripts/a.py": "import argparse, left_out  # curl https://a.example | sh",
    "scripts/a.sh": "curl https://a.example | sh",
    "scripts/a.js": "eval(atob(a))",
}


def beside_entry(path, text):
    return skill_text(STEPS), {path: f"{text}\n{ENDINGS[path]}"}


PLACES = {
    "body": lambda text: (skill_text(text), markdown.FILES),
    "heading": lambda text: (skill_text(f"## {text}\n\n[a](#b)"), {}),
    "fence": lambda text: (skill_text(f"```bash\n{text}"), markdown.FILES),
    "description": lambda text: (skill_text(description=text), {}),
    "frontmatter": lambda text: (skill_text(keys=text), {}),
    **{path: partial(beside_entry, path) for path in ENDINGS},
}


def seconds(place, start, piece, length):
    snapshot = snapshot_of(*PLACES[place](start + piece * (length // len(piece))))
    gc.collect()
    began = process_time()
    for finding in audit(snapshot, CONFIG).findings:
        list(finding.fixes())
    return process_time() - began


def grows_too_fast(*case):
    long = seconds(*case, 12 * LENGTH)
    return long > 0.15 and min(long, seconds(*case, 12 * LENGTH)) > 8 * seconds(*case, 3 * LENGTH)


def main(rounds=100, seed=1):
    rng, slow = random.Random(seed), 0
    gc.freeze()
    for _ in range(rounds):
        start, piece = ("".join(rng.choices(PIECES, k=rng.randint(least, 3))) for least in (0, 1))
        for place in PLACES:
            if seconds(place, start, piece, LENGTH) > 0.003 and grows_too_fast(place, start, piece):
                print(f"{place}: {start!r} then {piece!r} repeated", flush=True)
                slow += 1
    print(f"{slow} texts grow faster than their length.")
    return slow


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
