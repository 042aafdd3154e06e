import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.features.weights import inverse_document_frequency, unit_vectors, weigh

COUNTS = np.array([[3, 1, 0, 1], [0, 2, 0, 1], [1, 0, 0, 5]])
IDF = inverse_document_frequency(csr_array(COUNTS))


def test_idf_is_positive_and_finite_for_words_everywhere_and_nowhere():
    np.testing.assert_allclose(IDF, np.log([4 / 2, 4 / 2, 4 / 1, 4 / 3]))


@pytest.mark.parametrize(
    ("weighting", "expected"),
    [
        ("log", np.log1p(COUNTS) / np.log1p(COUNTS).sum(axis=1, keepdims=True)),
        ("counts", COUNTS / COUNTS.sum(axis=1, keepdims=True)),
        ("tfidf", COUNTS * IDF),
    ],
)
def test_a_row_is_weighed_the_same_alone_as_in_its_corpus(weighting, expected):
    np.testing.assert_allclose(weigh(csr_array(COUNTS), weighting, IDF).toarray(), expected)
    np.testing.assert_allclose(
        weigh(csr_array(COUNTS[1:2]), weighting, IDF).toarray(), expected[1:2]
    )


def test_an_empty_row_stays_empty():
    counts = csr_array([[0, 0, 0, 0], [1, 0, 0, 0]])
    assert weigh(counts, "log", IDF).sum(axis=1).tolist() == [0, 1]
    assert unit_vectors(counts, "log", IDF).sum(axis=1) == pytest.approx([0, 1])


def test_the_counts_are_left_alone():
    counts = csr_array(COUNTS.astype(float))
    weigh(counts, "log", IDF)
    np.testing.assert_array_equal(counts.toarray(), COUNTS)
