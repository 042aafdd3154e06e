"""How firmly words belong to word clusters: their correlation, over documents, with each one."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import reciprocal, scale_columns, scale_rows

_LEAST_EFFECT = 0.25  # standard deviations
_ERRORS, _RARE_ERRORS = 2.0, 3.0  # standard errors; chance strays further for a rare word
_LARGEST_ERROR = 0.1  # so that a few documents can still have clusters
_CELLS_AT_ONCE, _MOST_PAIRS = 4_000_000, 20_000_000


@dataclass(frozen=True, eq=False)
class Usage:
    """Each word as a vector over the documents, of length 1, without the part that the documents'
    lengths explain. That part is kept aside, so that the vectors stay sparse."""

    vectors: csr_array  # documents x words
    lengths: np.ndarray  # the documents' lengths, as a unit vector
    by_length: np.ndarray  # each word's part along `lengths`
    documents: np.ndarray  # how many use each word

    @classmethod
    def of(cls, word_joint: csr_array) -> "Usage":
        roots = np.sqrt(np.diff(word_joint.indptr))
        vectors = scale_rows(word_joint, roots * reciprocal(word_joint.sum(axis=1)))
        lengths = roots / np.linalg.norm(roots)
        along, width = vectors.T @ lengths, vectors.shape[1]
        squares = np.bincount(vectors.indices, vectors.data**2, width)
        scales = reciprocal(np.sqrt(np.maximum(squares * (1 - 1e-6) - along**2, 0)))
        vectors = scale_columns(vectors, scales)
        vectors.data = vectors.data.astype(np.float32)
        return cls(vectors, lengths, along * scales, np.bincount(vectors.indices, minlength=width))

    def of_words(self, columns: np.ndarray) -> "Usage":
        parts = self.by_length[columns], self.documents[columns]
        return Usage(self.vectors[:, columns], self.lengths, *parts)

    @property
    def weights(self) -> np.ndarray:
        """A word's say in its cluster: the more documents use it the more, unless nearly all do."""
        return self.documents * np.log((len(self.lengths) + 1) / np.maximum(self.documents, 1))

    @property
    def effect_scales(self) -> np.ndarray:
        """The firmness at which the documents with a word use a cluster about one standard
        deviation more than the rest do."""
        shares = np.minimum(self.documents / len(self.lengths), 0.5)
        return np.sqrt(shares * (1 - shares))

    @property
    def least_firmness(self) -> np.ndarray:
        """Below this, a word's tie to a cluster may be chance, or is too slight to matter."""
        errors = _ERRORS + _RARE_ERRORS / np.sqrt(np.maximum(self.documents, 1))
        error = min(len(self.lengths) ** -0.5, _LARGEST_ERROR)
        return np.maximum(errors * error, _LEAST_EFFECT * self.effect_scales)

    def firmness(self, labels: np.ndarray, count: int) -> np.ndarray:
        """Words x clusters: each word's correlation with the weighted sum of a cluster's words,
        from which the word itself is left out."""
        weights = self.weights
        members = _members(labels, weights, count)
        products = -np.outer(self.by_length, self.by_length @ members).astype(np.float32)
        at_once = 1 + _CELLS_AT_ONCE // count
        for first in range(0, len(self.lengths), at_once):
            part = self.vectors
            if len(self.lengths) > at_once:
                part = part[first : first + at_once]
            products += part.T @ (part @ members).toarray()
        placed = np.flatnonzero(labels >= 0)
        own = products[placed, labels[placed]].astype(float)
        variances = np.bincount(labels[placed], own * weights[placed], count)
        products *= reciprocal(np.sqrt(np.maximum(variances, 0))).astype(np.float32)
        products[placed, labels[placed]] = _left_out(
            own, weights[placed], variances[labels[placed]]
        )
        return products

    def own_firmness(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each word's correlation with its own cluster: without itself, and with. 0 if loose."""
        count, weights = int(labels.max()) + 2, self.weights
        slots = labels.astype(np.int64) % count
        members = _members(slots, weights, count)
        sums = (self.vectors @ members).toarray().ravel()
        cells = np.repeat(np.arange(len(self.lengths)) * count, np.diff(self.vectors.indptr))
        cells += slots[self.vectors.indices]
        own = np.bincount(self.vectors.indices, self.vectors.data * sums[cells], len(labels))
        own -= self.by_length * (self.by_length @ members)[slots]
        variances = np.maximum(np.bincount(slots, own * weights, count), 0)[slots]
        placed = labels >= 0
        return (
            placed * _left_out(own, weights, variances),
            placed * own * reciprocal(np.sqrt(variances)),
        )

    def between_words(self, columns: np.ndarray) -> np.ndarray:
        """The correlations of these words; in a large corpus, over an even sample of it."""
        vectors, lengths = self.vectors[:, columns], self.lengths
        if (step := 1 + int((np.diff(vectors.indptr) ** 2.0).sum() // _MOST_PAIRS)) > 1:
            vectors, lengths = vectors[::step], lengths[::step] / np.linalg.norm(lengths[::step])
        along = (vectors.T @ lengths).astype(np.float32)
        return _correlations((vectors.T @ vectors).toarray() - np.outer(along, along))

    def between_clusters(self, labels: np.ndarray, count: int) -> np.ndarray:
        """Clusters x clusters: the correlations of the weighted sums of their words."""
        members = _members(labels, self.weights, count)
        sums, along = self.vectors @ members, self.by_length @ members
        return _correlations((sums.T @ sums).toarray() - np.outer(along, along))


def _members(labels: np.ndarray, weights: np.ndarray, count: int) -> csr_array:
    placed = np.flatnonzero(labels >= 0).astype(np.int32)
    cells = weights[placed].astype(np.float32), (placed, labels[placed].astype(np.int32))
    return csr_array(cells, shape=(len(labels), count))


def _correlations(products: np.ndarray) -> np.ndarray:
    scales = reciprocal(np.sqrt(np.maximum(products.diagonal() - 1e-6, 0))).astype(products.dtype)
    return np.clip(products * np.outer(scales, scales), -1, 1)


def _left_out(products: np.ndarray, weights: np.ndarray, variances: np.ndarray) -> np.ndarray:
    rest = variances - 2 * weights * products + weights**2
    # For a word that is all of its cluster, only rounding is left.
    rest[rest < 1e-4 * variances] = 0
    return np.clip((products - weights) * reciprocal(np.sqrt(np.maximum(rest, 0))), -1, 1)
