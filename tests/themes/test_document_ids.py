import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as limits
from hypothesis import strategies as st

from coclust.themes.document_ids import GONE, DocumentIds, matched_rows
from tests.store.runs import corpus_of
from tests.study.planted import planted_corpus, planted_table


def texts(*lines, **layout):
    return planted_corpus(pd.DataFrame({"text": lines, "n": "x"}), **layout)


@limits(max_examples=15)
@given(st.integers(0, 999), st.sampled_from(["", "key"]))
def test_shuffled_cut_and_added_rows_are_found_again(seed, id_column):
    table = planted_table(sizes=(9, 9, 9, 9))
    other = pd.concat([table.sample(25, random_state=seed), planted_table(1, (2, 2, 2, 2))])
    old, new = (planted_corpus(each, id_column=id_column) for each in (table, other))
    rows = matched_rows(old, new)
    for key, row in zip(table["key"], rows, strict=True):
        if key in set(other["key"]):
            assert other["key"].iloc[row] == key
    assert len(set(rows) - {GONE}) == (rows != GONE).sum()


def test_an_id_finds_a_rewritten_text():
    table = planted_table(sizes=(3, 3, 3, 3))
    other = table.iloc[::-1].copy()
    other.loc[0, "text"] = "nothing like it"
    rows = matched_rows(*(planted_corpus(each, id_column="key") for each in (table, other)))
    assert rows.tolist() == list(range(12))[::-1]


def test_ids_given_out_afresh_do_not_count():
    table = planted_table(sizes=(3, 3, 3, 3))
    other = table.iloc[1:].assign(key=table["key"].iloc[:-1].tolist())
    rows = matched_rows(*(planted_corpus(each, id_column="key") for each in (table, other)))
    assert rows.tolist() == [GONE, *range(11)]


def test_without_ids_a_corrected_text_is_found_and_a_replaced_one_is_not():
    old = texts("first one", "my suitcse was lost", "the meal was cold", "last one")
    new = texts("added", "first one", "my suitcase was lost", "zzz", "last one")
    assert matched_rows(old, new).tolist() == [1, 2, GONE, 4]


def test_equal_texts_are_told_apart_by_their_other_cells():
    table = pd.DataFrame({"text": ["fine", "fine", "bad"], "who": ["ann", "bob", "cy"]})
    rows = matched_rows(planted_corpus(table), planted_corpus(table.iloc[1:]))
    assert rows.tolist() == [GONE, 0, 1]


def test_another_text_column_keeps_every_row():
    rows = matched_rows(planted_corpus(), planted_corpus(text_columns=("region",)))
    assert rows.tolist() == list(range(300))


def test_a_text_and_its_first_passage_stand_for_each_other():
    lines = ["Short.", "One two three four five. " * 8, "End."]
    whole, cut = texts(*lines), texts(*lines, passage_words=10)
    assert matched_rows(whole, cut).tolist() == [0, 1, len(cut.ids) - 1]
    assert matched_rows(cut, whole)[[0, 1, 2, -1]].tolist() == [0, 1, GONE, 2]


@pytest.mark.parametrize("order", [[2, 0, 1], [0, 2]])
def test_the_rows_of_a_count_table_are_found_by_their_counts(order):
    table = pd.DataFrame(
        {"site": list("abc"), "oak": [1, 0, 3], "ash": [2, 5, 0], "elm": [0, 1, 4]}
    )
    rows = matched_rows(corpus_of(table), corpus_of(table.iloc[order]))
    assert rows.tolist() == [order.index(n) if n in order else GONE for n in range(3)]


@limits(max_examples=15)
@given(st.lists(st.integers(0, 999), min_size=2, max_size=4), st.sampled_from(["", "key"]))
def test_a_document_keeps_its_id_through_any_files_even_those_that_lack_it(seeds, id_column):
    table = planted_table(sizes=(9, 9, 9, 9))
    table.loc[::3, "text"] = "Good"
    corpus = planted_corpus(table, id_column=id_column)
    ids = DocumentIds.first(corpus)
    first = dict(zip(table["key"], ids.present.tolist(), strict=True))
    for seed in seeds:
        part = table.sample(12, random_state=seed)
        earlier, corpus = corpus, planted_corpus(part, id_column=id_column)
        ids = ids.followed(earlier, corpus)
        assert ids.present.tolist() == [first[key] for key in part["key"]]
    assert sorted([*ids.present, *ids.absent]) == sorted(set(first.values()))


def test_the_stored_marks_of_absent_documents_mean_the_same_in_every_release():
    old = texts("gone for now", "still here")
    marks = DocumentIds.first(old).followed(old, texts("still here")).absent_marks
    assert marks["text"].tolist() == [17472625440401547307]
