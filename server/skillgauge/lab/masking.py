"""Keeping secrets out of what is sent, shown and stored."""

import os
import re
from posixpath import basename

from skillgauge.facts.trust_scan import scan_text
from skillgauge.model.rubric import Rubric
from skillgauge.model.snapshot import suffix_of
from skillgauge.rules.trust.secrets import looks_random
from skillgauge.syntax import limits
from skillgauge.syntax.text import Span

MASK = "[secret removed]"
_CREDENTIALS = frozenset(("live-credential", "possible-credential"))
_SECRET_SUFFIXES = frozenset((".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".kdbx", ".ppk"))
_SECRET_NAME = re.compile(
    r"\.env.*|\.(?:netrc|npmrc|pypirc|pgpass)|id_(?:rsa|dsa|ecdsa|ed25519)"
    r"|(?:credentials?|secrets?|token|client_secret[^.]*+|service[-_]account[^.]*+)(?:\.(?:json|ya?ml|toml|ini|txt))?"
)
# Wider than the audit's patterns: a value masked by mistake costs nothing.
_ALWAYS = re.compile(
    r"PRIVATE KEY[A-Z ]{0,6}+-----"
    r"""((?>(?>[\s"',>#]|\\[rn]){0,40}+(?:[\w+/=]{32,}+|[\w+/=]++(?=(?>\s|\\n)*+-----)))++)"""
    r"|://[^\s/:@]{1,100}+:([^\s/@$<{]{4,200}+)@",
    re.ASCII,
)
_IF_RANDOM = re.compile(
    r"""(?:key|token|secret|passw(?:or)?d|bearer|basic)["']?+[ \t:=]{1,10}+["']?+([\w+/.=!@#%^&*~-]{12,2000}+)""",
    re.IGNORECASE | re.ASCII,
)


def is_key_variable(name: str) -> bool:
    return name.startswith("SKILLGAUGE_") and name.endswith("API_KEY")


def without_keys(text: str, shortest: int = 8) -> str:
    """Without our own API keys. A very short one, as local servers take, would match ordinary words."""
    for name, value in os.environ.items():
        if is_key_variable(name) and len(value.strip()) >= shortest:
            text = text.replace(value.strip(), MASK)
    return text


def is_secret_file(path: str) -> bool:
    return suffix_of(path) in _SECRET_SUFFIXES or bool(_SECRET_NAME.fullmatch(basename(path).lower()))


def masked(text: str, rubric: Rubric) -> str:
    """With the same lines, so that a quote's line is the file's."""
    hits = scan_text(text, rubric, _CREDENTIALS).hits
    spans = [hit.span for hit in hits]
    if len(hits) > limits.TRUST_MATCHES:  # the scan stopped early
        spans.append(Span(0, len(text)))
    spans += (Span(*match.span(match.lastindex or 0)) for match in _ALWAYS.finditer(text))
    spans += (Span(*match.span(1)) for match in _IF_RANDOM.finditer(text) if looks_random(match[1]))
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > max(at, start):
            pieces += [text[at:start], MASK * (start >= at), "\n" * text.count("\n", max(at, start), end)]
            at = end
    return without_keys("".join(pieces) + text[at:])
