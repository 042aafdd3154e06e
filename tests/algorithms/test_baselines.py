import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.algorithms.ibcc.itcc import reassign
from coclust.methods import METHODS
from tests.algorithms import literal
from tests.algorithms.literal import features_of, one_hot, planted

FEATURES = features_of(planted(noise=0.6)[0])
JOINT = FEATURES.joint.toarray()


def random_labels(seed):
    rng = np.random.default_rng(seed)
    return rng.permutation(JOINT.shape[0]) % 4, rng.permutation(JOINT.shape[1]) % 6


def test_itcc_assigns_by_the_printed_distance():
    docs, words = random_labels(0)
    blocks = one_hot(docs).T @ JOINT @ one_hot(words)
    within_word_cluster = JOINT.sum(axis=0) / blocks.sum(axis=0)[words]
    profiles = blocks[:, words] * within_word_cluster  # q(w | d̃), unscaled
    expected = literal.divergences(JOINT, profiles).argmin(axis=1)
    np.testing.assert_array_equal(reassign(csr_array(JOINT @ one_hot(words)), docs), expected)


@pytest.mark.parametrize("seed", range(4))
def test_itcc_never_loses_information_or_a_cluster(seed):
    docs, words = random_labels(seed)
    kept = []
    for _ in range(6):
        kept.append(literal.information(one_hot(docs).T @ JOINT @ one_hot(words)))
        docs = reassign(csr_array(JOINT @ one_hot(words)), docs)
        kept.append(literal.information(one_hot(docs).T @ JOINT @ one_hot(words)))
        words = reassign(csr_array(JOINT.T @ one_hot(docs)), words)
    assert np.diff(kept).min() > -1e-12
    assert kept[-1] > kept[0]
    assert (len(set(docs)), len(set(words))) == (4, 6)


@pytest.mark.parametrize("clusters", [2, 5, 11])
def test_no_single_move_improves_a_bisection(clusters):
    vectors = FEATURES.vectors.toarray()
    labels = METHODS["bisection"].fit(FEATURES, doc_clusters=clusters).doc_labels

    def i2(labels):
        return np.linalg.norm(one_hot(labels).T @ vectors, axis=1).sum()

    for doc in range(len(labels)):
        for cluster in range(clusters):
            assert i2(np.where(np.arange(len(labels)) == doc, cluster, labels)) < i2(labels) + 1e-5


def test_bisection_reads_signed_svd_coordinates():
    counts, blocks, _ = planted(4)
    features = features_of(counts, svd_dims=4)
    assert features.vectors.min() < 0
    found = METHODS["bisection"].fit(features, doc_clusters=4)
    assert literal.same_partition(found.doc_labels, blocks)
