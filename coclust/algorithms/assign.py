"""The one rule that relates a document, old or new, to hard clusters."""

import numpy as np
from scipy.sparse import csr_array


def profiles(joint_words: csr_array, doc_labels: np.ndarray) -> np.ndarray:
    """Smoothed log p(word | cluster), clusters x words."""
    docs = np.arange(len(doc_labels))
    members = csr_array((np.ones(len(docs)), (doc_labels, docs)))
    table = (members @ joint_words).toarray()
    table += 0.1 * joint_words.sum() / joint_words.nnz
    return np.log(table / table.sum(axis=1, keepdims=True))


def affinities(weights: csr_array, profiles: np.ndarray) -> np.ndarray:
    """Each document's mean log-likelihood per word, documents x clusters; 0 for an empty row."""
    masses = weights.sum(axis=1)
    return (weights @ profiles.T) / np.where(masses > 0, masses, 1)[:, None]


def assign(weights: csr_array, profiles: np.ndarray) -> np.ndarray:
    """Each document's closest cluster, or −1 if it has no known word."""
    closest = affinities(weights, profiles).argmax(axis=1)
    return np.where(weights.sum(axis=1) > 0, closest, -1).astype(np.int32)
