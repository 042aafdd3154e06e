from dataclasses import replace

import numpy as np
import pytest

from coclust.analysis import word_search
from coclust.analysis.word_clusters import (
    background_clusters,
    distinctiveness,
    ranked_columns,
    word_cluster_table,
)
from coclust.analysis.words import word_table
from tests.analysis.runs import count_table_run
from tests.store.runs import teaching_run


def regrouped(word_labels):
    """The count table in its three planted groups of rows."""
    run = count_table_run()
    labels = {"doc_labels": np.repeat([0, 1, 2], 6), "word_labels": np.array(word_labels)}
    return replace(run, clustering=replace(run.clustering, **labels))


def test_the_slider_runs_from_frequent_to_distinctive():
    run = teaching_run()
    columns = np.arange(len(run.matrix.words))
    counts = word_table(run)["count"].to_numpy()
    assert (np.diff(counts[ranked_columns(run, columns, 0)]) <= 0).all()
    assert (np.diff(distinctiveness(run)[ranked_columns(run, columns, 1)]) <= 1e-12).all()


def test_a_cluster_spread_over_all_documents_is_background_and_comes_last():
    run = regrouped([0, 1, 1, 1, 0, 2, 2, 2, 0, 3, 3, 3])
    table = word_cluster_table(run)
    assert background_clusters(run) == {0}
    assert table["cluster"].iloc[-1] == 0
    assert {row.cluster: list(row.marks) for row in table[:3].itertuples()} == {
        1: [0],
        2: [1],
        3: [2],
    }


@pytest.mark.parametrize("typed", ["planet", "PLANETS", " Planet's ", "planets,"])
def test_a_word_is_found_in_any_form(typed):
    run = teaching_run()
    assert run.matrix.terms[word_search.find_word(run, typed)] == "planet"


def test_a_missing_word_gets_a_reason_and_a_hint():
    run = teaching_run()
    assert word_search.find_word(run, "the") is word_search.find_word(run, "the planet") is None
    assert "stop word" in word_search.why_missing(run, "The")
    assert word_search.find_word(run, "planet") in word_search.spelled_alike(run, "plnet")


def test_nearest_words_are_those_of_the_same_planted_group():
    assert set(word_search.nearest_words(count_table_run(), 5, 2)["column"]) <= {4, 6, 7}


def test_spread_and_memberships_add_up():
    run = teaching_run("ibcc").at_alpha(0.6)
    column = word_search.find_word(run, "planet")
    spread = word_search.word_spread(run, column)
    assert spread["documents"].sum() == word_table(run)["documents"][column]
    assert 0.5 < word_search.word_memberships(run, column)["share"].sum() < 1.01
    assert word_search.word_memberships(teaching_run(), column) is None
