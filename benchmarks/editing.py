"""What the requests that follow a keystroke cost in a 5,000-line skill, through a real server."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.support.skills import skill_text, write_skill
from tests.support.wire import EDITOR, Wire, insertion, position

SECTIONS, FILES, ROUNDS = 250, 40, 40
SECTION = """## Case {number}

Read [the notes](references/notes-{file}.md#limits) before you change case {number}, and check the result.

1. List the entries of case {number}.
2. Ask the user which of them to keep.
3. Report what was changed.

```bash
python scripts/run.py --case {number}
```

| Field | Meaning |
|---|---|
| id | The entry's number |
| state | Whether it is open |

Never delete an entry of case {number}
without asking.
"""
CAPABILITIES = {
    **EDITOR,
    "textDocument": {
        "codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
}


def _lines(first, last):
    return {"range": {"start": position(first, 0), "end": position(last, 0)}}


def _requests(lines, long_body):
    heading = lines.index(f"## Case {SECTIONS // 2}")
    idle = {"context": {"diagnostics": [], "triggerKind": 2}}
    mention = {"position": position(heading + 2, 30)}
    return {
        "code actions, in text": ("codeAction", {**_lines(heading + 4, heading + 4), **idle}),
        "code actions, on a heading": ("codeAction", {**_lines(heading, heading), **idle}),
        "code lens": ("codeLens", {}),
        "inlay hints, 100 lines": ("inlayHint", _lines(heading, heading + 100)),
        "document links": ("documentLink", {}),
        "outline": ("documentSymbol", {}),
        "hover": ("hover", mention),
        "completion": ("completion", mention),
        "references": ("references", {**mention, "context": {"includeDeclaration": False}}),
        "rename": ("rename", {**mention, "newName": "other.md"}),
        "code actions, on the long-body finding": ("codeAction", {"range": long_body, **idle}),
    }, heading + 6


def main():
    text = skill_text("\n".join(SECTION.format(number=number, file=number % FILES) for number in range(SECTIONS)))
    files = {f"references/notes-{number}.md": "# Notes\n\n## Limits\n\nNone.\n" for number in range(FILES)}
    with tempfile.TemporaryDirectory() as root, Wire() as wire:
        wire.initialize(Path(root), CAPABILITIES)
        uri = wire.open(write_skill(Path(root), text, {**files, "scripts/run.py": "pass\n"}) / "SKILL.md")
        wire.score()
        long_body = next(each["range"] for each in wire.diagnostics[uri] if each["code"] == "body-too-long")
        requests, typed_line = _requests(text.split("\n"), long_body)
        print("| Request | Median, ms |\n|---|--:|")
        for name, (method, params) in {"the keystroke itself": (None, None), **requests}.items():
            times = []
            for _ in range(ROUNDS):
                started = perf_counter()
                wire.change(uri, insertion(typed_line, 10, "x"))
                wire.score()
                if method:
                    started = perf_counter()
                    wire.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})
                times.append(perf_counter() - started)
            print(f"| {name} | {1000 * median(times):.1f} |", flush=True)


if __name__ == "__main__":
    main()
