"""The existing file that a dead path most likely meant."""

from collections.abc import Callable
from functools import lru_cache
from posixpath import basename, dirname, splitext

from skillgauge.model.snapshot import Bundle
from skillgauge.model.tables import nearest
from skillgauge.syntax.memo import derived

_MOST_COMPARED = 300


@derived
def _finder(bundle: Bundle) -> Callable[[str], str | None]:
    paths = sorted(bundle.files)

    @lru_cache(maxsize=256)
    def find(path: str) -> str | None:
        name = basename(path).lower()
        stem = splitext(name)[0]
        for alike in (
            [other for other in paths if basename(other).lower() == name],
            [
                other
                for other in paths
                if splitext(basename(other))[0].lower() == stem and dirname(other) == dirname(path)
            ],
        ):
            if alike:
                return nearest(path, alike[:_MOST_COMPARED], 0)
        siblings = {splitext(basename(other))[0].lower(): other for other in paths if dirname(other) == dirname(path)}
        match = nearest(stem, list(siblings)[:_MOST_COMPARED], 0.75)
        return siblings[match] if match else nearest(path, paths[:_MOST_COMPARED], 0.92)

    return find


def near_match(bundle: Bundle, path: str) -> str | None:
    return _finder(bundle)(path) if len(path) < 200 else None
