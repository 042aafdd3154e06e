import numpy as np
import pytest

from coclust.analysis.runs.hierarchy import dendrogram, merge_cost_table, seed_lifts
from coclust.analysis.steps import step_table
from tests.store.runs import teaching_run


@pytest.mark.parametrize("side", ["doc", "word"])
@pytest.mark.parametrize("clusters", [1, 2, 7])
def test_the_cut_line_crosses_one_branch_for_each_cluster(side, clusters):
    tree = dendrogram(teaching_run("aibcc").cut(clusters, clusters), side)
    above = tree.joins["height"] > tree.cut_height
    assert above.sum() == clusters - 1
    assert (above == (tree.joins["cluster"] < 0)).all()
    assert np.count_nonzero(np.diff(tree.leaves["cluster"])) == clusters - 1
    assert (tree.joins["left"] < tree.joins["right"]).all()


def test_branches_never_point_down_when_merges_gain():
    joins = dendrogram(teaching_run("aibcc", inverse_beta=5.0), "doc").joins
    assert (joins["height"] >= joins[["left_height", "right_height"]].max(axis=1)).all()


def test_merge_costs_are_those_of_the_trajectory():
    run = teaching_run("aibcc")
    steps = step_table(run.clustering.steps)
    merged = steps[steps["doc_clusters"].diff() < 0]
    costs = merge_cost_table(run.clustering.tree, "doc")
    np.testing.assert_allclose(costs["cost"], merged["cost"])
    np.testing.assert_array_equal(costs["clusters"], merged["doc_clusters"] + 1)


def test_the_heatmap_follows_the_leaves():
    run = teaching_run("aibcc")
    docs, words, tree = dendrogram(run, "doc"), dendrogram(run, "word"), run.clustering.tree
    joint = run.features.word_joint.toarray()
    rows, columns = tree.doc_seeds == docs.leaves["seed"][3], tree.word_seeds[:, None]
    for place, seed in enumerate(words.leaves["seed"][:10]):
        chosen = (columns == seed).ravel()
        lift = joint[rows][:, chosen].sum() / joint[rows].sum() / joint[:, chosen].sum()
        assert seed_lifts(run, docs, words).iloc[3, place] == pytest.approx(lift, rel=1e-4)
