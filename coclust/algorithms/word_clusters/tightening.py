"""Moves each word to the cluster where it is firmest, and lets go of those that fit none."""

from collections.abc import Callable

import numpy as np

from coclust.algorithms.model import LOOSE
from coclust.algorithms.word_clusters.firmness import Usage

_FIRST_ROUNDS, _DROPPING_ROUNDS, _LAST_ROUNDS = 3, 4, 2
_MOVING_SHARE = 0.7  # if all words moved at once, pairs of them would swap places for ever


class Tightening:
    """Word clusters as they are being improved. None is ever left empty unless it is dropped."""

    def __init__(
        self,
        usage: Usage,
        labels: np.ndarray,
        rng: np.random.Generator,
        check: Callable[[], None] = lambda: None,
        loose: bool = True,
    ) -> None:
        self._usage, self._labels, self._rng, self._check = usage, labels, rng, check
        self._weights = usage.weights
        self._least = usage.least_firmness if loose else np.full(len(labels), -1.0)
        self.count = int(labels.max()) + 1
        for _ in range(_FIRST_ROUNDS):
            self._round(self.count)

    def labels(self) -> np.ndarray:
        return self._labels.astype(np.int32)

    def down_to(self, count: int) -> "Tightening":
        if count < self.count:
            steps = np.linspace(self.count, count, _DROPPING_ROUNDS + 1)[1:].astype(int)
            for left in [*dict.fromkeys(steps.tolist()), *[count] * _LAST_ROUNDS]:
                self._round(left)
        return self

    def for_all(self, whole: Usage, columns: np.ndarray, least: np.ndarray) -> np.ndarray:
        """Every word of `whole` placed by these clusters, whose words are its `columns`."""
        labels = np.full(len(whole.documents), LOOSE)
        labels[columns] = self._labels
        self._check()
        placed = _firmest(whole.firmness(labels, self.count), least)
        return _none_empty(placed, labels, whole.weights, self.count).astype(np.int32)

    def _round(self, count: int) -> None:
        self._check()
        firmness = self._usage.firmness(self._labels, self.count)
        kept = self._most_missed(firmness, count)
        renumbering = np.full(self.count + 1, LOOSE)
        renumbering[kept] = np.arange(count)
        before, firmness = renumbering[self._labels], firmness[:, kept]
        moving = (self._rng.random(len(before)) < _MOVING_SHARE) | (before < 0)
        after = np.where(moving, _firmest(firmness, self._least), before)
        self._labels, self.count = _none_empty(after, before, self._weights, count), count

    def _most_missed(self, firmness: np.ndarray, count: int) -> np.ndarray:
        """Drop, one by one, the cluster whose words would lose least in their next best."""
        kept = np.arange(self.count)
        if count == self.count:
            return kept
        explained = np.maximum(firmness, np.maximum(self._least, 0)[:, None]) ** 2
        best, second = np.zeros((2, len(firmness)), int)
        stale = np.arange(len(firmness))
        while len(kept) > count:
            order = np.argpartition(-explained[stale][:, kept], 1, axis=1)
            best[stale], second[stale] = kept[order[:, 0]], kept[order[:, 1]]
            words = np.arange(len(firmness))
            leads = (explained[words, best] - explained[words, second]) * self._usage.documents
            gone = kept[np.bincount(best, leads, self.count)[kept].argmin()]
            kept, stale = kept[kept != gone], np.flatnonzero((best == gone) | (second == gone))
        return kept


def _firmest(firmness: np.ndarray, least: np.ndarray) -> np.ndarray:
    return np.where(firmness.max(axis=1) >= least, firmness.argmax(axis=1), LOOSE)


def _none_empty(
    labels: np.ndarray, before: np.ndarray, weights: np.ndarray, count: int
) -> np.ndarray:
    """A cluster that all its words have left gets the weightiest of them back."""
    while len(empty := np.setdiff1d(np.arange(count), labels)):
        for cluster in empty:
            members = np.flatnonzero(before == cluster)
            labels[members[weights[members].argmax()]] = cluster
    return labels
