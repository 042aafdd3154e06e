import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.errors import InputError
from coclust.features import build, expansion
from coclust.features.model import FeatureSettings
from coclust.features.weights import inverse_document_frequency, unit_vectors

RNG = np.random.default_rng(0)
COUNTS = csr_array(RNG.poisson(0.8, (30, 40)))
ADDITIONAL = csr_array(RNG.poisson(0.8, (17, 40)))
X, A = (
    unit_vectors(each, "log", inverse_document_frequency(COUNTS)).toarray()
    for each in (COUNTS, ADDITIONAL)
)


def features(counts=COUNTS, additional=None, **settings):
    return build.build_features(csr_array(counts), FeatureSettings(**settings), additional)


def largest(cosines, k):
    return np.where(cosines >= np.sort(cosines, axis=1)[:, [-k]], cosines, 0)


def test_expansion_is_off_by_default():
    plain = features(additional=ADDITIONAL)
    assert plain.similarities is None
    assert plain.joint.shape == plain.vectors.shape == COUNTS.shape
    np.testing.assert_allclose(plain.joint.sum(axis=1), 1 / 30)


@pytest.mark.parametrize("cells", [1, 100, 10_000])
def test_top_k_equals_the_dense_search_whatever_the_band(cells, monkeypatch):
    monkeypatch.setattr(expansion, "_CELLS_AT_ONCE", cells)
    found = features(additional=ADDITIONAL, top_k=4).similarities
    np.testing.assert_allclose(found.toarray(), largest(X @ A.T, 4), atol=1e-6)
    neighbours = features(top_k=4).similarities
    np.testing.assert_allclose(neighbours.toarray(), largest(X @ X.T - np.eye(30), 4), atol=1e-6)


def test_ties_give_exactly_k_and_never_the_document_itself():
    found = features([[1, 2]] * 4, top_k=2).similarities.toarray() > 0
    assert [np.flatnonzero(row).tolist() for row in found] == [[1, 2], [0, 2], [0, 1], [0, 1]]


def test_published_expansion_without_top_k_is_a_linear_kernel():
    vectors = features(additional=ADDITIONAL, top_k=17, expansion="published").vectors.toarray()
    kernel = X @ (np.eye(40) + A.T @ A) @ X.T
    cosines = kernel / np.sqrt(np.outer(kernel.diagonal(), kernel.diagonal()))
    np.testing.assert_allclose(vectors @ vectors.T, cosines, atol=1e-6)


@pytest.mark.parametrize("top_k", [1, 5])
def test_balanced_similarities_take_a_fixed_share_of_each_document(top_k):
    expanded = features(additional=ADDITIONAL, top_k=top_k)
    np.testing.assert_allclose(expanded.joint[:, 40:].sum(axis=1), 0.3 / 30)
    np.testing.assert_allclose(expanded.word_joint.toarray(), features().joint.toarray())
    words, similarities = np.split(expanded.vectors.toarray(), [40], axis=1)
    ratios = np.linalg.norm(similarities, axis=1) / np.linalg.norm(words, axis=1)
    np.testing.assert_allclose(ratios, 0.5)


def test_unused_related_documents_keep_their_place_only_in_the_similarities():
    expanded = features([[1, 0], [1, 0], [0, 1]], csr_array([[0, 0], [2, 0]]), top_k=1)
    assert expanded.similarities.toarray().tolist() == [[0, 1], [0, 1], [0, 0]]
    assert expanded.joint.shape == (3, 3)
    np.testing.assert_allclose(expanded.joint.sum(axis=1), 1 / 3)


def test_settings_that_cannot_apply_in_full_get_a_note():
    assert "from 99 to 17" in features(additional=ADDITIONAL, top_k=99).notes[0]
    assert "from 99 to 29" in features(top_k=99).notes[0]
    assert "from 99 to 30" in features(svd_dims=99).notes[0]
    assert "no effect" in features(np.eye(3), top_k=1).notes[0]


def test_too_many_similarities_are_refused(monkeypatch):
    monkeypatch.setattr(build, "MAX_SIMILARITIES", 90)
    with pytest.raises(InputError, match="at most 3 with 30 documents"):
        features(top_k=4)


def test_a_matrix_of_zeros_is_refused():
    with pytest.raises(InputError, match="nothing to cluster"):
        features(np.zeros((2, 2)))


def test_svd_keeps_the_cosines_of_the_leading_dimensions():
    left, singular, _ = np.linalg.svd(X, full_matrices=False)
    expected = (left * singular)[:, :25]
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    found = features(svd_dims=25).vectors
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-6)
