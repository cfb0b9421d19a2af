"""How long work fails, reports its progress and is stopped."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Event


class LabError(Exception):
    """The work cannot go on. The message names the cause, for the user."""


class CallError(LabError):
    """One call to a model or a command failed; the next might not."""


class Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes through handlers of errors."""


def _silent(message: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Control:
    listener: Callable[[str, int, int], None] = _silent
    stop: Event = field(default_factory=Event)

    def check(self) -> None:
        if self.stop.is_set():
            raise Cancelled

    def step(self, message: str, done: int, total: int) -> None:
        self.check()
        self.listener(message, done, total)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def one_line(text: str, limit: int = 300) -> str:
    line = " ".join(text[: limit * 8].split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"
