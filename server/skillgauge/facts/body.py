"""The body as a whole: its language, and the first sentences that give each signal."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from skillgauge.facts.language import language_of
from skillgauge.facts.sentences import Sentence, sentences
from skillgauge.facts.skill import Skill
from skillgauge.model.lexicon import Lexicon, folded, words_of
from skillgauge.syntax.blocks import Chunk
from skillgauge.syntax.document import Column
from skillgauge.syntax.inline import inlines
from skillgauge.syntax.memo import derived
from skillgauge.syntax.text import composed


def _signals(chunk: Chunk, lexicon: Lexicon) -> frozenset[str]:
    return frozenset().union(*[sentence.signals for sentence in sentences(chunk, lexicon)])


def signals(skill: Skill) -> Column[frozenset[str]]:
    return skill.document.column(_signals, skill.rubric.lexicon)


def _chunks_with(column: Column[frozenset[str]], signal: str) -> list[int]:
    if (numbers := column.cache.get(signal)) is None:
        numbers = column.cache[signal] = [number for number in column.filled if signal in column.values[number]]
    return numbers


def with_signal(skill: Skill, signal: str) -> Iterator[tuple[int, Sentence]]:
    """The distinct sentences that give the signal, each after its offset in the document."""
    document, seen = skill.document, set()
    for number in _chunks_with(signals(skill), signal):
        for sentence in sentences(document.chunks[number], skill.rubric.lexicon):
            if signal in sentence.signals and sentence.key not in seen:
                seen.add(sentence.key)
                yield document.starts[number] + sentence.span.start, sentence


def first(skill: Skill, signal: str, most: int = 1) -> list[int]:
    """The offsets of the first few distinct sentences that give the signal."""
    return [offset for offset, _ in islice(with_signal(skill, signal), most)]


def _language(chunk: Chunk, lexicon: Lexicon) -> str:
    lower = folded(composed(" ".join([inline.prose for inline in inlines(chunk).values()])))
    return language_of(lower, words_of(lower), lexicon) if len(lower) > 12 else ""


@derived
def _commonest(column: Column[str]) -> str:
    counts = Counter(filter(None, column.values))
    return counts.most_common(1)[0][0] if counts else "en"


def body_language(skill: Skill) -> str:
    return _commonest(skill.document.column(_language, skill.rubric.lexicon))


@derived
def _all_found(column: Column[list[str]]) -> frozenset[str]:
    return frozenset().union(*[column.values[number] for number in column.filled])


class NameSearch:
    """Looks for lower-case names anywhere in a body. Each instance keeps a column of its own."""

    def _in_chunk(self, chunk: Chunk, names: tuple[str, ...]) -> list[str]:
        lower = composed(chunk.text).lower()
        return [name for name in names if name in lower]

    def found(self, skill: Skill, names: tuple[str, ...]) -> frozenset[str]:
        return _all_found(skill.document.column(self._in_chunk, names)) if names else frozenset()
