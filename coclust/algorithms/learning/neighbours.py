"""The graph of similar documents, along which the user's teaching spreads."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import (
    inverse_document_frequency,
    reciprocal,
    scale_columns,
    scale_rows,
    unit_vectors,
)

# The words' share of a cosine, beside meaning, by the median document's distinct words.
WORD_SHARE = ((10, 35), (0.35, 0.7))
MOST_NEIGHBOURS, FEWEST_NEIGHBOURS = 40, 12
ANCHORS = 2500  # in a larger corpus, neighbours are sought among a sample, at a linear cost
DIMENSIONS = 128
LATENT_DIMENSIONS, LATENT_WEIGHT = 24, 0.3  # without a model, these stand in for meaning
SMOOTHING, SMOOTHING_STEPS = 0.95, 12
OWN_SHARE = 0.3  # of a point that is the document's own, and not its neighbourhood's
_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    links: csr_array  # each row sums to 1, unless the document is like no other
    own: np.ndarray  # the documents on their principal axes, as unit rows
    points: np.ndarray  # unit rows, close together for documents that are well linked
    anchors: np.ndarray

    @classmethod
    def of(cls, counts: csr_array, meaning: np.ndarray | None) -> "Neighbourhood":
        rng = np.random.default_rng(0)
        anchors = np.sort(rng.permutation(counts.shape[0])[:ANCHORS])
        words = unit_vectors(counts, "log", inverse_document_frequency(counts)).astype(np.float32)
        if meaning is None:
            own = _coordinates(words, np.zeros((counts.shape[0], 0), np.float32), anchors, rng)
            dense = unit(own[:, -LATENT_DIMENSIONS:]) * LATENT_WEIGHT**0.5
        else:
            share = float(np.interp(np.median(np.diff(words.indptr)), *WORD_SHARE))
            words = words * share**0.5
            dense = unit(meaning - meaning.mean(axis=0)) * (1 - share) ** 0.5
            own = _coordinates(words, dense, anchors, rng)
        links = _links(words, dense, anchors)
        smooth, own = unit(spread(links, own, SMOOTHING, SMOOTHING_STEPS)), unit(own)
        points = np.hstack([smooth * (1 - OWN_SHARE) ** 0.5, own * OWN_SHARE**0.5])
        return cls(links, own, points, anchors)

    def among(self, docs: np.ndarray) -> "Neighbourhood":
        """Some documents only, in order, with all the anchors among them."""
        anchors = np.searchsorted(docs, self.anchors)
        links = _averaging(self.links[docs][:, docs])
        return Neighbourhood(links, self.own[docs], self.points[docs], anchors)


def unit(rows: np.ndarray) -> np.ndarray:
    return rows * reciprocal(np.linalg.norm(rows, axis=1, keepdims=True)).astype(rows.dtype)


def spread(links: csr_array, values: np.ndarray, share: float, steps: int) -> np.ndarray:
    """Each step makes a row `share` its neighbours' mean, and for the rest what it began as."""
    own, mixed = (1 - share) * values, values
    for _ in range(steps):
        mixed = own + share * (links @ mixed)
    return mixed


def _links(words: csr_array, dense: np.ndarray, anchors: np.ndarray) -> csr_array:
    """A link weighs its cosine over its rank, so that a small theme is not lost in a large one."""
    count = len(dense)
    k = min(max(MOST_NEIGHBOURS * len(anchors) // count, FEWEST_NEIGHBOURS), len(anchors))
    their_words, their_dense = words[anchors].T.tocsr(), dense[anchors].T
    nearest, cosines = np.empty((count, k), int), np.empty((count, k), np.float32)
    for first in range(0, count, _AT_ONCE):
        rows = slice(first, first + _AT_ONCE)
        block = dense[rows] @ their_dense
        block += (words[rows] @ their_words).toarray()
        inside = np.flatnonzero((anchors >= first) & (anchors < first + _AT_ONCE))
        block[anchors[inside] - first, inside] = 0
        nearest[rows] = np.argpartition(block, -k, axis=1)[:, -k:]
        cosines[rows] = np.take_along_axis(block, nearest[rows], axis=1)
    weights = np.maximum(cosines, 0) / (1 + np.argsort(np.argsort(-cosines, axis=1), axis=1))
    starts = np.arange(count + 1) * k
    links = csr_array((weights.ravel(), anchors[nearest].ravel(), starts), (count, count))
    links = links + links.T
    # A document that is close to everything says little about any one neighbour.
    return _averaging(scale_columns(links, np.sqrt(reciprocal(links.sum(axis=1)))))


def _averaging(links: csr_array) -> csr_array:
    return scale_rows(links, reciprocal(links.sum(axis=1))).astype(np.float32)


def _coordinates(
    words: csr_array, dense: np.ndarray, anchors: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """The documents on the anchors' principal axes, the leading one last, by subspace iteration."""
    their_words, their_dense = words[anchors], dense[anchors]
    mix = rng.standard_normal((len(anchors), min(DIMENSIONS, len(anchors))), np.float32)
    for _ in range(3):
        mix = np.linalg.qr(mix)[0]
        mix -= mix.mean(axis=0)
        word_axes, dense_axes = their_words.T @ mix, their_dense.T @ mix
        mix = their_words @ word_axes + their_dense @ dense_axes
        mix -= mix.mean(axis=0)
    lengths, turn = np.linalg.eigh(word_axes.T @ word_axes + dense_axes.T @ dense_axes)
    real = lengths > 1e-4
    found = words @ word_axes + dense @ dense_axes
    return (found - found.mean(axis=0)) @ (turn[:, real] / np.sqrt(lengths[real]))
