"""Word weights, and the sparse arithmetic that they need.

Given the IDF, each row is weighed on its own, so new documents can be too.
"""

import numpy as np
from scipy.sparse import csr_array


def inverse_document_frequency(counts: csr_array) -> np.ndarray:
    """log((documents + 1) / documents with the word): above 0 even for a word in all of them."""
    frequency = np.bincount(counts.indices[counts.data > 0], minlength=counts.shape[1])
    return np.log((counts.shape[0] + 1) / np.maximum(frequency, 1))


def weigh(counts: csr_array, weighting: str, idf: np.ndarray) -> csr_array:
    """Rows for the information methods. Under log and counts each sums to 1, unless empty."""
    frequencies = _term_frequencies(counts, weighting)
    if weighting == "tfidf":
        return scale_columns(frequencies, idf)
    return scale_rows(frequencies, reciprocal(frequencies.sum(axis=1)))


def unit_vectors(counts: csr_array, weighting: str, idf: np.ndarray) -> csr_array:
    """TF-IDF rows of length 1, for cosines."""
    return unit_rows(scale_columns(_term_frequencies(counts, weighting), idf))


def unit_rows(matrix: csr_array) -> csr_array:
    return scale_rows(matrix, reciprocal(np.sqrt(matrix.power(2).sum(axis=1))))


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return _with_data(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def scale_columns(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return _with_data(matrix, matrix.data * factors[matrix.indices])


def indicator(labels: np.ndarray) -> csr_array:
    """Groups x items, so that multiplying by it sums the items of each group.

    If any label is −1, those items get one more row, so that a label is always an index.
    """
    groups = len(group_sizes(labels))
    places = (labels.astype(np.int64) % groups, np.arange(len(labels)))
    return csr_array((np.ones(len(labels)), places), shape=(groups, len(labels)))


def group_sizes(labels: np.ndarray) -> np.ndarray:
    """How many items each row of `indicator` has."""
    sizes = np.bincount(labels[labels >= 0])
    apart = np.count_nonzero(labels < 0)
    return np.append(sizes, apart) if apart else sizes


def group_labels(labels: np.ndarray) -> np.ndarray:
    """The label of each row of `indicator`, which turns an argmax back into a label."""
    own = np.arange(int(labels.max()) + 1)
    return np.append(own, -1) if (labels < 0).any() else own


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1 / values, and 0 for 0."""
    return np.divide(1.0, values, out=np.zeros(values.shape), where=values > 0)


def _term_frequencies(counts: csr_array, weighting: str) -> csr_array:
    frequencies = csr_array(counts, dtype=np.float64, copy=True)
    frequencies.sum_duplicates()
    frequencies.eliminate_zeros()
    if weighting == "log":
        np.log1p(frequencies.data, out=frequencies.data)
    return frequencies


def _with_data(matrix: csr_array, data: np.ndarray) -> csr_array:
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)
