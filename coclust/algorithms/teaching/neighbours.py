"""The graph of similar documents, along which the user's teaching spreads."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.teaching.space import Space, unit
from coclust.features.weights import reciprocal, scale_columns, scale_rows

NEIGHBOURS = 14
ANCHORS = 2500  # in a larger corpus, neighbours are sought among a sample, at a linear cost
DIMENSIONS = 128
SMOOTHING, SMOOTHING_STEPS = 0.95, 12
OWN_SHARE = 0.3  # of a document's coordinates that are its own, and not its neighbourhood's
HUB_POWER = 0.5
_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    links: csr_array  # each row sums to 1
    points: np.ndarray  # unit rows, close together for documents that are well linked

    @classmethod
    def of(cls, space: Space) -> "Neighbourhood":
        rng = np.random.default_rng(0)
        anchors = np.sort(rng.permutation(len(space))[:ANCHORS])
        links = _links(space, anchors)
        own = _coordinates(space, anchors, rng)
        smooth = spread(links, own, SMOOTHING, SMOOTHING_STEPS)
        parts = [unit(smooth) * (1 - OWN_SHARE) ** 0.5, unit(own) * OWN_SHARE**0.5]
        return cls(links, np.hstack(parts))


def spread(links: csr_array, values: np.ndarray, share: float, steps: int) -> np.ndarray:
    """Each step makes a row `share` its neighbours' mean, and for the rest what it began as."""
    own, mixed = (1 - share) * values, values
    for _ in range(steps):
        mixed = own + share * (links @ mixed)
    return mixed


def _links(space: Space, anchors: np.ndarray) -> csr_array:
    count, k = len(space), min(NEIGHBOURS, len(anchors))
    words, meaning = space.words[anchors].T.tocsr(), space.meaning[anchors].T
    nearest, cosines = np.empty((count, k), int), np.empty((count, k), np.float32)
    for first in range(0, count, _AT_ONCE):
        rows = slice(first, first + _AT_ONCE)
        block = (space.words[rows] @ words).toarray() + space.meaning[rows] @ meaning
        inside = np.flatnonzero((anchors >= first) & (anchors < first + _AT_ONCE))
        block[anchors[inside] - first, inside] = 0
        nearest[rows] = np.argpartition(block, -k, axis=1)[:, -k:]
        cosines[rows] = np.take_along_axis(block, nearest[rows], axis=1)
    starts = np.arange(count + 1) * k
    links = csr_array(
        (np.maximum(cosines, 0).ravel(), anchors[nearest].ravel(), starts), (count, count)
    )
    links = links + links.T
    links = scale_columns(links, reciprocal(links.sum(axis=1)) ** HUB_POWER)
    return scale_rows(links, reciprocal(links.sum(axis=1))).astype(np.float32)


def _coordinates(space: Space, anchors: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The documents on the anchors' leading principal axes, found by subspace iteration."""
    words, meaning = space.words[anchors], space.meaning[anchors]
    mix = rng.standard_normal((len(anchors), min(DIMENSIONS, len(anchors))), np.float32)
    for _ in range(3):
        mix = np.linalg.qr(mix)[0]
        mix -= mix.mean(axis=0)
        word_axes, meaning_axes = words.T @ mix, meaning.T @ mix
        mix = words @ word_axes + meaning @ meaning_axes
        mix -= mix.mean(axis=0)
    lengths, turn = np.linalg.eigh(word_axes.T @ word_axes + meaning_axes.T @ meaning_axes)
    real = lengths > 1e-4
    found = space.words @ word_axes + space.meaning @ meaning_axes
    return (found - found.mean(axis=0)) @ (turn[:, real] / np.sqrt(lengths[real]))
