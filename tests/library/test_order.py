"""A library that was edited into shape answers as one that was built at once, in any order."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from skillgauge.audit.library import Library
from skillgauge.facts.hand_offs import hand_offs, possible_hand_offs
from skillgauge.project.built_in import default_config
from skillgauge.project.catalogue import Place, card_of
from skillgauge.syntax.document import Document
from skillgauge.syntax.frontmatter import parse_frontmatter

WORDS = ["invoice", "ledger", "payroll", "audit", "export", "PDF", "周报", "Not for", "alpha-one", ".", "long" * 400]
CHANGES = st.tuples(
    st.integers(0, 11),
    st.none() | st.tuples(st.sampled_from(["alpha-one", "alpha-two", "b", "c"]), st.lists(st.sampled_from(WORDS))),
)


def card(number, name, words):
    shelf = Path("/work/.claude/skills")
    frontmatter = parse_frontmatter(f"---\nname: {name}\ndescription: {' '.join(words)}\n---\n")
    return card_of(frontmatter, Place(shelf / f"s{number}", shelf, 1, ".claude"), default_config())


@settings(max_examples=60)
@given(st.lists(CHANGES, min_size=8, max_size=30), st.randoms())
def test_any_history_gives_the_same_standings(changes, random):
    hosts = default_config().known_hosts
    edited = Library(hosts)
    for number, content in changes:
        if content:
            edited.put(card(number, *content))
        else:
            edited.remove(f"/work/.claude/skills/s{number}")
    fresh = Library(hosts, random.sample(list(edited.cards.values()), len(edited.cards)))
    for folder in edited.cards:
        assert edited.standing(folder) == fresh.standing(folder)
        assert edited.missing(folder, ["alpha-on", "b"]) == fresh.missing(folder, ["alpha-on", "b"])


PIECES = [
    "Use the `a-b` skill",
    "use ",
    "the ",
    "`c`",
    "d-e",
    " skill",
    "\n",
    "\n\n",
    "> ",
    "```\n",
    "用",
    "技能",
    ". ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_the_quick_search_finds_every_hand_off(body):
    document = Document(f"---\nname: a\n---\n{body}")
    possible = possible_hand_offs(document.text, document.frontmatter)
    for name, span in hand_offs(document):
        assert span.of(document.text) == name
        assert name in possible
