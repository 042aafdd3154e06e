"""Texts as points, whose dot products say how alike they are.

A point has three blocks: the text's meaning, how near its nearest part comes to each of some
landmarks, and the runs of three to five letters in its words. The landmarks let one clause count
in an answer about several things, and the letters let a misspelt word count.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from coclust.features.expansion import centred
from coclust.features.model import Parts
from coclust.features.weights import (
    inverse_document_frequency,
    reciprocal,
    scale_columns,
    scale_rows,
)

_LANDMARKS = 400
_MEANING, _NEARNESS, _LETTERS = 0.3, 0.5, 0.5  # each block's weight in a dot product
_AXES = 100


@dataclass(frozen=True, eq=False)
class Points:
    dense: np.ndarray
    letters: csr_array
    is_blank: np.ndarray  # for each: the text has no word and no meaning

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: np.ndarray) -> "Points":
        return Points(self.dense[rows], self.letters[rows], self.is_blank[rows])

    @property
    def squares(self) -> np.ndarray:
        """Each point's dot product with itself."""
        return np.square(self.dense).sum(axis=1) + np.square(_lengths(self.letters))

    def dot(self, other: "Points") -> np.ndarray:
        return self.dense @ other.dense.T + (self.letters @ other.letters.T).toarray()

    def sums(self, weights: np.ndarray) -> "Directions":
        """A weighted sum of the points for each column of `weights`."""
        weights = weights.astype(np.float32)
        return Directions(self.dense.T @ weights, self.letters.T @ weights)


@dataclass(frozen=True, eq=False)
class Directions:
    """A column for each direction."""

    dense: np.ndarray
    letters: np.ndarray

    def along(self, points: Points) -> np.ndarray:
        return points.dense @ self.dense + points.letters @ self.letters


@dataclass(frozen=True, eq=False)
class Plotter:
    """Makes the points of any texts. Its constants come from a sample of one corpus."""

    letters: csr_array  # words x runs of letters, weighted by their rarity
    usual_length: float = 1.0
    origin: np.ndarray | None = None
    landmarks: np.ndarray | None = None
    usual_nearness: np.ndarray | float = 0.0
    nearness_scale: float = 1.0

    @classmethod
    def of(
        cls,
        words: Sequence[str],
        counts: csr_array,
        meaning: np.ndarray | None,
        parts: Parts | None,
    ) -> "Plotter":
        runs = _runs_of_letters(words)
        runs = scale_columns(runs, 1 + inverse_document_frequency(counts.sign() @ runs))
        lengths = _lengths(counts.sign() @ runs)
        plotter = cls(
            runs.astype(np.float32), float(np.median(lengths[lengths > 0]) if lengths.any() else 1)
        )
        if meaning is None:
            return plotter
        origin, vectors = meaning.mean(axis=0), _with_wholes(meaning, parts)[1]
        chosen = np.random.default_rng(0).permutation(len(vectors))[:_LANDMARKS]
        plotter = replace(plotter, origin=origin, landmarks=centred(vectors[chosen], origin))
        nearness = plotter._nearness(meaning, parts)
        scale = 1 / np.sqrt(max(nearness.var(axis=0).sum(), 1e-6))
        return replace(plotter, usual_nearness=nearness.mean(axis=0), nearness_scale=float(scale))

    def points(self, counts: csr_array, meaning: np.ndarray | None, parts: Parts | None) -> Points:
        # Halfway to unit length: a long answer says more, but not in proportion.
        letters = counts.sign().astype(np.float32) @ self.letters
        lengths = _lengths(letters)
        weight = _LETTERS if self.origin is not None else _LETTERS + _MEANING + _NEARNESS
        letters = scale_rows(letters, np.sqrt(weight * reciprocal(lengths * self.usual_length)))
        width = 0 if self.landmarks is None else sum(self.landmarks.shape)
        dense, is_blank = np.zeros((len(lengths), width)), lengths == 0
        if self.origin is not None and meaning is not None:
            nearness = (self._nearness(meaning, parts) - self.usual_nearness) * self.nearness_scale
            whole = centred(meaning, self.origin)
            dense = np.hstack([_MEANING**0.5 * whole, _NEARNESS**0.5 * nearness])
            is_blank &= ~meaning.any(axis=1)
        return Points(dense.astype(np.float32), letters.astype(np.float32), is_blank)

    def _nearness(self, meaning: np.ndarray, parts: Parts | None) -> np.ndarray:
        assert self.origin is not None and self.landmarks is not None
        docs, vectors = _with_wholes(meaning, parts)
        cosines = np.maximum(centred(vectors, self.origin) @ self.landmarks.T, 0)
        return np.maximum.reduceat(cosines, np.searchsorted(docs, np.arange(len(meaning))))


@dataclass(frozen=True, eq=False)
class Outline:
    """A sample of points, and their main axes. Few examples tell more on those than in full."""

    points: Points

    def coordinates(self, points: Points) -> np.ndarray:
        """Unit rows."""
        axes, origin = self._axes
        return centred(axes.along(points), origin)

    @cached_property
    def _axes(self) -> tuple[Directions, np.ndarray]:
        from sklearn.utils.extmath import randomized_svd

        dots = self.points.dot(self.points)
        dots -= dots.mean(axis=0)
        dots -= dots.mean(axis=1, keepdims=True)
        vectors, values, _ = randomized_svd(dots, min(_AXES, len(dots)), n_iter=2, random_state=0)
        axes = self.points.sums(vectors * (values > 1e-3) / np.sqrt(np.maximum(values, 1e-3)))
        return axes, axes.along(self.points).mean(axis=0)


def _with_wholes(meaning: np.ndarray, parts: Parts | None) -> tuple[np.ndarray, np.ndarray]:
    """The document and the vector of every part, in order. A text that was not cut is one part."""
    if parts is None:
        return np.arange(len(meaning)), meaning
    uncut = np.setdiff1d(np.arange(len(meaning)), parts.docs)
    docs = np.append(parts.docs, uncut)
    order = np.argsort(docs, kind="stable")
    return docs[order], np.concatenate([parts.vectors, meaning[uncut]])[order]


def _runs_of_letters(words: Sequence[str]) -> csr_array:
    from sklearn.feature_extraction.text import CountVectorizer

    counter = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5), binary=True, dtype=float)
    return csr_array(counter.fit_transform([word.strip() or "_" for word in words]))


def _lengths(rows: csr_array) -> np.ndarray:
    return np.sqrt(rows.power(2).sum(axis=1))
