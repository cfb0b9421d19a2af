"""The server process: reading messages, and auditing once those that have arrived are handled."""

import asyncio
import gc
import logging
import os
import sys
import threading
from collections import deque
from importlib import import_module
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.io_ import StdoutWriter
from pygls.lsp.server import LanguageServer

from skillgauge import __version__
from skillgauge.lsp import features
from skillgauge.lsp.framing import Framer
from skillgauge.lsp.protocol import Protocol

if TYPE_CHECKING:
    from skillgauge.lsp.session import Session

logger = logging.getLogger(__name__)


class Server(LanguageServer):
    protocol: Protocol
    session: "Session"  # from when `initialize` has been answered
    initialization_options: object = None

    def __init__(self) -> None:
        sync = types.TextDocumentSyncKind.Incremental
        super().__init__("skillgauge", __version__, protocol_cls=Protocol, text_document_sync_kind=sync)
        self._arrived: deque[bytes | None] = deque()  # None: the client is gone
        self._stopped = asyncio.Event()
        self._unloaded: set[str] = set()  # methods with a stand-in for a handler, from which pygls makes capabilities
        for methods in (*features.CORE.values(), *features.ON_REQUEST.values()):
            for method, options in methods.items():
                self.feature(method, options)(lambda params: None)
                self._unloaded.add(method)

        @self.feature(types.INITIALIZE)
        def initialize(params: types.InitializeParams) -> None:
            self.initialization_options = params.initialization_options

        self.protocol.after_initialize = self._start_session
        self.protocol.before_request = self._prepare_for

    def _start_session(self) -> None:
        from skillgauge.lsp.session import Session

        self.session = Session(self.protocol)
        self._load(features.CORE)

    def _prepare_for(self, method: str) -> None:
        self.session.flush()
        if method in self._unloaded:
            self._load(features.ON_REQUEST)

    def _load(self, modules: dict[str, dict[str, object]]) -> None:
        for name, methods in modules.items():
            for method in methods:
                del self.protocol.fm.features[method]
                self._unloaded.remove(method)
            import_module(f"{features.__name__}.{name}").register(self)

    def report_server_error(self, error: Exception, source: object) -> None:
        """To the log, where pygls would show a pop-up on every keystroke."""
        if isinstance(error, BrokenPipeError):
            self.stop()
        logger.error("%s", getattr(error, "data", None) or error)

    def stop(self) -> None:
        self._stopped.set()

    async def run(self, stdin: int) -> int:
        threading.Thread(target=self._read, args=(stdin, asyncio.get_running_loop()), daemon=True).start()
        await self._stopped.wait()
        return 0 if self.protocol.is_shut_down else 1

    def _read(self, stdin: int, loop: asyncio.AbstractEventLoop) -> None:
        framer = Framer()
        try:
            while data := os.read(stdin, 1 << 16):
                if bodies := framer.feed(data):
                    self._arrived.extend(bodies)
                    loop.call_soon_threadsafe(self._handle_arrived)
        except OSError as error:
            logger.error("The client cannot be read from: %s", error)
        except RuntimeError:
            return  # the loop has closed
        self._arrived.append(None)
        if not loop.is_closed():
            loop.call_soon_threadsafe(self._handle_arrived)

    def _handle_arrived(self) -> None:
        """Edits that pile up during an audit are all applied before the next, so there is no debounce."""
        try:
            while self._arrived and not self._stopped.is_set():
                body = self._arrived.popleft()
                if body is not None:
                    self.protocol.receive(body)
                if body is None or self.protocol.exit_code is not None:
                    self.stop()
            if not self._stopped.is_set() and self.protocol.is_running:
                self.session.flush()
        except BrokenPipeError:
            self.stop()
        except ImportError as error:
            logger.error("The installation is broken: %s", error)
            self.stop()


def string_param(params: object, key: str) -> str:
    """From the params of a request of our own."""
    value = params.get(key) if isinstance(params, dict) else None
    if not isinstance(value, str):
        raise JsonRpcInvalidParams(f"The params need a string `{key}`.")
    return value


def serve() -> int:
    # Whatever else prints to stdout lands in the log, not in the protocol.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    server = Server()
    server.protocol.set_writer(StdoutWriter(output))
    gc.freeze()  # what is imported never dies, so collections between keystrokes need not visit it
    gc.set_threshold(2000, 10, 10)  # lower than for a command, since this process lives long
    return asyncio.run(server.run(sys.stdin.fileno()))
