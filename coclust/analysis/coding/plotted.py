"""A run's documents as the points that Learn works on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.classifier.points import Outline, Plotter, Points
from coclust.algorithms.classifier.reach import FEW, Reach, neighbours, reach
from coclust.cache import cached
from coclust.features.repeats import thinned
from coclust.run import Run, by_features
from coclust.themes.placing import Texts

MOST = 2000  # documents that any one regression is fitted to
_AT_ONCE = 5000


@dataclass(frozen=True, eq=False)
class Plot:
    """Made from a random choice of the documents, in which repeats count little."""

    docs: np.ndarray
    plotter: Plotter
    outline: Outline

    @cached_property
    def coordinates(self) -> np.ndarray:
        return self.outline.coordinates(self.outline.points)

    @cached_property
    def links(self) -> csr_array:
        return neighbours(self.coordinates)


@cached(by_features)
def plot_of(run: Run) -> Plot:
    docs = thinned(run.features.word_joint, run.features.meaning)
    docs = docs[run.features.speaking[docs]]
    docs = np.sort(np.random.default_rng(0).permutation(docs)[:MOST])
    texts = _texts(run, docs)
    plotter = Plotter.of(run.matrix.words, texts.counts, texts.meaning, texts.parts)
    return Plot(docs, plotter, Outline(plotter.points(texts.counts, texts.meaning, texts.parts)))


def points_of(run: Run, docs: np.ndarray) -> Points:
    plot = plot_of(run)
    if np.array_equal(docs, plot.docs):
        return plot.outline.points
    texts = _texts(run, docs)
    return plot.plotter.points(texts.counts, texts.meaning, texts.parts)


def in_bands(run: Run, docs: np.ndarray) -> Iterator[tuple[np.ndarray, Points]]:
    """The points of a large corpus would not fit in memory at once."""
    for band in np.array_split(docs, 1 + len(docs) // _AT_ONCE):
        yield band, points_of(run, band)


@cached(lambda run, examples: by_features(run, examples.shape, np.packbits(examples).tobytes()))
def reach_of(run: Run, examples: np.ndarray) -> Reach:
    """`examples` is documents x themes, with at least one in each column."""
    plot, rng = plot_of(run), np.random.default_rng(0)
    some = [rng.permutation(np.flatnonzero(column))[: FEW + 1] for column in examples.T]
    further, coordinates = np.setdiff1d(np.concatenate(some), plot.docs), plot.coordinates
    if len(further):
        coordinates = np.vstack([coordinates, plot.outline.coordinates(points_of(run, further))])
    return reach(coordinates, examples[np.append(plot.docs, further)])


def reached(run: Run, found: Reach, points: Points) -> np.ndarray:
    return found.of(plot_of(run).outline.coordinates(points)) * ~points.is_blank[:, None]


def _texts(run: Run, docs: np.ndarray) -> Texts:
    meaning, parts = run.features.meaning, run.features.parts
    return Texts(
        run.matrix.counts[docs],
        None if meaning is None else meaning[docs],
        parts and parts.of_rows(docs, len(run.matrix.rows)),
    )
