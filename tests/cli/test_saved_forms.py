"""Files as people save them."""

import json
from unicodedata import normalize

import pytest

from tests.support.checking import checked, found
from tests.support.skills import NAME, skill_text, write_skill

ABOUT = "Drafts résumé notes from merged changes. Use when the user asks for a changelog. Not for commits."
WRAPPED = ABOUT.replace(". ", ".\n  ")
BODY = """## Café

- Read [the guide](references/résumé.md#détails) and [this](#café).
- Run it:

    ```bash
    python3 scripts/notes.py
    ```"""
FILES = {
    "SKILL.md": skill_text(BODY, description=ABOUT),
    "references/résumé.md": "# Guide\n\n## Détails\n\nUse plain words.\n",
    "scripts/notes.py": "import json\n\nprint(json.dumps([]))\n",
}
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed endings": lambda text: text.replace("\n", "\r\n", 2),
    "bom": lambda text: "\ufeff" + text,
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "spaces after dashes": lambda text: text.replace("---\n", "--- \t\n"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines at the end": lambda text: text + "\n\n\n",
    "tabs": lambda text: text.replace("    ", "\t").replace("name: ", "name:\t"),
    "decomposed": lambda text: normalize("NFD", text),
    "double quotes": lambda text: text.replace(ABOUT, f'"{WRAPPED}"'),
    "single quotes": lambda text: text.replace(ABOUT, f"'{ABOUT}'"),
    "wrapped": lambda text: text.replace(ABOUT, f"\n  {WRAPPED}"),
    "folded": lambda text: text.replace(ABOUT, f">-\n  {WRAPPED}"),
    "literal": lambda text: text.replace(ABOUT, f"|\n  {WRAPPED}"),
}


def write(root, saved=str, named=str):
    return write_skill(root, files={named(path): saved(text) for path, text in FILES.items()})


def result(cli, folder):
    breakdown = json.loads(cli("score", folder, "--format", "json").out)["score_breakdown"]
    items = {key: item["score"] for each in breakdown.values() for key, item in each.items() if key != "subtotal"}
    return items, found(cli, folder)


@pytest.mark.parametrize("form", FORMS)
def test_the_same_result_as_the_clean_file(cli, tmp_path, form):
    clean = result(cli, write(tmp_path / "clean"))
    assert [code for code, severity in clean[1] if severity != "info"] == []
    assert result(cli, write(tmp_path / "saved", FORMS[form])) == clean


def test_spaces_chinese_and_decomposed_names_in_paths(cli, tmp_path):
    folder = write(tmp_path / "我的 技能", named=lambda path: normalize("NFD", path))
    assert result(cli, folder) == result(cli, write(tmp_path / "clean"))
    assert checked(cli, folder)[0]["path"] == f"我的 技能/{NAME}"


@pytest.mark.parametrize(
    ("form", "host", "code"),
    [("bom", "codex", "byte-order-mark"), ("spaces after dashes", "gemini", "space-after-dashes")],
)
def test_a_finding_only_where_a_host_fails(cli, tmp_path, form, host, code):
    write_skill(tmp_path, FORMS[form](skill_text()))
    assert (found(cli, "--host", host), found(cli, "--host", "claude-code")) == ([(code, "error")], [])


CHINESE = "读取合并的变更，然后为每一项写一句话。" * 30


@pytest.mark.parametrize(
    ("codec", "body", "name"),
    [
        ("utf-16", "", "UTF-16"),
        ("utf-16-be", "", "UTF-16"),
        pytest.param("utf-16-le", CHINESE * 5, "UTF-16", id="wide-chinese"),
        ("utf-32", "", "UTF-32"),
        pytest.param("gbk", CHINESE, "GBK", id="gbk"),
        ("shift_jis", "変更の一覧を読んでください。", "Shift_JIS"),
        ("euc_kr", "변경 사항을 읽고 요약을 작성한다.", "EUC-KR"),
        ("cp1252", "Write the résumé – briefly.", "Windows-1252"),
        ("cp1251", "Прочитайте список изменений.", "legacy encoding"),
    ],
)
def test_another_encoding_is_named_in_one_finding(cli, tmp_path, codec, body, name):
    write_skill(tmp_path, skill_text(body).encode(codec))
    [finding] = checked(cli)[0]["findings"]
    assert finding["code"] == "file-encoding"
    assert name in finding["message"]
