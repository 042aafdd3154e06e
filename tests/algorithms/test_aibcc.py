import gc
import weakref
from itertools import combinations

import numpy as np
import pytest

from coclust.algorithms.cuts import cut, seed_counts
from coclust.algorithms.ibcc import seeding
from coclust.errors import InputError
from coclust.methods import METHODS
from tests.algorithms import literal
from tests.algorithms.literal import features_of, one_hot, planted

fit = METHODS["aibcc"].fit


@pytest.fixture
def features():
    return features_of(planted(4, words=30, noise=0.3)[0])


@pytest.mark.parametrize(
    ("gamma", "inverse_beta", "top_k"), [(1, 0, 0), (0.2, 0, 3), (3, 0.05, 0), (1, 0.5, 0)]
)
def test_each_merge_is_the_cheapest_and_costs_the_drop_in_the_objective(gamma, inverse_beta, top_k):
    features = features_of(planted(noise=0.3)[0], top_k=top_k)
    settings = {"gamma": gamma, "inverse_beta": inverse_beta, "doc_seeds": 7, "word_seeds": 9}
    tree = fit(features, doc_clusters=3, **settings).tree
    labels = {True: tree.doc_seeds, False: tree.word_seeds}

    def objective(labels):  # Eq. 5.13
        sides = features, one_hot(labels[True]), one_hot(labels[False])
        return sum(literal.i_out_parts(*sides)) - inverse_beta * literal.i_in(*sides)

    def after(docs, kept, joined):
        return labels | {docs: np.where(labels[docs] == joined, kept, labels[docs])}

    def least_cost(docs):
        pairs = combinations(np.unique(labels[docs]), 2)
        costs = [objective(labels) - objective(after(docs, *pair)) for pair in pairs]
        return min(costs, default=np.inf)

    for docs, pair, cost in zip(tree.merges_docs, tree.pairs, tree.costs, strict=True):
        assert docs == (least_cost(False) > gamma * least_cost(True))
        assert cost == pytest.approx(least_cost(docs), abs=2e-6)
        before, labels = objective(labels), after(docs, *pair)
        assert cost == pytest.approx(before - objective(labels), abs=2e-6)
    assert len(set(labels[True])) == len(set(labels[False])) == 1


@pytest.mark.parametrize("counts", [(1, None), (2, 2), (7, None), (5, 40), (20, None)])
def test_a_fit_equals_the_cut_of_another(features, counts):
    direct = fit(features, 2, doc_clusters=counts[0], word_clusters=counts[1])
    other = fit(features_of(planted(4, words=30, noise=0.3)[0]), 2, doc_clusters=4)
    recut = cut(other, *counts)
    np.testing.assert_array_equal(recut.doc_labels, direct.doc_labels)
    np.testing.assert_array_equal(recut.word_labels, direct.word_labels)
    assert (recut.steps, recut.notes, recut.tree) == (direct.steps, direct.notes, other.tree)


def test_the_cut_is_where_the_trajectory_first_reaches_the_count(features):
    found = fit(features, doc_clusters=6)
    rows = [step.values for step in found.steps]
    assert rows[0] == {"doc_clusters": 32, "word_clusters": 96, "cost": 0}
    assert (rows[-1]["doc_clusters"], rows[-1]["word_clusters"]) == (1, 1)
    reached = next(row for row in rows if row["doc_clusters"] == 6)
    assert len(set(found.word_labels)) == reached["word_clusters"]


def test_a_lower_gamma_leaves_more_word_clusters(features):
    counts = [fit(features, gamma=gamma).word_labels.max() for gamma in (0.1, 0.5, 2)]
    assert counts[0] > counts[1] > counts[2]


def test_cuts_above_the_seeds_are_refused(features):
    with pytest.raises(InputError, match="--doc-seeds"):
        cut(fit(features), 33)
    with pytest.raises(InputError, match="--word-seeds"):
        cut(fit(features), 4, 97)
    with pytest.raises(InputError, match="--doc-seeds"):
        fit(features, doc_clusters=8, doc_seeds=7)


def test_automatic_seeds_hold_still_over_the_usual_cuts(features):
    assert {seed_counts(features, count, None, None, None) for count in range(2, 21)} == {(32, 96)}
    assert seed_counts(features, 40, None, None, None) == (64, 120)


def test_small_inputs_start_from_singletons():
    tree = fit(features_of(np.eye(6, 7) + np.eye(6, 7, 1)), doc_clusters=2).tree
    assert sorted(tree.doc_seeds) == list(range(6))
    assert sorted(tree.word_seeds) == list(range(7))


def test_moving_gamma_or_the_cut_does_not_seed_again(features, monkeypatch):
    first = fit(features)
    monkeypatch.setattr(seeding, "bisect", None)
    moved = fit(features, doc_clusters=12, word_clusters=5, gamma=3)
    np.testing.assert_array_equal(moved.tree.doc_seeds, first.tree.doc_seeds)


def test_remembered_seeds_do_not_keep_their_features_alive():
    features = features_of(planted()[0])
    fit(features)
    reference = weakref.ref(features)
    del features
    gc.collect()
    assert reference() is None


def test_refining_moves_strays_to_their_own_block():
    counts, blocks, _ = planted(2, noise=0.1)
    seeds = 2 * blocks + np.arange(40) % 2
    seeds[[0, -1]] = seeds[[-1, 0]]
    refined = seeding.refined(
        features_of(counts).joint, seeds, np.random.default_rng(0), lambda done: None
    )
    assert len(set(refined)) == len(set(zip(refined, blocks, strict=True))) == 4
