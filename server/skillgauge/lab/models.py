"""The model that the user chose: a command, or an OpenAI-compatible endpoint."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from skillgauge.lab.control import Control, LabError
from skillgauge.lab.processes import Command, empty_folder, parse_command

DEFAULT_TIMEOUT = 300.0
Schema = Mapping[str, Any]


class Reply(NamedTuple):
    text: str
    tokens: int | None = None  # of the prompt and the reply, if the model counts them


class Model(Protocol):
    @property
    def label(self) -> str:
        """For records, so it holds no key."""

    @property
    def identity(self) -> str:
        """Tells two models apart. Only its hash may be stored."""

    def request(self, prompt: str, schema: Schema | None) -> str:
        """Exactly what `ask` sends."""

    def ask(self, prompt: str, schema: Schema | None, control: Control, folder: Path | None = None) -> Reply:
        """One call, with no memory of any other. A command runs in the folder, or else in an empty one."""


class Choice(NamedTuple):
    command: str = ""
    endpoint: str = ""
    name: str = ""
    timeout: float | None = None
    typed_in: Path | None = None  # the working folder, if the command was typed there


class CommandModel(NamedTuple):
    command: Command
    name: str = ""

    @property
    def label(self) -> str:
        program, *arguments = self.command.words
        script = [word for word in arguments[:1] if os.path.isabs(word) and os.path.isfile(word)]  # noqa: PTH113, PTH117
        return self.name or " ".join(Path(word).name for word in (program, *script))

    @property
    def identity(self) -> str:
        return repr((self.command.words, self.name))

    def request(self, prompt: str, schema: Schema | None) -> str:
        return prompt

    def ask(self, prompt: str, schema: Schema | None, control: Control, folder: Path | None = None) -> Reply:
        with empty_folder() as empty:
            finished = self.command.run(prompt, folder or empty, control)
        if finished.code:
            raise finished.failure(self.command.role)
        return Reply(finished.out)


def seconds(value: object, origin: str) -> float:
    try:
        if isinstance(value, str | int | float) and not isinstance(value, bool) and 0 < float(value) <= 86_400:
            return float(value)
    except ValueError:
        pass
    raise LabError(f"{origin} must be a number of seconds, above 0 and at most 86400.")


def with_environment(choice: Choice) -> Choice:
    """What the flags or the editor's settings leave open."""
    if choice.timeout is None and (timeout := os.environ.get("SKILLGAUGE_TIMEOUT")):
        choice = choice._replace(timeout=seconds(timeout, "SKILLGAUGE_TIMEOUT"))
    if not choice.command and not choice.endpoint:
        command, endpoint = (os.environ.get(f"SKILLGAUGE_{name}", "") for name in ("MODEL_COMMAND", "ENDPOINT"))
        choice = choice._replace(command=command, endpoint=endpoint, typed_in=None)
    return choice._replace(name=choice.name or (os.environ.get("SKILLGAUGE_MODEL", "") if choice.endpoint else ""))


def model_of(choice: Choice, role: str = "model", key_variable: str = "SKILLGAUGE_API_KEY") -> Model | None:
    """None when the user has named none: there is no default."""
    timeout = choice.timeout or DEFAULT_TIMEOUT
    if choice.command and choice.endpoint:
        raise LabError(f"Both a command and an endpoint are set for the {role}. Keep one.")
    if choice.command:
        return CommandModel(parse_command(f"{role} command", choice.command, timeout, choice.typed_in), choice.name)
    if choice.endpoint:
        from skillgauge.lab.endpoint import EndpointModel

        return EndpointModel(choice.endpoint, choice.name, timeout, key_variable)
    return None
