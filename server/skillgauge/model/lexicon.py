"""Finding the rubric's literal phrases in a sentence, at a cost that does not grow with the lists."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from skillgauge.syntax.text import Span

GAP = "…"
_WORD = re.compile(r"[a-z0-9\xdf-\xf6\xf8-\u024f\u1e00-\u1eff]++(?:(?:'|\.(?=g\b))[a-z]++)?|[:\ue000]")
_WORD_GAP = r"(?: \S++){0,6}? "


def folded(text: str) -> str:
    """Lower case at the same length, so that offsets carry over."""
    lower = text.lower()
    if len(lower) != len(text):
        lower = text.replace("İ", "i").lower()
    return lower if lower.isascii() else lower.replace("’", "'")


def words_of(lower: str) -> list[str]:
    """The words in Latin script. A colon and each masked character of code count as words."""
    return _WORD.findall(lower)


def _is_spaced(phrase: str) -> bool:
    return bool(_WORD.match(phrase))


class Lexicon:
    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        self.lists = {name: frozenset(map(folded, phrases)) for name, phrases in lists.items()}
        self._finders: dict[str, re.Pattern[str]] = {}

    @cached_property
    def _index(self) -> tuple[dict[str, frozenset[str]], dict[str, list[tuple[str, str, str]]]]:
        """Single words with their lists; and longer phrases, split at the gap, under one word or character each."""
        single: dict[str, set[str]] = defaultdict(set)
        longer: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for name, phrases in self.lists.items():
            for phrase in phrases:
                before, _, after = phrase.partition(GAP)
                if not _is_spaced(phrase):
                    longer[phrase[0]].append((name, before, after))
                elif len(words := words_of(phrase)) == 1:
                    single[words[0]].add(name)
                else:
                    parts = [f" {' '.join(words_of(part))} " if part else "" for part in (before, after)]
                    longer[max(words, key=len)].append((name, *parts))  # type: ignore[arg-type]
        return {word: frozenset(names) for word, names in single.items()}, dict(longer)

    def tags(self, lower: str, words: list[str]) -> set[str]:
        """The names of the lists that have a phrase in the sentence."""
        single, longer = self._index
        distinct = set(words)
        found: set[str] = set().union(*[single[word] for word in distinct & single.keys()])
        spaced = f" {' '.join(words)} "
        for word in distinct & longer.keys():
            for name, before, after in longer[word]:
                if before in spaced and (not after or _follows(spaced, before, after, 45)):
                    found.add(name)
        if not lower.isascii():
            for character in set(lower) & longer.keys() - distinct:
                for name, before, after in longer[character]:
                    if before in lower and (not after or _follows(lower, before, after, 60)):
                        found.add(name)
        return found

    def has(self, name: str, text: str) -> bool:
        lower = folded(text)
        return name in self.tags(lower, words_of(lower))

    def find(self, name: str, text: str) -> list[Span]:
        """Where the phrases of one list lie. Slower than `tags`, so for short texts."""
        if name not in self._finders:
            phrases = sorted(self.lists[name], key=lambda phrase: (GAP in phrase, -len(phrase), phrase))
            spaced = "|".join(_spaced_pattern(phrase) for phrase in phrases if _is_spaced(phrase))
            others = [
                ".{0,60}?".join(map(re.escape, phrase.split(GAP))) for phrase in phrases if not _is_spaced(phrase)
            ]
            self._finders[name] = re.compile("|".join([rf"(?<![a-z0-9])(?:{spaced or '(?!)'})", *others]))
        return [Span(*match.span()) for match in self._finders[name].finditer(folded(text))]


def _spaced_pattern(phrase: str) -> str:
    parts = ["[^a-z0-9]{1,4}".join(map(re.escape, part.split())) for part in phrase.split(GAP)]
    return _WORD_GAP.join(parts) + ("(?![a-z0-9])" if phrase[-1].isalnum() else "")


def _follows(text: str, before: str, after: str, within: int) -> bool:
    at = text.find(before)
    while at >= 0:
        end = at + len(before) - before.endswith(" ")
        if text.find(after, end, end + within + len(after)) >= 0:
            return True
        at = text.find(before, at + 1)
    return False
