import re
from difflib import unified_diff

from hypothesis import given
from hypothesis import strategies as st

from skillgauge.editing.line_diff import net_edits, unified
from skillgauge.model.edits import edited
from tests.support.skills import snapshot_of

LINES = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "d\n", "\n", " \n"]), max_size=30)


@given(LINES, LINES, st.sampled_from(["", "a"]), st.sampled_from(["", "a"]))
def test_the_edits_turn_one_text_into_the_other(old, new, old_end, new_end):
    before, after = "".join(old) + old_end, "".join(new) + new_end
    assert edited(before, net_edits(snapshot_of(before), snapshot_of(after))) == after


@given(LINES, LINES)
def test_the_patch_applies(old, new):
    made, at = [], 0
    for line in list(unified(old, new, "x"))[2:]:
        if hunk := re.match(r"@@ -(\d+)(,0)?", line):
            start = int(hunk[1]) - (not hunk[2])
            made, at = made + old[at:start], start
            continue
        if line[0] != "+":
            assert old[at] == line[1:]
            at += 1
        made += [line[1:]] * (line[0] != "-")
    assert made + old[at:] == new


def test_the_patch_has_the_usual_form():
    old = [f"{number}\n" for number in range(40)]
    new = ["top\n", *old[:7], "x\n", *old[8:20], *old[22:39], "y\n"]
    for pair in ((old, new), ([], ["a\n"]), (["a\n"], []), (old, old)):
        assert list(unified(*pair, "x")) == list(unified_diff(*pair, "a/x", "b/x"))


def test_repeated_lines_are_compared_a_few_times_each():
    compared = []

    class Line(str):
        __hash__ = str.__hash__

        def __eq__(self, other):
            compared.append(1)
            return str.__eq__(self, other)

    old = [Line(f"Line {number % 120}.\n") for number in range(6000)]
    new = [Line("Changed.\n") if number % 50 == 0 else line for number, line in enumerate(old)]
    assert sum(line.startswith("-L") for line in unified(old, new, "x")) == 120
    assert len(compared) < 3 * len(old)
