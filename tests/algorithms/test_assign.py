import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.algorithms.assign import affinities, assign, profiles
from coclust.methods import METHODS
from tests.algorithms.literal import features_of, planted


def test_profiles_are_smoothed_distributions_whatever_the_scale():
    joint = csr_array(np.array([[3.0, 1, 0], [3, 1, 0], [0, 0, 2]]))
    found = profiles(joint, np.array([0, 0, 1]))
    np.testing.assert_allclose(np.exp(found), [[0.75, 0.25, 0], [0, 0, 1]], atol=0.16)
    np.testing.assert_allclose(np.exp(found).sum(axis=1), 1)
    assert np.isfinite(found).all()
    np.testing.assert_allclose(profiles(joint / 50, np.array([0, 0, 1])), found)


def test_an_affinity_is_the_mean_log_probability_of_a_word():
    logs = np.log([[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]])
    found = affinities(csr_array(np.array([[6.0, 2, 0]])), logs)
    np.testing.assert_allclose(found, [0.75 * logs[:, 0] + 0.25 * logs[:, 1]])


def test_a_row_gets_the_same_answer_alone_and_in_a_batch():
    counts, docs, _ = planted(noise=0.5)
    joint = features_of(counts).joint
    logs = profiles(joint, docs)
    alone = [affinities(joint[[row]], logs)[0] for row in range(len(docs))]
    np.testing.assert_array_equal(alone, affinities(joint, logs))


def test_an_empty_row_is_in_no_cluster():
    logs = np.log([[0.9, 0.1], [0.1, 0.9]])
    assert assign(csr_array(np.array([[0.0, 1], [0, 0], [2, 0]])), logs, np.ones(2)).tolist() == [
        1,
        -1,
        0,
    ]


@pytest.mark.parametrize("clusters", [3, 6])
def test_fitted_documents_keep_their_cluster(clusters):
    features = features_of(planted(docs=60, noise=0.3)[0])
    labels = METHODS["sibcc"].fit(features, doc_clusters=clusters, other=False).doc_labels
    again = assign(features.joint, profiles(features.joint, labels), np.bincount(labels))
    assert (again == labels).mean() >= 0.95
