"""Which of many literal strings a text holds, in one pass over it."""

import re
from collections import defaultdict
from collections.abc import Iterable

# The usual characters of English Markdown and code, commonest first. The order affects only the speed.
_USUAL = ' etsaoirnc\nl-dpumgh`f.|y":*b,v/wk_#)(x'
_STRIDE = 40


def _rarity(character: str) -> int:
    return _USUAL.find(character) % (len(_USUAL) + 1)


class Literals:
    """`re` skips quickly to one of a few characters, so each literal is looked for from its rarest."""

    def __init__(self, literals: Iterable[str]) -> None:
        self._literals = tuple(literals)
        self._longest = max(map(len, self._literals), default=0)
        rests = defaultdict(list)
        for literal in self._literals:
            rarest = max(literal, key=_rarity)
            rests[rarest].append(f"{re.escape(literal.partition(rarest)[2])}(?<={re.escape(literal)})")
        choices = [f"{re.escape(rarest)}(?:{'|'.join(rests[rarest])})" for rarest in sorted(rests, key=_rarity)]
        self.search = re.compile("|".join(choices) or "(?!)").search

    def present(self, text: str) -> list[str]:
        """In the order in which they were given."""
        excerpts, at = [], 0
        while found := self.search(text, at):
            at = found.start() + _STRIDE
            excerpts.append(text[max(0, found.start() - self._longest) : at + self._longest])
        if not excerpts:
            return []
        near = "\0".join(excerpts)
        return [literal for literal in self._literals if literal in near]
