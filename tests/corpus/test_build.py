from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.corpus import model
from coclust.corpus.account import account, reasons_left_out
from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import Layout, RowFilter
from coclust.corpus.text.passages import cut_passages
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.helpers import as_csv, corpus_of, load, read

ROWS = [
    ["Response ID", "url", "Category", "shop", "title", "Q4"],
    ["007", "http://a.example/one-long-page", "Sport", "x", "Goal", "The match was won late"],
    ["008", "http://a.example/two-long-page", " sport ", "y", "Soup", "The soup was too hot"],
    ["008", "http://a.example/six-long-page", "", "X ", "", "The match was lost"],
    ["010", "http://a.example/ten-long-page", "Food", "y", "Cake", ""],
    ["011", "http://a.example/any-long-page", "Sport", "z", "Cup", "A cup match at home"],
]
SOURCE = read("a.csv", as_csv(ROWS))
LAYOUT = guess_layout(SOURCE)


def test_the_columns_are_guessed():
    assert Layout(("Q4",), "Category", "Response ID", ("shop",)) == LAYOUT


def test_ids_stay_as_typed_and_labels_are_normalised():
    corpus = make_corpus(SOURCE, LAYOUT)
    assert corpus.ids == ("007", "008", "008", "010", "011")
    assert corpus.labels == ("Sport", "Sport", "", "Food", "Sport")
    assert corpus.table.to_numpy().tolist() == ROWS[1:]


def test_text_columns_are_joined():
    corpus = make_corpus(SOURCE, replace(LAYOUT, text_columns=("title", "Q4")))
    assert corpus.texts[1:4] == ("Soup\n\nThe soup was too hot", "The match was lost", "Cake")


def test_filtered_rows_stay_in_the_table_with_a_reason():
    filters = {"keep": RowFilter("shop", ("x",)), "additional": RowFilter("shop", ("z",))}
    corpus = make_corpus(SOURCE, replace(LAYOUT, **filters))
    assert corpus.left_out == ("", model.FILTERED_OUT, "", model.FILTERED_OUT, model.ADDITIONAL)
    assert corpus.additional_texts == ("A cup match at home",)
    with pytest.raises(InputError, match="row filter"):
        make_corpus(SOURCE, replace(LAYOUT, keep=RowFilter("shop", ("w",))))


def test_an_unknown_column_lists_the_columns():
    with pytest.raises(InputError, match=r"“body”.*Response ID, url, Category, shop, title, Q4"):
        make_corpus(SOURCE, Layout(("body",)))


def test_the_fingerprint_follows_content_and_layout_but_not_the_name():
    fingerprint = make_corpus(SOURCE, LAYOUT).fingerprint
    assert load("b.tsv", as_csv(ROWS, delimiter="\t")).fingerprint == fingerprint
    assert make_corpus(SOURCE, replace(LAYOUT, label_column="")).fingerprint != fingerprint
    assert make_corpus(SOURCE, LAYOUT, SOURCE).fingerprint != fingerprint
    assert corpus_of(["ab", "c"]).fingerprint != corpus_of(["a", "bc"]).fingerprint


def test_each_passage_is_a_row_with_its_documents_metadata():
    text = "Mr. Jones came by today. He sold us a goat. It ate the whole hedge."
    source = read("a.csv", as_csv([["id", "label", "text"], ["a", "x", text], ["b", "y", "Short"]]))
    corpus = make_corpus(source, replace(guess_layout(source), passage_words=5))
    assert corpus.ids == ("a#1", "a#2", "a#3", "b")
    assert corpus.labels == ("x", "x", "x", "y")
    assert corpus.texts[0] == "Mr. Jones came by today."
    assert tuple(corpus.table["text"]) == corpus.texts


def test_passages_of_joined_columns_leave_the_shorter_column_as_typed():
    rows = [["title", "text"], ["Goats", "He sold us a goat. It ate the whole hedge."]]
    source = read("a.csv", as_csv(rows))
    layout = replace(guess_layout(source), text_columns=("title", "text"), passage_words=5)
    corpus = make_corpus(source, layout)
    assert corpus.table["title"].tolist() == ["Goats", "Goats"]
    assert tuple(corpus.table["text"]) == corpus.texts


def test_text_without_stops_or_spaces_is_cut_too():
    assert len(cut_passages("word " * 1000, 100)) == 10
    assert len(cut_passages("这家酒店的房间很干净。" * 100, 60)) == 10


@given(st.text("aB .!\n好。"), st.integers(1, 8))
def test_passages_hold_the_whole_text(text, words):
    assert "".join("".join(cut_passages(text, words)).split()) == "".join(text.split())


def test_every_row_is_accounted_for():
    corpus = corpus_of(["oak", "ash oak", "ash", "", "42", "and the", "unique"])
    matrix = build_matrix(corpus, TextSettings(min_df=2, language="en"))
    assert matrix.words == ("ash", "oak")
    assert account(corpus, matrix) == "7 rows read, 3 clustered, 4 left out"
    assert reasons_left_out(matrix) == {model.NO_WORDS: 2, model.NO_TEXT: 1, model.NO_KEPT_WORDS: 1}
