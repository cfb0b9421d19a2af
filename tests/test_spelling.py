from difflib import get_close_matches

from hypothesis import given
from hypothesis import strategies as st

from skillgauge.model.spelling import nearest

WORDS = st.text("abcá-", min_size=1, max_size=9)


@given(WORDS, st.lists(WORDS, max_size=20), st.sampled_from([0, 0.5, 0.75]))
def test_it_chooses_as_difflib_does(word, choices, cutoff):
    assert [nearest(word, choices, cutoff)] == (get_close_matches(word, choices, 1, cutoff) or [None])


def test_the_nearest_of_many_alike_is_found():
    choices = [f"configure-the-service-part-{number}" for number in range(2000)]
    assert nearest("configure-the-servce-part-1234", choices) == "configure-the-service-part-1234"
