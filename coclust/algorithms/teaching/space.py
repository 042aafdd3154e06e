"""Documents as unit vectors of their words and, where there is a model, of their meaning."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import (
    indicator,
    inverse_document_frequency,
    reciprocal,
    unit_vectors,
)

WORD_SHARE = 0.35  # of a cosine, beside meaning


def unit(rows: np.ndarray) -> np.ndarray:
    return rows * reciprocal(np.linalg.norm(rows, axis=1, keepdims=True)).astype(rows.dtype)


@dataclass(frozen=True, eq=False)
class Space:
    words: csr_array
    meaning: np.ndarray  # it has no columns without a model

    @classmethod
    def of(cls, counts: csr_array, meaning: np.ndarray | None) -> "Space":
        words = unit_vectors(counts, "log", inverse_document_frequency(counts)).astype(np.float32)
        if meaning is None:
            return cls(words, np.zeros((counts.shape[0], 0), np.float32))
        centred = unit(meaning.astype(np.float32) - meaning.mean(axis=0, dtype=np.float32))
        return cls(words * WORD_SHARE**0.5, centred * (1 - WORD_SHARE) ** 0.5)

    def __len__(self) -> int:
        return self.words.shape[0]

    def centroids(self, labels: np.ndarray) -> np.ndarray:
        """A unit row for each row of `indicator(labels)`."""
        groups = indicator(labels).astype(np.float32)
        return unit(np.hstack([(groups @ self.words).toarray(), groups @ self.meaning]))

    def closeness(self, labels: np.ndarray) -> np.ndarray:
        """Each document's cosine to each row of `indicator(labels)`, with itself left out."""
        groups, docs = indicator(labels).astype(np.float32), np.arange(len(labels))
        words, meaning = (groups @ self.words).toarray(), groups @ self.meaning
        products = self.words @ words.T + self.meaning @ meaning.T
        squares = np.square(words).sum(axis=1) + np.square(meaning).sum(axis=1)
        cosines, own = products * reciprocal(np.sqrt(squares)), products[docs, labels]
        cosines[docs, labels] = (own - 1) / np.sqrt(np.maximum(squares[labels] - 2 * own + 1, 1e-3))
        return cosines
