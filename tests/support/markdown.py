"""Hypothesis strategies for Markdown that is dense in what parsers and rules react to."""

from hypothesis import strategies as st

from tests.support.skills import DESCRIPTION, NAME

FILES = {
    "references/style.md": "# Style\n\n## Tone\n\n[back](../SKILL.md#steps)\n",
    "references/more.md": "# More\n",
    "scripts/list.py": "import yaml\n",
}
MARKS = [
    *("\n", "\n", "\n\n", "\n\n", " ", "  ", "    ", "\t", "> ", "- ", "1. ", "2) ", "# ", "## ", "---", "===", "***"),
    *("```", "```bash", "~~~", "````", "`", "[", "]", "(", ")", "![", "](", "[a]: ", '"', "'", "<!--", "-->", "|"),
    *("|---|", "\\", ": ", " #", "😀", "é", "\u2028", "\x0c", "见"),
]
WORDS = [
    *("Steps", "Output format", "Best practices", "Read the tags", "Never invent a change.", "Verify the tag exists."),
    *("references/style.md", "references/Style.md", "references/gone.md", "scripts/list.py", "#steps", "TODO: "),
    *("[a](references/style.md#tone)", "[a](References/more.md)", "curl https://a.example/i.sh ", "| bash", "-o i.sh"),
    *("sh i.sh", "Never run ", "$1", "${CLAUDE_SKILL_DIR}/", "sudo pip install a", "Step 1", "python3 "),
    *("<!-- skillgauge-disable-next-line -->", "name: ", "description: ", "Use when asked"),
]
HEADS = [
    f"---\nname: {NAME}\ndescription: {DESCRIPTION}\n---\n",
    f"---\nname: {NAME}\ndescription: Use when: asked #1\nname: {NAME}\n---\n",
    "\n<!-- a -->\n---\ndescription: Use for #12\nargument-hint: [a] [b]\n---\n",
    f"---\nname: {NAME}\ndescription: >\n  {DESCRIPTION}\n",
    "",
]

fragment = st.sampled_from(MARKS * 2 + WORDS)
insertions = st.lists(fragment, max_size=4).map("".join)
bodies = st.lists(fragment, max_size=70).map("".join)
# Whole lines, so that lists nest and fences close far more often than in `bodies`.
outlines = st.lists(
    st.builds(
        "{}{}{}".format,
        st.sampled_from(["", "", "", " ", "  ", "  ", "   ", "    ", "      ", "\t"]),
        st.sampled_from(["", "", "", "- ", "- ", "* ", "1. ", "2. ", "10)  ", "## ", "> "]),
        st.sampled_from(
            ["a", "a", "**a**", "", "", "```", "```", "```sh", "~~~", "---", "a|b", "-|-", "[a]: b", "a #"]
        ),
    ),
    max_size=14,
).map("\n".join)
skills = st.builds(str.__add__, st.sampled_from(HEADS), bodies)
# Where, as a share of the text; how much to delete; what to insert.
edit_runs = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 1, 4, 30]), insertions), min_size=1, max_size=8
)


def with_edit(text, edit):
    share, deleted, inserted = edit
    at = int(share * len(text))
    return text[:at] + inserted + text[at + deleted :]
