from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coclust.algorithms.model import OTHER, Clustering
from coclust.analysis.blocks import block_order
from coclust.analysis.documents.excerpts import excerpt, quotations, text_of
from coclust.analysis.documents.ranking import best_first, deciding_words, likeness, typicality
from coclust.analysis.documents.related import pulled_by
from coclust.analysis.documents.strength import document_strengths, run_profiles
from coclust.analysis.runs.zoom import zoom
from coclust.analysis.words.lookup import find_word
from coclust.analysis.words.tables import top_columns
from tests.analysis.runs import SHAPES, count_table_run, fitted, subset
from tests.store.runs import corpus_of, teaching_run


@pytest.mark.parametrize("shape", ["labelled", "own neighbours", "other and loose", "count table"])
def test_the_deciding_words_add_up_to_the_lead(shape):
    run = SHAPES[shape]()
    placed = np.flatnonzero(run.clustering.doc_labels[:15] != OTHER)
    pulls = [deciding_words(run, doc)["pull"].sum() for doc in placed]
    np.testing.assert_allclose(
        pulls, document_strengths(run)["lead_by_words"][:15][placed], atol=1e-5
    )


def test_typicality_equals_its_literal_definition():
    run = teaching_run()
    joint, labels = run.features.word_joint.toarray(), run.clustering.doc_labels
    in_cluster = np.exp(run_profiles(run))[labels]
    worth = np.sqrt(in_cluster) * np.log(in_cluster / joint.sum(axis=0))
    lengths = np.count_nonzero(joint, axis=1)
    means = np.average(worth, axis=1, weights=joint)
    expected = means * lengths / (lengths + np.median(lengths))
    np.testing.assert_allclose(typicality(run), expected, atol=1e-5)


@pytest.mark.parametrize("shape", ["additional documents", "count table"])
def test_likeness_is_a_cosine_that_no_filter_changes(shape):
    run = SHAPES[shape]()
    counts = run.matrix.counts.toarray()
    vectors = np.log1p(counts) * np.log((len(counts) + 1) / (counts > 0).sum(axis=0))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    row, docs = run.matrix.rows[4], np.array([0, 2, 9])
    np.testing.assert_allclose(likeness(run, row), vectors @ vectors[4], atol=1e-6)
    np.testing.assert_allclose(likeness(subset(run, docs), row), vectors @ vectors[4], atol=1e-6)


def test_likeness_goes_by_meaning_where_there_is_some():
    run = teaching_run()
    meaning = np.eye(2, dtype=np.float32)[np.arange(len(run.matrix.rows)) % 2]
    run = replace(run, features=replace(run.features, meaning=meaning))
    np.testing.assert_array_equal(likeness(run, run.matrix.rows[1]), meaning[:, 1])


def test_an_excerpt_of_a_long_text_shows_the_word():
    texts = [
        "Plain filler words. " * 900 + "A rare Walrus swims. " + "More filler. " * 90,
        "Walrus",
    ]
    corpus = corpus_of(pd.DataFrame({"text": texts}), text_columns=("text",), passage_words=0)
    run = fitted(corpus, doc_clusters=1, min_df=1)
    column = find_word(run, "walrus")
    for part in (excerpt(run, 0, 200, {column}), excerpt(run, 0, 200, query="rare wal*")):
        assert part.cut_before and part.cut_after and len(part.text) <= 200
        assert [part.text[a:b] for a, b, each in part.spans if each == column] == ["Walrus"]


def test_a_row_of_counts_is_written_out():
    run = count_table_run()
    part = excerpt(run, 7, 1000)
    assert {part.text[a:b] for a, b, _ in part.spans} == {
        run.matrix.words[column] for column in run.matrix.counts[[7]].indices
    }


def test_an_oddity_of_rare_words_is_not_the_most_typical_document():
    texts = ["qzx wvk jjq", *["tax budget deficit"] * 20, *["school teacher budget"] * 20]
    corpus = corpus_of(pd.DataFrame({"text": texts}), text_columns=("text",))
    run = fitted(corpus, doc_clusters=2, min_df=1, language="en")
    run = replace(run, clustering=Clustering(np.repeat([0, 1], [21, 20])))
    assert quotations(run)[0].text == "tax budget deficit"
    assert typicality(run)[0] < typicality(run)[1]


def test_a_quotation_is_verbatim_from_its_cluster_and_has_a_top_word():
    run = teaching_run()
    for cluster, quote in quotations(run).items():
        assert run.clustering.doc_labels[quote.doc] == cluster
        assert quote.text in text_of(run, quote.doc)
        assert {column for *_, column in quote.spans} & set(top_columns(run, "doc")[cluster])


def test_a_zoom_holds_exactly_the_entries_of_its_block():
    run = teaching_run()
    doc_cluster, word_cluster = (side[0] for side in block_order(run))
    block = run.matrix.counts.toarray()
    block *= np.outer(
        run.clustering.doc_labels == doc_cluster, run.clustering.word_labels == word_cluster
    )
    close_up = zoom(run, doc_cluster, word_cluster)
    assert sorted(close_up.docs) == np.flatnonzero(block.any(axis=1)).tolist()
    assert sorted(close_up.columns) == np.flatnonzero(block.any(axis=0)).tolist()
    rows, columns = close_up.cells.shape
    expected = block[np.ix_(close_up.docs[:rows], close_up.columns[:columns])]
    np.testing.assert_array_equal(close_up.cells, expected)


def test_additional_documents_pull_towards_the_cluster_of_their_like():
    run = SHAPES["additional documents"]()
    firmest = best_first(run.clustering.doc_labels != OTHER, typicality(run))[0]
    pulls = pulled_by(run, firmest)
    assert set(pulls["text"]) <= set(run.corpus.additional_texts)
    assert pulls["similarity"].iloc[0] == run.features.similarities[[firmest]].max()
    assert pulls["cluster"].iloc[0] == run.clustering.doc_labels[firmest]
