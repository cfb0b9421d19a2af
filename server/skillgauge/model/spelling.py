"""The word that a misspelt one most likely meant."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

_EFFORT = 600  # characters; a long word is compared in full with fewer choices


@lru_cache(maxsize=4096)
def _letters(word: str) -> int:
    """A bit for each character, and for each repeat of it."""
    counts = Counter([ord(letter) % 128 for letter in word[:1000]])
    return sum(1 << (letter + 128 * repeat) for letter, count in counts.items() for repeat in range(count))


def nearest(word: str, choices: Collection[str], cutoff: float = 0.6) -> str | None:
    """By difflib's ratio, which is slow. Shared letters bound it from above, so few choices need it."""
    from difflib import SequenceMatcher  # only needed after a mistake

    own = _letters(word)
    bounds = [(2 * (own & _letters(each)).bit_count() / (len(word) + len(each) or 1), each) for each in choices]
    likely = sorted([bound for bound in bounds if bound[0] >= cutoff], reverse=True)
    best, matcher = (cutoff, ""), SequenceMatcher(b=word)
    for bound, choice in likely[: max(2, _EFFORT // (len(word) + 1))]:
        if (bound, choice) <= best:
            break
        matcher.set_seq1(choice)
        best = max(best, (matcher.ratio(), choice))
    return best[1] or None
