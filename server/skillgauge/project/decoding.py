"""Bytes to text, naming the encoding when it is not UTF-8."""

import codecs
import re
from typing import NamedTuple

_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
# Each legacy encoding, with the characters that real text in it is mostly made of.
_LEGACY = (
    ("Shift_JIS", "cp932", r"[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]", r"[\u3041-\u30ff]"),
    ("EUC-KR", "euc_kr", r"[\uac00-\ud7a3]", r"[은는이가을를에의다한]"),
    ("GBK", "gb18030", r"[\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e\u2014-\u2026]", r"[\u4e00-\u9fff]{2}"),
)
_SAMPLE = 65_536
_CONTROLS = bytes([*range(9), *range(14, 27)])
# Words in single bytes, which wide text does not hold by chance.
_NARROW_WORDS = re.compile(rb"[a-z]{2}[ \t][\t -~]{14}")


class Decoded(NamedTuple):
    text: str  # with its own line endings and no BOM
    encoding: str = "UTF-8"
    bom: bool = False
    is_binary: bool = False


def decode(data: bytes) -> Decoded:
    sample = data[:_SAMPLE]
    if wide := _wide(data, sample):
        if not _NARROW_WORDS.search(data):
            return wide
        # As after `echo >> file`. A shell runs such lines, so they must not be read as wide characters.
        mixed = data.replace(b"\0", b"").removeprefix(codecs.BOM_UTF16_LE).removeprefix(codecs.BOM_UTF16_BE)
        return Decoded(mixed.decode("utf-8", "replace"), f"a mix of {wide.encoding} and UTF-8")
    bom = data.startswith(codecs.BOM_UTF8)
    # A shell runs past a stray NUL, so only a file that is full of control bytes is not text.
    is_binary = len(sample) - len(sample.translate(None, _CONTROLS)) > len(sample) / 25
    try:
        return Decoded(data.removeprefix(codecs.BOM_UTF8).decode(), bom=bom, is_binary=is_binary)
    except UnicodeDecodeError:
        return Decoded("", is_binary=True) if is_binary else _legacy(data)._replace(bom=bom)


def _wide(data: bytes, sample: bytes) -> Decoded | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return Decoded(data.decode(name, "replace"), name, bom=True)
    if b"\0" in sample:
        even, odd = sample[::2].count(0), sample[1::2].count(0)
        # Mostly ASCII, or starting with it, as frontmatter does.
        if max(even, odd) > len(sample) / 8 > 4 * min(even, odd):
            return Decoded(data.decode("utf-16-be" if even > odd else "utf-16-le", "replace"), "UTF-16")
        if re.match(rb"\x00?(?:[\t-~]\x00){8}", sample):
            return Decoded(data.decode("utf-16-le" if sample[0] else "utf-16-be", "replace"), "UTF-16")
    return None


def _legacy(data: bytes) -> Decoded:
    lenient = data.decode("utf-8-sig", "replace")
    beyond_ascii = re.findall(r"[^\x00-\x7f]", lenient[:_SAMPLE])
    if beyond_ascii.count("\ufffd") < len(beyond_ascii) / 4:
        return Decoded(lenient, "UTF-8 with invalid bytes")
    for name, codec, usual, telling in _LEGACY:
        text = data.decode(codec, "replace")
        foreign = "".join(re.findall(r"[^\x00-\x7f]", text[:_SAMPLE]))
        if len(re.findall(usual, foreign)) > 0.95 * len(foreign) and re.search(telling, text[:_SAMPLE]):
            return Decoded(text, name)
    return Decoded(data.decode("cp1252", "replace"), "Windows-1252 or another legacy encoding")
