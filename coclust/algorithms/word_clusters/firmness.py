"""How firmly words belong to word clusters: their correlation, over documents, with each one."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import reciprocal, scale_columns, scale_rows

_LEAST_EFFECT = 0.25  # standard deviations
_ERRORS, _RARE_ERRORS = 2.0, 2.0  # standard errors; chance strays further for a rare word
_LARGEST_ERROR = 0.07  # so that a few documents can still have clusters
_THEME_WORDS, _MOST_SAY = 20, 8.0  # a theme counts as this many further words of a document
_CELLS_AT_ONCE, _MOST_PAIRS = 4_000_000, 20_000_000


@dataclass(frozen=True, eq=False)
class Usage:
    """Each word as a vector over the documents, of length 1, without the part that the documents'
    lengths explain. That part is kept aside, so that the vectors stay sparse."""

    vectors: csr_array  # documents x words
    lengths: np.ndarray  # the documents' lengths, as a unit vector
    by_length: np.ndarray  # each word's part along `lengths`
    documents: np.ndarray  # how many use each word
    by_theme: np.ndarray  # themes x words: each word's part along each theme's documents
    themes_say: float = 0.0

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
        documents = np.bincount(vectors.indices, minlength=width)
        return cls(vectors, lengths, along * scales, documents, np.zeros((0, width), np.float32))

    def with_themes(self, doc_labels: np.ndarray) -> "Usage":
        """In `firmness`, a document's use of a cluster is then drawn towards its theme's.

        A few words say little by themselves, so the shorter the documents, the further.
        """
        groups = np.unique(doc_labels, return_inverse=True)[1]
        members = _members(groups, self.lengths, int(groups.max()) + 1)
        roots = np.sqrt(self.lengths @ members)
        by_theme = (members.T @ self.vectors).toarray() * reciprocal(roots)[:, None]
        by_theme = (by_theme - np.outer(roots, self.by_length)).astype(np.float32)
        say = min(_THEME_WORDS * len(self.lengths) / self.vectors.nnz, _MOST_SAY)
        return replace(self, by_theme=by_theme, themes_say=say)

    def of_words(self, columns: np.ndarray) -> "Usage":
        parts = self.by_length[columns], self.documents[columns], self.by_theme[:, columns]
        return Usage(self.vectors[:, columns], self.lengths, *parts, self.themes_say)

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
        by_theme = (self.by_theme @ members).astype(np.float32)
        through_themes = self.by_theme.T @ by_theme
        placed = np.flatnonzero(labels >= 0)
        homes, weights = labels[placed], weights[placed]
        own, own_through = products[placed, homes].astype(float), through_themes[placed, homes]
        # Adding a multiple of its projection to a vector adds this multiple of the latter's square.
        say, swell = self.themes_say, (1 + self.themes_say) ** 2 - 1
        variances = np.bincount(homes, (own + swell * own_through) * weights, count)
        products += say * through_themes
        products *= reciprocal(np.sqrt(np.maximum(variances, 0))).astype(np.float32)
        explained = (self.by_theme[:, placed] ** 2).sum(axis=0)
        products[placed, homes] = _scaled(
            own - weights + say * (own_through - weights * explained),
            variances[homes],
            2 * weights * (own + swell * own_through) - weights**2 * (1 + swell * explained),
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
            placed * _scaled(own - weights, variances, 2 * weights * own - weights**2),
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


def _scaled(products: np.ndarray, variances: np.ndarray, own_parts: np.ndarray) -> np.ndarray:
    """Products with a cluster's other words, as correlations."""
    rest = variances - own_parts
    rest[rest < 1e-4 * variances] = 0  # only rounding is left of a cluster of one word
    return np.clip(products * reciprocal(np.sqrt(np.maximum(rest, 0))), -1, 1)
