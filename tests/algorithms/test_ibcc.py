import numpy as np
import pytest

from coclust.algorithms.ibcc import soft
from coclust.algorithms.ibcc.split_merge import merged, numbered_like, resplit
from coclust.methods import METHODS
from tests.algorithms import literal
from tests.algorithms.literal import features_of, planted


def random_sides(features, counts, seed=0):
    rng = np.random.default_rng(seed)
    return [
        soft.partition(axis, rng.dirichlet(np.full(count, 0.5), len(axis.masses)))
        for axis, count in zip(soft.axes_of(features), counts, strict=True)
    ]


def objective(features, docs, words, alpha):
    q_docs, q_words = docs.memberships.astype(float), words.memberships.astype(float)
    return literal.ibcc_objective(features, q_docs, q_words, alpha)


@pytest.mark.parametrize("top_k", [0, 4])
@pytest.mark.parametrize("alpha", [0.3, 0.8, 0.99])
@pytest.mark.parametrize("counts", [(3, 5), (9, 41)])
def test_updates_equal_the_equations(counts, alpha, top_k):
    features = features_of(planted(noise=0.3)[0], top_k=top_k, weighting="tfidf")
    docs, words = random_sides(features, counts)
    joint, by_word = features.joint.toarray(), features.word_joint.toarray()
    q_docs, q_words = docs.memberships, words.memberships
    expected_docs = literal.ibcc_update(joint, by_word @ q_words, q_docs, alpha)
    expected_words = literal.ibcc_update(by_word.T, by_word.T @ q_docs, q_words, alpha)
    new_docs, new_words = soft.update(docs, words, alpha)[0], soft.update(words, docs, alpha)[0]
    np.testing.assert_allclose(new_docs.memberships, expected_docs, atol=1e-4)
    np.testing.assert_allclose(new_words.memberships, expected_words, atol=1e-4)


@pytest.mark.parametrize("top_k", [0, 4])
def test_the_history_holds_the_three_informations(top_k):
    features = features_of(planted()[0], top_k=top_k)
    docs, words = random_sides(features, (4, 9))
    row = soft.history_row(docs, words, 0.8, 1)
    parts = [row[name] for name in ("i_words_doc_clusters", "i_docs_word_clusters", "i_clusters")]
    expected = literal.i_out_parts(features, docs.memberships, words.memberships)
    np.testing.assert_allclose(parts, expected, atol=1e-5)
    assert row["i_out"] == pytest.approx(sum(expected), abs=2e-5)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("alpha", [0.6, 0.8, 0.99])
@pytest.mark.parametrize("top_k", [0, 4])
def test_no_half_step_raises_the_objective(top_k, alpha, hard):
    features = features_of(planted(noise=0.4)[0], top_k=top_k)
    docs, words = random_sides(features, (4, 6))
    docs, words, _ = soft.settle(docs, words, alpha, 1, lambda: None, hard=hard)
    values = [objective(features, docs, words, alpha)]
    for _ in range(8):
        docs, _moved = soft.update(docs, words, alpha, hard)
        values.append(objective(features, docs, words, alpha))
        words, _moved = soft.update(words, docs, alpha, hard)
        values.append(objective(features, docs, words, alpha))
    assert np.diff(values).max() < 1e-6


def test_splitting_and_merging_never_raise_the_objective():
    features = features_of(planted(5, noise=0.3)[0])
    docs, words = random_sides(features, (5, 5))
    rng = np.random.default_rng(0)
    values = [objective(features, docs, words, 0.9)]
    for _ in range(5):
        docs = resplit(docs, words, 0.9, 5, rng, lambda: None)
        values.append(objective(features, docs, words, 0.9))
    assert np.diff(values).max() < 1e-5
    assert values[-1] < values[0] - 0.1


def test_clusters_that_coincide_count_as_one():
    counts, labels, _ = planted()
    features = features_of(counts)
    docs, words = random_sides(features, (1, 4))
    doubled = soft.partition(docs.axis, np.tile(literal.one_hot(labels), 2) / 2)
    assert literal.same_partition(merged(doubled, words, 0.9, 6, lambda: None).labels(), labels)
    assert merged(doubled, words, 0.9, 6, lambda: None).count == 3


def test_a_split_leaves_its_id_with_the_larger_part():
    axis, _ = soft.axes_of(features_of(np.eye(6) + 1))
    old = soft.partition(axis, literal.one_hot(np.array([0, 0, 0, 1, 1, 1])))
    new = soft.partition(axis, literal.one_hot(np.array([0, 2, 2, 1, 1, 1])))
    assert numbered_like(new, old).labels().tolist() == [2, 0, 0, 1, 1, 1]


def test_hard_memberships_are_whole_and_soft_ones_are_not():
    features = features_of(planted(noise=0.3)[0])
    fit = METHODS["ibcc-fixed"].fit
    assert set(fit(features, doc_clusters=3, hard=True).doc_memberships.flat) == {0, 1}
    assert fit(features, doc_clusters=3, alpha=0.8).word_memberships.max(axis=1).min() < 0.99


def test_below_the_first_split_there_are_no_clusters():
    found = METHODS["ibcc-fixed"].fit(features_of(planted(noise=0.3)[0]), alpha=0.3)
    assert not found.doc_labels.any()
    assert not found.word_labels.any()
    assert "no clusters yet" in found.notes[0]
