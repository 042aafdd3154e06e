from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coclust.algorithms.model import Clustering
from coclust.analysis.words import lookup as word_search
from coclust.analysis.words.clusters import (
    background_clusters,
    distinctiveness,
    ranked_columns,
    word_cluster_table,
)
from coclust.analysis.words.tables import top_words, word_table
from tests.analysis.runs import count_table_run, fitted, subset, with_other
from tests.store.runs import corpus_of, teaching_run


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


def test_words_that_go_together_across_all_themes_are_not_background():
    rng = np.random.default_rng(0)
    themes, across = np.arange(300) % 3, np.arange(300) // 3 % 4 == 0
    rates = np.column_stack([np.eye(3)[themes], across, np.ones(300)]).repeat(5, axis=1)
    table = pd.DataFrame(rng.poisson(rates) + np.eye(25, dtype=int)[rng.integers(25, size=300)])
    run = fitted(
        corpus_of(table.add_prefix("w").rename_axis("id").rename("d{}".format).reset_index()),
        doc_clusters=3,
    )
    run = replace(run, clustering=Clustering(themes, np.repeat(range(5), 5)))
    assert background_clusters(run) == {4}


def test_other_is_never_what_a_word_marks_and_loose_words_have_no_rank():
    run = with_other()
    table, loose = word_table(run), run.clustering.word_labels < 0
    in_themes = run.matrix.counts[run.clustering.doc_labels >= 0].sum(axis=0) > 0
    assert ((table["marks"] >= 0) == in_themes).all()
    assert (table[["cluster", "rank", "firmness"]].isna().eq(loose, axis=0)).all(axis=None)


def test_a_filter_changes_no_cards_order():
    run = teaching_run()
    seen = subset(run, np.arange(0, len(run.matrix.rows), 3))
    used = {run.matrix.words[column] for column in run.matrix.counts[::3].indices}
    assert len(used) < len(run.matrix.words)
    for cluster, words in top_words(seen, "word", 99).items():
        assert words == [w for w in top_words(run, "word", 99)[cluster] if w in used]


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
    spread = word_search.word_spread(run, word_search.uses_word(run, column))
    assert spread["documents"].sum() == word_table(run)["documents"][column]
    assert 0.5 < word_search.word_memberships(run, column)["share"].sum() < 1.01
    assert word_search.word_memberships(teaching_run(), column) is None
