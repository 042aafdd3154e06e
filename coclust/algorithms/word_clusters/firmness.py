"""How firmly words belong to word clusters: their correlation, over documents, with each one."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from coclust.features.model import Features
from coclust.features.repeats import distinct_texts
from coclust.features.weights import reciprocal, scale_columns, scale_rows, unit_rows

_LEAST_EFFECT = 0.25  # standard deviations
_ERRORS, _RARE_ERRORS = 2.0, 2.0  # standard errors; chance strays further for a rare word
_LARGEST_ERROR = 0.07  # so that a few documents can still have clusters
_GUIDE_WORDS, _MOST_SAY = 20, 8.0  # the guides count as this many further words of a text
_SAY_ACROSS_LANGUAGES = 50.0  # a word and its translation share no text, only meaning
_DIRECTIONS, _TEXTS_A_DIRECTION = 30, 15  # of meaning; with more, each would be one text's own
_CELLS_AT_ONCE, _MOST_PAIRS = 4_000_000, 20_000_000


@dataclass(frozen=True, eq=False)
class Usage:
    """Each word as a vector over the distinct texts, of length 1, without the part that their
    lengths and languages explain. That part is kept aside, so that the vectors stay sparse."""

    rows: np.ndarray  # the documents that count: one of each text
    vectors: csr_array  # texts x words
    lengths: csr_array  # texts x languages: the lengths of each language's texts, as a unit vector
    by_length: np.ndarray  # languages x words: each word's part along `lengths`
    documents: np.ndarray  # how many texts use each word
    peers: np.ndarray  # how many texts could: those in the word's language
    by_guide: np.ndarray  # guides x words: each word's part along a theme, or a kind of meaning
    guides_say: float = 0.0

    @classmethod
    def of(cls, features: Features, rows: np.ndarray | None = None) -> "Usage":
        """Over `rows`, which are some of the distinct texts, or else over all of those."""
        rows = distinct_texts(features.word_joint) if rows is None else rows
        joint, languages = features.word_joint[rows], np.zeros(len(rows), int)
        if features.languages is not None:
            languages = np.unique(features.languages[rows], return_inverse=True)[1]
        roots = np.sqrt(np.diff(joint.indptr))
        vectors = scale_rows(joint, roots * reciprocal(joint.sum(axis=1)))
        lengths = _unit_members(languages, roots)
        along, width = (lengths.T @ vectors).toarray(), vectors.shape[1]
        squares = np.bincount(vectors.indices, vectors.data**2, width)
        scales = reciprocal(np.sqrt(np.maximum(squares * (1 - 1e-6) - (along**2).sum(axis=0), 0)))
        vectors = scale_columns(vectors, scales)
        vectors.data = vectors.data.astype(np.float32)
        documents = np.bincount(vectors.indices, minlength=width)
        peers = np.maximum(np.bincount(languages)[along.argmax(axis=0)], documents)
        unguided = np.zeros((0, width), np.float32)
        return cls(rows, vectors, lengths, along * scales, documents, peers, unguided)

    def guided(self, features: Features, doc_labels: np.ndarray) -> "Usage":
        """In `firmness`, a text's use of a cluster is then drawn towards that of texts like it:
        those of like meaning where that is known, and else those of its theme.

        A few words say little by themselves, so the shorter the texts, the further.
        """
        roots = np.sqrt(np.diff(self.vectors.indptr))
        if features.meaning is None:
            groups = np.unique(doc_labels[self.rows], return_inverse=True)[1]
            guides = _unit_members(groups, roots).T
            along = (guides @ self.vectors).toarray() - (guides @ self.lengths) @ self.by_length
        else:
            meaning = features.meaning[self.rows] * roots[:, None].astype(np.float32)
            meaning -= self.lengths @ (self.lengths.T @ meaning)
            along = (self.vectors.T @ _leading_directions(meaning)).T
        say = min(_GUIDE_WORDS * len(self.rows) / self.vectors.nnz, _MOST_SAY)
        peers = self.peers
        if features.meaning is not None and self.lengths.shape[1] > 1:
            say, peers = _SAY_ACROSS_LANGUAGES, np.full_like(peers, len(self.rows))
        return replace(self, by_guide=along.astype(np.float32), guides_say=say, peers=peers)

    def of_words(self, columns: np.ndarray) -> "Usage":
        return replace(
            self,
            vectors=self.vectors[:, columns],
            by_length=self.by_length[:, columns],
            documents=self.documents[columns],
            peers=self.peers[columns],
            by_guide=self.by_guide[:, columns],
        )

    @property
    def weights(self) -> np.ndarray:
        """A word's say in its cluster: the more documents use it the more, unless nearly all do."""
        return self.documents * np.log((self.peers + 1) / np.maximum(self.documents, 1))

    @property
    def effect_scales(self) -> np.ndarray:
        """The firmness at which the documents with a word use a cluster about one standard
        deviation more than the rest do."""
        shares = np.minimum(np.maximum(self.documents, 1) / self.peers, 0.5)
        return np.sqrt(shares * (1 - shares))

    @property
    def least_firmness(self) -> np.ndarray:
        """Below this, a word's tie to a cluster may be chance, or is too slight to matter."""
        errors = _ERRORS + _RARE_ERRORS / np.sqrt(np.maximum(self.documents, 1))
        error = np.minimum(self.peers**-0.5, _LARGEST_ERROR)
        return np.maximum(errors * error, _LEAST_EFFECT * self.effect_scales)

    def firmness(self, labels: np.ndarray, count: int) -> np.ndarray:
        """Words x clusters: each word's correlation with the weighted sum of a cluster's words,
        from which the word itself is left out."""
        weights = self.weights
        members = _members(labels, weights, count)
        products = -(self.by_length.T @ (self.by_length @ members)).astype(np.float32)
        at_once = 1 + _CELLS_AT_ONCE // count
        for first in range(0, len(self.rows), at_once):
            part = self.vectors
            if len(self.rows) > at_once:
                part = part[first : first + at_once]
            products += part.T @ (part @ members).toarray()
        by_guide = (self.by_guide @ members).astype(np.float32)
        through_guides = self.by_guide.T @ by_guide
        placed = np.flatnonzero(labels >= 0)
        homes, weights = labels[placed], weights[placed]
        own, own_through = products[placed, homes].astype(float), through_guides[placed, homes]
        # Adding a multiple of its projection to a vector adds this multiple of the latter's square.
        say, swell = self.guides_say, (1 + self.guides_say) ** 2 - 1
        variances = np.bincount(homes, (own + swell * own_through) * weights, count)
        products += say * through_guides
        products *= reciprocal(np.sqrt(np.maximum(variances, 0))).astype(np.float32)
        explained = (self.by_guide[:, placed] ** 2).sum(axis=0)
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
        cells = np.repeat(np.arange(len(self.rows)) * count, np.diff(self.vectors.indptr))
        cells += slots[self.vectors.indices]
        own = np.bincount(self.vectors.indices, self.vectors.data * sums[cells], len(labels))
        own -= (self.by_length * (self.by_length @ members)[:, slots]).sum(axis=0)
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
            vectors, lengths = vectors[::step], unit_rows(lengths[::step].T.tocsr()).T
        along = (lengths.T @ vectors).toarray().astype(np.float32)
        return _correlations((vectors.T @ vectors).toarray() - along.T @ along)

    def with_words(self, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """These few words x all words: their correlations, and how many texts have both."""
        products = (self.vectors[:, columns].T @ self.vectors).toarray()
        present = self.vectors.astype(bool).astype(np.int32)
        shared = (present[:, columns].T @ present).toarray()
        return products - self.by_length[:, columns].T @ self.by_length, shared

    def between_clusters(self, labels: np.ndarray, count: int) -> np.ndarray:
        """Clusters x clusters: the correlations of the weighted sums of their words."""
        members = _members(labels, self.weights, count)
        sums, along = self.vectors @ members, self.by_length @ members
        return _correlations((sums.T @ sums).toarray() - along.T @ along)


def _members(labels: np.ndarray, weights: np.ndarray, count: int) -> csr_array:
    placed = np.flatnonzero(labels >= 0).astype(np.int32)
    cells = weights[placed].astype(np.float32), (placed, labels[placed].astype(np.int32))
    return csr_array(cells, shape=(len(labels), count))


def _leading_directions(table: np.ndarray) -> np.ndarray:
    """The first few left singular vectors."""
    squares, axes = np.linalg.eigh(table.T @ table)
    count = min(_DIRECTIONS, 1 + len(table) // _TEXTS_A_DIRECTION)
    kept = np.flatnonzero(squares > 1e-5 * squares[-1])[-count:]
    return table @ (axes[:, kept] / np.sqrt(squares[kept]))


def _unit_members(groups: np.ndarray, weights: np.ndarray) -> csr_array:
    """Items x groups, with columns of length 1."""
    scaled = weights * reciprocal(np.sqrt(np.bincount(groups, weights**2)))[groups]
    return csr_array((scaled, (np.arange(len(groups)), groups)))


def _correlations(products: np.ndarray) -> np.ndarray:
    scales = reciprocal(np.sqrt(np.maximum(products.diagonal() - 1e-6, 0))).astype(products.dtype)
    return np.clip(products * np.outer(scales, scales), -1, 1)


def _scaled(products: np.ndarray, variances: np.ndarray, own_parts: np.ndarray) -> np.ndarray:
    """Products with a cluster's other words, as correlations."""
    rest = variances - own_parts
    rest[rest < 1e-4 * variances] = 0  # only rounding is left of a cluster of one word
    return np.clip(products * reciprocal(np.sqrt(np.maximum(rest, 0))), -1, 1)
