"""Cutting a byte stream into messages."""

import re

_LENGTH = re.compile(rb"content-length[ \t]*+:[ \t]*+(\d{1,12})", re.IGNORECASE)
_HEADER_END = re.compile(rb"\r?\n\r?\n")
_LONGEST_HEADER = 8192


class Framer:
    """Takes header names in any case, and finds the next header after bytes that belong to none."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._length: int | None = None

    def feed(self, data: bytes) -> list[bytes]:
        """The bodies that the data completes."""
        pending = self._pending
        bodies: list[bytes] = []
        pending += data
        while True:
            if self._length is None:
                end = _HEADER_END.search(pending)
                if not end:
                    del pending[:-_LONGEST_HEADER]
                    return bodies
                lengths = _LENGTH.findall(pending[: end.start()])
                self._length = int(lengths[-1]) if lengths else None
                del pending[: end.end()]
            elif len(pending) >= self._length:
                bodies.append(bytes(pending[: self._length]))
                del pending[: self._length]
                self._length = None
            else:
                return bodies
