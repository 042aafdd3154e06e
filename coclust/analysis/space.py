"""A run's documents as vectors. Edits leave these alone, so all of a study's edits share them."""

from weakref import WeakKeyDictionary

from coclust.algorithms.teaching.neighbours import Neighbourhood
from coclust.algorithms.teaching.space import Space
from coclust.features.model import Features
from coclust.run import Run

_spaces: WeakKeyDictionary[Features, Space] = WeakKeyDictionary()
_neighbourhoods: WeakKeyDictionary[Features, Neighbourhood] = WeakKeyDictionary()


def run_space(run: Run) -> Space:
    if run.features not in _spaces:
        _spaces[run.features] = Space.of(run.matrix.counts, run.features.meaning)
    return _spaces[run.features]


def run_neighbourhood(run: Run) -> Neighbourhood:
    if run.features not in _neighbourhoods:
        _neighbourhoods[run.features] = Neighbourhood.of(run_space(run))
    return _neighbourhoods[run.features]
