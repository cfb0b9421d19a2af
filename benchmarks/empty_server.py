"""The baseline: a pygls server that audits nothing, and publishes as many diagnostics as it is told to."""

import sys

from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("empty", "1")
PLACE = types.Range(types.Position(0, 0), types.Position(0, 3))
MESSAGE = "This stands for a finding, and is about as long as the message of a real one is."
DIAGNOSTICS = [types.Diagnostic(PLACE, MESSAGE, types.DiagnosticSeverity.Warning, "code", source="empty")] * int(
    sys.argv[1]
)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def publish(params):
    document = params.text_document
    server.text_document_publish_diagnostics(
        types.PublishDiagnosticsParams(document.uri, DIAGNOSTICS, document.version)
    )


server.start_io()
