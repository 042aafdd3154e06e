import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.features.meaning.parts import MOST_PARTS, part_spans


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Bed and breakfast were fine", ["Bed and breakfast were fine"]),
        ("Cold eggs. Kind staff!", ["Cold eggs.", "Kind staff!"]),
        ("Cold eggs, but kind staff", ["Cold eggs", "kind staff"]),
        ("Cold eggs; kind staff\nloud street", ["Cold eggs", "kind staff", "loud street"]),
        ("Ask Dr. Lee or J. Smith, e.g. at 3.30", ["Ask Dr. Lee or J. Smith, e.g. at 3.30"]),
        ("Hello. Where is my card? Thanks.", ["Hello. Where is my card? Thanks."]),
        ("早餐很冷。员工很友好。", ["早餐很冷。", "员工很友好。"]),
    ],
)
def test_an_answer_is_cut_into_sentences_and_clauses(text, parts):
    assert [text[start:end] for start, end in part_spans(text)] == parts


@given(
    st.lists(st.sampled_from(["a b", "c", " ", ". ", ", but ", "\n", ";", "。", "é"]), max_size=200)
)
def test_parts_are_in_order_and_within_the_text(pieces):
    text = "".join(pieces)
    ends = [place for span in part_spans(text) for place in span]
    assert ends == sorted(ends) and ends[0] >= 0 and ends[-1] <= len(text)
    assert len(ends) <= 2 * MOST_PARTS
