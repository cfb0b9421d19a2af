"""Which language a text is in, as far as the phrase lists care."""

import re

from skillgauge.model.lexicon import Lexicon

# Left to re's cache: such wide ranges are slow to compile, and most skills never need them.
_HAN, _KANA, _HANGUL, _OTHER_SCRIPT = (
    f"[{letters}]++" for letters in ("\u3400-\u9fff", "\u3040-\u30ff", "\uac00-\ud7af", "\u0370-\u1dff")
)
_ACCENTED = re.compile(r"[\xdf-\xf6\xf8-\u024f\u1e00-\u1eff]")


def language_of(lower: str, words: list[str], lexicon: Lexicon) -> str:
    """en, zh, ja, ko or other; empty when the text is too short to show."""
    english = len(lexicon.lists["function_words"].intersection(words))
    foreign = len(lexicon.lists["foreign_words"].intersection(words))
    if not lower.isascii():
        scripts = _HAN, _KANA, _HANGUL, _OTHER_SCRIPT
        han, kana, hangul, other = [len("".join(re.findall(script, lower))) for script in scripts]
        # A few quoted words do not change a text's language.
        if han + kana + hangul + other > 6 * english:
            if kana * 10 > han and kana >= max(hangul, other):
                return "ja"
            return max((han, "zh"), (hangul, "ko"), (other, "other"))[1]
        foreign += sum(bool(_ACCENTED.search(word)) for word in set(words))
    if foreign > english:
        return "other"
    return "en" if english else ""


def han_pairs(text: str) -> set[str]:
    """Chinese has no spaces; pairs of characters stand in for its words."""
    return {run[at : at + 2] for run in re.findall(r"[\u3400-\u9fff]{2,}", text) for at in range(len(run) - 1)}
