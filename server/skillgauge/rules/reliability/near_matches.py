"""The existing file that a dead path most likely meant."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from posixpath import basename, dirname, splitext

from skillgauge.model.snapshot import Bundle
from skillgauge.model.spelling import nearest
from skillgauge.syntax.memo import derived

_MOST_COMPARED = 300


@derived
def _finder(bundle: Bundle) -> Callable[[str], str | None]:
    paths = sorted(bundle.files)
    by_name: dict[str, list[str]] = defaultdict(list)
    by_stem: dict[str, dict[str, list[str]]] = defaultdict(dict)  # in each folder
    for path in paths:
        by_name[basename(path).lower()].append(path)
        by_stem[dirname(path)].setdefault(splitext(basename(path))[0].lower(), []).append(path)

    @lru_cache(maxsize=256)
    def find(path: str) -> str | None:
        name, siblings = basename(path).lower(), by_stem.get(dirname(path), {})
        stem = splitext(name)[0]
        if alike := by_name.get(name) or siblings.get(stem):
            return nearest(path, alike[:_MOST_COMPARED], 0)
        match = nearest(stem, list(islice(siblings, _MOST_COMPARED)), 0.75)
        return siblings[match][-1] if match else nearest(path, paths[:_MOST_COMPARED], 0.92)

    return find


def near_match(bundle: Bundle, path: str) -> str | None:
    return _finder(bundle)(path) if len(path) < 200 else None
