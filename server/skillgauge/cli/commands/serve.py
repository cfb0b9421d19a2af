"""Run the language server over stdin and stdout."""

import argparse
import sys
from importlib import import_module


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because clients pass it")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def _import_asyncio_without_tls() -> None:
    """It takes TLS if it can, for more than a MiB. The server opens no socket: a child process calls a model."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        import_module("asyncio")
        del sys.modules["ssl"]


def run(args: argparse.Namespace) -> int:
    _import_asyncio_without_tls()
    from skillgauge.lsp.server import serve  # no other command, nor --help, may pay for pygls

    return serve()
