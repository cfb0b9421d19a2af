"""An edit, its diagnostic and its fix, through a real server, in each encoding and with each line ending."""

import pytest

from tests.support.skills import skill_text, write_skill
from tests.support.wire import EDITOR, Wire, insertion, position

BEFORE = "é中😀\x0c\u2028 "
WIDTHS = {"utf-8": 14, "utf-16": 7, "utf-32": 6}


@pytest.fixture(scope="module", params=WIDTHS)
def server(request):
    with Wire() as client:
        result = client.initialize(capabilities={**EDITOR, "general": {"positionEncodings": [request.param]}})
        assert result["capabilities"]["positionEncoding"] == request.param
        assert result["capabilities"]["textDocumentSync"]["change"] == 2
        yield client, WIDTHS[request.param]


def actions(client, uri, where):
    params = {"textDocument": {"uri": uri}, "range": where, "context": {"diagnostics": []}}
    return {
        each["title"]: each["edit"]["documentChanges"][-1]["edits"]
        for each in client.request("textDocument/codeAction", params)
    }


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_typed_link_is_flagged_and_fixed_in_place(server, tmp_path, ending):
    client, width = server
    text = skill_text(f"{BEFORE}😀 and [it](references/guide.md).").replace("\n", ending)
    uri = client.open(write_skill(tmp_path, text, {"references/guide.md": "# Guide\n"}) / "SKILL.md")
    client.change(uri, insertion(11, width, "[a](references/guid.md) "))
    client.settle()
    [diagnostic] = client.diagnostics[uri]
    assert diagnostic["range"] == {"start": position(11, width + 4), "end": position(11, width + 22)}
    offered = actions(client, uri, diagnostic["range"])
    assert offered["Suppress dead-link in this file"][0]["newText"].endswith(f"-->{ending}")
    [edit] = offered["Point to references/guide.md (+1.7)"]
    client.change(uri, {"range": edit["range"], "text": edit["newText"]})
    client.settle()
    assert client.diagnostics[uri] == []
