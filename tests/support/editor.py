"""An editor's side of navigation and refactoring, over the wire."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from tests.support.wire import position


def disk_path(uri):
    return Path(unquote(urlsplit(uri).path))


def place(file, marked):
    """The params for a cursor at the ‸ in a piece of the file's text."""
    before, _, after = marked.partition("‸")
    text = file.read_bytes().decode()
    lines = text[: text.index(before + after) + len(before)].split("\n")
    column = len(lines[-1].encode("utf-16-le")) // 2
    return {"textDocument": {"uri": file.as_uri()}, "position": position(len(lines) - 1, column)}


def _offset(text, at):
    lines = text.split("\n")
    before = lines[at["line"]].encode("utf-16-le")[: 2 * at["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: at["line"]]) + len(before)


def text_in(uri, within):
    text = disk_path(uri).read_bytes().decode()
    return text[_offset(text, within["start"]) : _offset(text, within["end"])]


def apply_on_disk(edit):
    for step in edit["documentChanges"]:
        if step.get("kind") == "create":
            disk_path(step["uri"]).parent.mkdir(parents=True, exist_ok=True)
            disk_path(step["uri"]).touch(exist_ok=False)
        elif step.get("kind") == "rename":
            disk_path(step["newUri"]).parent.mkdir(parents=True, exist_ok=True)
            disk_path(step["oldUri"]).rename(disk_path(step["newUri"]))
        else:
            file = disk_path(step["textDocument"]["uri"])
            text = file.read_bytes().decode()
            spans = [[_offset(text, each["range"][end]) for end in ("start", "end")] for each in step["edits"]]
            for (start, end), each in sorted(zip(spans, step["edits"], strict=True), key=lambda pair: pair[0])[::-1]:
                text = text[:start] + each["newText"] + text[end:]
            file.write_bytes(text.encode())
