"""How close texts are to groups of texts, by the cosine of their words and of their meaning.

Unlike information, a cosine does not grow with the size of a group. So it can say whether
two clusters are one theme, and whether a document fits any.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.cache import cached
from coclust.features.expansion import centred
from coclust.features.model import Features
from coclust.features.weights import inverse_document_frequency, scale_columns, unit_rows

MEANING_SHARE = 0.7  # of a cosine; the rest is the words'
_OVERLAP_SHARE = 0.25  # of two groups' likeness; the rest is the cosine of their centres
_LEAST_OF_ONE_SUBJECT = 0.3  # even texts on one subject have pairs with a lower cosine


@dataclass(frozen=True, eq=False)
class Space:
    """Texts as unit vectors, or groups of them as sums. The cosine mixes the two kinds."""

    words: csr_array | np.ndarray
    meaning: np.ndarray | None = None

    @staticmethod
    @cached()
    def of(features: Features) -> "Space":
        return Space.like(features, features.word_joint, features.meaning)

    @staticmethod
    def like(features: Features, counts: csr_array, meaning: np.ndarray | None) -> "Space":
        """Any texts, weighed as those of `features` are.

        A word counts once, and a rare word only a little more: themes share the common ones.
        """
        idf = inverse_document_frequency(features.word_joint)
        words = unit_rows(scale_columns(counts.sign(), np.sqrt(idf)))
        if meaning is not None and features.meaning is not None:
            meaning = _unrelated_at_zero(meaning, features.meaning)
        return Space(words.astype(np.float32), meaning)

    def __len__(self) -> int:
        return self.words.shape[0]

    def __getitem__(self, rows: np.ndarray | slice) -> "Space":
        return Space(self.words[rows], None if self.meaning is None else self.meaning[rows])

    def __add__(self, other: "Space") -> "Space":
        if self.meaning is None or other.meaning is None:
            return Space(self.words + other.words)
        return Space(self.words + other.words, self.meaning + other.meaning)

    def sums(self, labels: np.ndarray, groups: int, weights: np.ndarray | None = None) -> "Space":
        """A row for each group. Label −1 is in none."""
        members = np.flatnonzero(labels >= 0)
        shares = np.ones(len(members)) if weights is None else weights[members]
        places = (labels[members], members)
        summing = csr_array((shares.astype(np.float32), places), shape=(groups, len(labels)))
        meaning = None if self.meaning is None else summing @ self.meaning
        return Space((summing @ self.words).toarray(), meaning)

    def dot(self, sums: "Space") -> np.ndarray:
        """Rows x groups: the sum of the cosines of each row with a group's members."""
        by_words = self.words @ sums.words.T
        if self.meaning is None or sums.meaning is None:
            return by_words
        return (1 - MEANING_SHARE) * by_words + MEANING_SHARE * (self.meaning @ sums.meaning.T)

    def mean_cosines(self, labels: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """Rows x groups: the mean cosine with each group's other members; 0 if it has none."""
        weights = np.ones(len(labels)) if weights is None else weights
        members = np.flatnonzero(labels >= 0)
        own, weight = labels[members], weights[members]
        masses = np.bincount(own, weight)
        totals = self.dot(self.sums(labels, len(masses), weights))
        others = masses[own] - weight
        means = totals / np.where(masses > 0, masses, np.inf).astype(np.float32)
        means[members, own] = (totals[members, own] - weight) / np.where(others > 0, others, np.inf)
        return means


def _unrelated_at_zero(vectors: np.ndarray, corpus: np.ndarray) -> np.ndarray:
    """Some encoders give any two texts a cosine of 0.7. Their vectors are centred."""
    sample = corpus[:: 1 + len(corpus) // 500]
    sample = sample[sample.any(axis=1)] if sample.any() else sample
    if np.quantile(sample @ sample.T, 0.001) < _LEAST_OF_ONE_SUBJECT:
        return vectors
    return centred(vectors, sample.mean(axis=0))


class Likeness:
    """How alike some groups of documents are. It can be kept up to date while they are joined.

    Their overlap asks whether their members resemble the same documents, which tells the pieces of
    one subject from two subjects, however near those lie. By words it is the cosine of the groups'
    words, less those of the corpus. Groups without any overlap are told apart by their centres.
    """

    def __init__(self, features: Features, members: csr_array) -> None:
        """`members` is groups x documents."""
        space, members = Space.of(features), members.astype(np.float32)
        self.sizes = members.sum(axis=1, dtype=float)
        if space.meaning is None or features.similarities is None:
            sums = (members @ space.words).toarray()
            profiles = sums - np.outer(self.sizes, space.words.mean(axis=0))
        else:
            sums, totals = members @ space.meaning, features.similarities.sum(axis=0)
            profiles = (members @ features.similarities)[:, totals > 0].toarray()
            profiles /= np.sqrt(totals[totals > 0])  # or those that resemble everything decide
        centres = centred(sums, np.zeros(1)) * self.sizes[:, None]
        self._profiles, self._centres = profiles @ profiles.T, centres @ centres.T

    def overlaps(self, group: int) -> np.ndarray:
        lengths = np.sqrt(np.maximum(self._profiles.diagonal(), 1e-12))
        return self._profiles[group] / (lengths[group] * lengths)

    def to(self, group: int) -> np.ndarray:
        """With each group, up to 1. A joined group's cosine is the mean of its pieces'."""
        cosines = self._centres[group] / np.maximum(self.sizes[group] * self.sizes, 1)
        return _OVERLAP_SHARE * self.overlaps(group) + (1 - _OVERLAP_SHARE) * cosines

    def join(self, kept: int, gone: int) -> None:
        self.sizes[kept] += self.sizes[gone]
        for dots in (self._profiles, self._centres):
            dots[kept] += dots[gone]
            dots[:, kept] += dots[:, gone]


def silhouette(space: Space, labels: np.ndarray, weights: np.ndarray) -> float:
    """How much nearer, on average, a text is to its own cluster than to the next: −1 to 1."""
    means, rows = space.mean_cosines(labels, weights), np.arange(len(labels))
    own = means[rows, labels]
    means[rows, labels] = -1
    rival = means.max(axis=1)
    farther = np.maximum(1 - np.minimum(own, rival), 1e-6)
    return float(np.average((own - rival) / farther, weights=weights))
