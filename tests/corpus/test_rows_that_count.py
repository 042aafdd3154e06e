"""Survey weights, and the rows that leave the base."""

from dataclasses import replace

import pandas as pd
import pytest

from coclust.corpus import model
from coclust.corpus.ambiguities import open_questions
from coclust.corpus.build import make_corpus
from coclust.corpus.joined_files import with_declarations
from coclust.corpus.layout import guess_layout, hidden_columns
from coclust.errors import InputError
from tests.store.runs import corpus_of


def said(number):
    return f"The number {number} bus is late nearly every single morning"


def repeats(*tables, **layout):
    sources = [corpus_of(pd.DataFrame(each)).source for each in tables]
    table = pd.concat([each.table.assign(file=str(n)) for n, each in enumerate(sources)])
    joined = with_declarations(replace(sources[0], table=table.reset_index(drop=True)), sources)
    ids = "id" * ("id" in table)
    corpus = make_corpus(joined, replace(guess_layout(joined), id_column=ids, **layout))
    return [row for row, why in enumerate(corpus.left_out) if why == model.REPEAT]


def test_a_cumulative_export_repeats_its_earlier_rows_even_where_a_count_has_moved():
    first = {"id": [1, 2], "text": [said(1), "Good"], "likes": [0, 0]}
    second = {"id": [1, 2, 3], "text": [said(1), "Good", "Good"], "likes": [5, 1, 0]}
    assert repeats(first, second) == [2, 3]
    assert repeats(first, second, bring_in=("repeats",)) == []


def test_the_same_wave_again_is_all_repeats_without_any_id():
    wave = {"text": [said(1), "Good", "Good", said(2)]}
    assert repeats(wave, wave) == [4, 5, 6, 7]


def test_two_people_who_both_write_good_are_no_repeat():
    first = {"id": [1, 2, 3], "text": ["Good", said(1), "Good"]}
    assert repeats(first, {"id": [1, 2, 3], "text": ["Good", said(2), said(1)]}) == []
    assert repeats({"text": ["Good", "Good", said(1), said(1)]}) == []


def test_a_row_that_one_file_has_twice_is_a_repeat_but_another_answer_is_not():
    table = {"id": [1, 1, 1, 2], "text": ["Good"] * 4, "question": ["a", "a", "b", "a"]}
    assert repeats(table) == [1]


def test_two_searches_find_one_paper_by_its_doi_or_its_title():
    first = {"title": [said(1), said(2)], "abstract": [said(8), said(9)], "doi": ["10.1/A", ""]}
    second = {
        "title": ["Buses", said(2).upper() + ".", said(3)],
        "abstract": [said(5), said(6), said(7)],
        "doi": ["https://doi.org/10.1/a", "", ""],
    }
    assert repeats(first, second) == [2, 3]


def test_hidden_rows_and_columns_stay_out_until_they_are_brought_in():
    table = pd.DataFrame({"text": [said(n) for n in range(4)], "pay": list("aabb")})
    reasons = ("", model.HIDDEN_ROW, model.PREVIEW, "")
    source = replace(corpus_of(table).source, row_reasons=reasons, hidden_columns=("pay",))
    layout = guess_layout(source)
    assert (make_corpus(source, layout).left_out, layout.metadata_columns) == (reasons, ())
    assert hidden_columns(source, layout) == ("pay",)
    back = replace(layout, bring_in=("hidden-rows", "hidden-columns"))
    assert make_corpus(source, back).left_out == ("", "", model.PREVIEW, "")
    assert make_corpus(source, back).fingerprint != make_corpus(source, layout).fingerprint
    assert hidden_columns(source, back) == ()


@pytest.mark.parametrize(
    ("cell", "fault"), [("-1", "negative"), ("", "missing"), ("heavy", "not a number")]
)
def test_a_bad_weight_names_its_row(cell, fault):
    table = pd.DataFrame({"id": list("abc"), "text": [said(1), "", said(2)], "wt": ["1", "", cell]})
    with pytest.raises(InputError, match=rf"row 3 \(id c\) of “wt” is {fault}"):
        corpus_of(table, text_columns=("text",), weight_column="wt")


def test_a_weight_is_offered_and_is_no_metadata():
    corpus = corpus_of(pd.DataFrame({"text": [said(n) for n in range(4)], "Weight": [2, 1, 1, 2]}))
    assert (corpus.layout.weight_column, corpus.layout.metadata_columns) == ("", ())
    assert "weight='Weight'" in open_questions(corpus, in_python=True)[0]
