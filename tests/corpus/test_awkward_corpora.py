"""Awkward corpora, all the way to their clusters."""

import numpy as np
import pytest

from coclust.corpus.samples import load_sample
from coclust.corpus.text.languages import negations
from coclust.errors import InputError
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
from tests.corpus.helpers import as_csv, corpus_of, load

TEACHING = load_sample("teaching")
TINY = {
    "one document": ["rocket launch today"],
    "five documents": TEACHING.texts[:5],
    "twenty identical": ["rocket launch today"] * 20,
    "five words": ["oak ash", "ash elm", "fir yew", "yew oak"] * 5,
}


def purity(run, labels):
    known = np.array(labels)[run.matrix.rows]
    found = run.clustering.doc_labels
    largest = (np.unique(known[found == each], return_counts=True)[1].max() for each in set(found))
    return sum(largest) / len(known)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("case", TINY)
@pytest.mark.parametrize("settings", [{}, {"min_df": 1, "doc_clusters": 2}])
def test_a_tiny_corpus_gives_a_result_or_names_a_setting(case, method, settings):
    try:
        run = fit(corpus_of(TINY[case]), Settings.of(method=method, **settings))
    except InputError as error:
        assert "--" in str(error)
    else:
        assert len(run.clustering.doc_labels) == len(run.matrix.rows)
        assert np.isfinite(run.features.joint.data).all()


def test_short_survey_answers_are_clustered_with_their_negations():
    corpus = load_sample("survey")
    run = fit(corpus, Settings.of(doc_clusters=6, keep_words=negations("en")))
    assert {"not", "no"} <= set(run.matrix.words)
    assert len(run.clustering.ids("doc")) == 6
    assert 0 < len(corpus.ids) - len(run.matrix.rows) < 20


@pytest.mark.parametrize(
    "extra", [[" ".join(TEACHING.texts[:100]) * 200], ["zebra giraffe lion safari " * 3] * 2]
)
def test_neither_a_book_nor_two_outliers_take_over(extra):
    run = fit(corpus_of([*TEACHING.texts, *extra]), Settings.of(doc_clusters=6, min_df=2))
    assert purity(run, TEACHING.labels + ("extra",) * len(extra)) > 0.85


@pytest.mark.parametrize("method", ["sibcc", "ibcc", "aibcc", "itcc", "bisection"])
def test_separate_blocks_are_recovered_exactly(method):
    counts = np.kron(np.eye(3, dtype=int), np.ones((4, 3), int))
    rows = [["site", *"abcdefghi"], *([f"s{row}", *cells] for row, cells in enumerate(counts))]
    run = fit(load("a.csv", as_csv(rows)), Settings.of(method=method, doc_clusters=3))
    assert purity(run, np.repeat(range(3), 4)) == 1
