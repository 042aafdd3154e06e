"""A run's probability mass, summed over its clusters."""

import numpy as np

from coclust.analysis.base import base_of
from coclust.cache import cached
from coclust.features.weights import indicator
from coclust.run import Run, by_base


@cached(by_base)
def cluster_word_mass(run: Run) -> np.ndarray:
    """p(document cluster, word)."""
    return (
        indicator(run.clustering.doc_labels) @ base_of(run).mass(run.features.word_joint)
    ).toarray()


def lift(mass: np.ndarray) -> np.ndarray:
    """Each cell over what its row and column would give by chance; 1 in an empty line."""
    expected = np.outer(mass.sum(axis=1), mass.sum(axis=0)) / mass.sum()
    return np.divide(mass, expected, out=np.ones(mass.shape), where=expected > 0)


def information_terms(mass: np.ndarray) -> np.ndarray:
    """p(x,y) log[p(x,y) / p(x)p(y)] for each cell: they sum to the mutual information."""
    return mass * np.log(np.where(mass > 0, lift(mass), 1.0))
