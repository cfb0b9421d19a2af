from hypothesis import given, settings
from hypothesis import strategies as st

from skillgauge.syntax.literals import Literals

LETTERS = "ek.( 见"


@settings(max_examples=300)
@given(
    st.lists(st.text(LETTERS, min_size=1, max_size=5), max_size=8),
    st.lists(st.text(LETTERS, max_size=6) | st.integers(25, 45).map("s".__mul__), max_size=12).map("".join),
)
def test_it_finds_what_a_search_for_each_finds(literals, text):
    assert Literals(literals).present(text) == [literal for literal in literals if literal in text]
