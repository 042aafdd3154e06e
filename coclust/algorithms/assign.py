"""The one rule that relates a document, old or new, to hard clusters."""

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.sibcc.weights import document_masses, pooled, with_masses

_SMOOTHING = 0.1  # of an average entry, added for every word in every cluster


def profiles(joint_words: csr_array, doc_labels: np.ndarray) -> np.ndarray:
    """Smoothed log p(word | cluster), clusters x words. Long documents weigh more, as in sIBCC."""
    weighed = with_masses(joint_words, document_masses(joint_words)).astype(np.float64)
    table = pooled(weighed, doc_labels).toarray() + _SMOOTHING * weighed.data.mean()
    return np.log(table / table.sum(axis=1, keepdims=True))


def affinities(weights: csr_array, profiles: np.ndarray) -> np.ndarray:
    """Each document's mean log-likelihood per word, documents x clusters; 0 for an empty row."""
    masses = weights.sum(axis=1)
    return (weights @ profiles.T) / np.where(masses > 0, masses, 1)[:, None]


def assign(weights: csr_array, profiles: np.ndarray) -> np.ndarray:
    """Each document's closest cluster, or −1 if it has no known word."""
    closest = affinities(weights, profiles).argmax(axis=1)
    return np.where(weights.sum(axis=1) > 0, closest, -1).astype(np.int32)
