"""How far a theme's examples reach, when nobody has said where the theme ends.

A regression tells the examples from all other documents. Some of those others belong to the theme
too, so no score gets near 1, and the bar is set by what an example scores when it is left out.
The more examples there are, the higher the bar: the many hits of one search add only a few.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.features.expansion import centred
from coclust.features.weights import reciprocal, scale_rows

FEW = 30  # examples; more are likelier a search's hits than chosen one by one
_RIDGE = 0.02  # for each document
_BAR, _HALF_WAY = 1.05, 4  # times the examples' mean score; so many examples have half that bar
_ROUNDS, _GROWTH = 3, 4  # what is reached is an example in the next round, up to a multiple
_FEWEST = 3  # fewer examples are first joined by their nearest neighbours
_MOSTLY = 0.55  # of the documents must come halfway to some bar, or the themes lack a subject
_NEIGHBOURS, _VOTES, _STEPS = 30, 6, 4
_EXAMPLE_VOTES, _REGRESSION_VOTE = 5, 0.2


@dataclass(frozen=True, eq=False)
class Reach:
    """Weights are axes x themes, with a last row for the constant."""

    weights: np.ndarray  # scaled so that each theme's bar is at 1
    sorting: np.ndarray | None = None  # if every document also goes to the theme that suits it best

    def of(self, coordinates: np.ndarray) -> np.ndarray:
        """Documents x themes: 0 if out of reach, and else from 0.8 to 1, the surer the higher."""
        rows = _with_constant(coordinates)
        scores = rows @ self.weights
        found = np.where(scores >= 1, 0.9 - 0.1 / np.maximum(scores, 1), 0)
        if self.sorting is not None:
            found[np.arange(len(rows)), (rows @ self.sorting).argmax(axis=1)] = 1
        return found


def reach(coordinates: np.ndarray, examples: np.ndarray) -> Reach:
    """`examples` is documents x themes, with at least one in each column.

    If a few examples for each of several themes come near most documents, the themes are taken to
    be all that there are, and they share out the rest.
    """
    rows = _with_constant(coordinates)
    solver = _solver(rows, _RIDGE * len(rows))
    leverage = (solver * rows).sum(axis=1, keepdims=True)
    members = first = _topped_up(coordinates, examples)
    strictness = _BAR * first.sum(axis=0) / (first.sum(axis=0) + _HALF_WAY)
    for _ in range(_ROUNDS):
        weights = solver.T @ members
        left_out = (rows @ weights - leverage * members) / (1 - leverage)
        most = np.minimum(_GROWTH * members.sum(axis=0), len(rows) - 1)
        lowest = np.sort(left_out, axis=0)[-1 - most, np.arange(len(most))]
        usual = np.average(left_out, axis=0, weights=members)
        bars = np.maximum(strictness * usual, np.maximum(lowest, 1e-3))
        members = first | (left_out >= bars)
    is_complete = (left_out >= bars / 2).any(axis=1).mean() >= _MOSTLY
    if not is_complete or examples.shape[1] < 2 or np.median(examples.sum(axis=0)) > FEW:
        return Reach(weights / bars)
    # As weights, the votes' outcome holds for new documents too.
    sorting = _solver(rows, _RIDGE / 20 * len(rows)).T @ _sorted(coordinates, examples)
    return Reach(weights / bars, sorting)


def _sorted(coordinates: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """One theme for each document: by a regression on the examples, then by neighbours' votes."""
    known, each = examples.sum(axis=1, keepdims=True) > 0, np.eye(examples.shape[1])
    rows = coordinates - coordinates[known[:, 0]].mean(axis=0)
    scores = first = rows @ (_solver(rows[known[:, 0]], 1.0).T @ examples[known[:, 0]])
    links = neighbours(coordinates)
    for _ in range(_VOTES):
        scores = np.where(known, _EXAMPLE_VOTES * examples, each[scores.argmax(axis=1)])
        for _ in range(_STEPS):
            scores = links @ scores
        scores += _REGRESSION_VOTE * first
    return np.where(known, examples, each[scores.argmax(axis=1)])


def neighbours(coordinates: np.ndarray) -> csr_array:
    """Each row sums to 1. A link weighs less by its rank, so a small theme is not outvoted."""
    # The longest axes are those of the largest themes, and would hide the small ones.
    rows = centred(coordinates * np.sqrt(reciprocal(coordinates.std(axis=0))), np.zeros(1))
    cosines, count = rows @ rows.T, min(_NEIGHBOURS, len(rows) - 1)
    np.fill_diagonal(cosines, -1)
    nearest = np.argsort(-cosines, axis=1)[:, :count]
    weights = np.maximum(np.take_along_axis(cosines, nearest, axis=1), 0) / np.arange(1, count + 1)
    starts = np.arange(len(rows) + 1) * count
    links = csr_array((weights.ravel(), nearest.ravel(), starts), cosines.shape)
    links = links + links.T
    return scale_rows(links, reciprocal(links.sum(axis=1)))


def _topped_up(coordinates: np.ndarray, examples: np.ndarray) -> np.ndarray:
    found = examples.copy()
    for theme in np.flatnonzero(examples.sum(axis=0) < _FEWEST):
        likeness = coordinates @ coordinates[examples[:, theme]].sum(axis=0)
        likeness[examples.any(axis=1)] = -np.inf
        wanted = _FEWEST - examples[:, theme].sum()
        found[np.argsort(-likeness, kind="stable")[:wanted], theme] = True
    return found


def _solver(rows: np.ndarray, ridge: float) -> np.ndarray:
    """Its transpose turns targets into a ridge regression's weights."""
    return rows @ np.linalg.inv(rows.T @ rows + ridge * np.eye(rows.shape[1]))


def _with_constant(coordinates: np.ndarray) -> np.ndarray:
    return np.column_stack([coordinates, np.ones(len(coordinates), coordinates.dtype)])
