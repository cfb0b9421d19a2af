import re
from collections import Counter
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from skillgauge.audit.run import audit
from skillgauge.editing.fixing import fix_all
from tests.support import markdown
from tests.support.invariants import CONFIG, assert_incremental_equals_fresh, assert_sound
from tests.support.skills import snapshot_of


@given(st.one_of(st.binary(max_size=200), st.text(max_size=200).map(lambda text: f"---\n{text}\n---\n".encode())))
def test_any_bytes_give_a_sound_report(data):
    assert_sound(audit(snapshot_of(data), CONFIG))


@given(markdown.bodies)
def test_any_frontmatter_gives_a_sound_report(value):
    assert_sound(audit(snapshot_of(f"---\nname: a\ndescription: {value}\n---\n"), CONFIG))


@given(markdown.skills, markdown.edit_runs)
def test_after_any_run_of_edits_the_incremental_audit_equals_a_fresh_one(text, edits):
    assert_incremental_equals_fresh(accumulate(edits, markdown.with_edit, initial=text), markdown.FILES)


def faults(report):
    return Counter(finding.rule.code for finding in report.findings if finding.is_loud)


@given(markdown.skills, markdown.edit_runs)
def test_safe_fixes_converge_lose_no_text_and_add_no_fault(text, edits):
    before = audit(snapshot_of(markdown.with_edit(text, edits[0]), markdown.FILES), CONFIG)
    after = fix_all(before, CONFIG).report
    assert fix_all(after, CONFIG).rounds == ()
    assert not faults(after) - faults(before)
    old, new = (set(re.findall(r"\w+", each.snapshot.entry.text.lower())) for each in (before, after))
    assert old <= new
    assert new - old <= {"name", "release", "notes"}  # the folder's name, where the key was missing


@given(markdown.skills)
def test_unsafe_fixes_converge(text):
    after = fix_all(audit(snapshot_of(text, markdown.FILES), CONFIG), CONFIG, unsafe=True).report
    assert fix_all(after, CONFIG, unsafe=True).rounds == ()
