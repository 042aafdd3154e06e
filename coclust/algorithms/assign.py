"""The one rule that relates a document, old or new, to hard clusters.

It is naive Bayes over the document's columns. Each profile is smoothed by the same share of the
corpus's, so a small cluster is no more forgiving than a large one, and is not padded.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.sibcc.weights import LENGTH_POWER, document_masses, with_masses
from coclust.features.weights import indicator, reciprocal, scale_rows

_BACKGROUND = 0.2  # the share of each profile that is the corpus's
_EVIDENCE = 4  # against the clusters' sizes, a document counts as so many words per unit of mass
_MOST_ROUNDS, _SETTLED = 6, 0.002


def profiles(
    joint: csr_array, doc_labels: np.ndarray, masses: np.ndarray | None = None
) -> np.ndarray:
    """Smoothed log p(column | cluster), a row for each of `indicator`'s.

    Long documents weigh more, as in sIBCC.
    """
    weighed = with_masses(joint, document_masses(joint) if masses is None else masses)
    table = (indicator(doc_labels) @ weighed).toarray()
    return _smoothed(table * reciprocal(table.sum(axis=1, keepdims=True)), _overall(table))


def affinities(weights: csr_array, profiles: np.ndarray) -> np.ndarray:
    """Each document's mean log-likelihood per word, documents x clusters; 0 for an empty row."""
    masses = weights.sum(axis=1)
    return (weights @ profiles.T) / np.where(masses > 0, masses, 1)[:, None]


def with_sizes(affinities: np.ndarray, sizes: np.ndarray, masses: np.ndarray) -> np.ndarray:
    """Add the clusters' sizes as priors, which count for less the longer a document is."""
    priors = np.log(sizes, out=np.full(len(sizes), -np.inf), where=sizes > 0)
    return affinities + priors / (_EVIDENCE * masses[:, None])


def assign(weights: csr_array, profiles: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each document's likeliest cluster, or −1 if it has no known word."""
    scores = with_sizes(affinities(weights, profiles), sizes, evidence(weights))
    return np.where(weights.sum(axis=1) > 0, scores.argmax(axis=1), -1).astype(np.int32)


def evidence(word_weights: csr_array) -> np.ndarray:
    """Each document's mass, as it would be alone."""
    return np.maximum(np.diff(word_weights.indptr), 1) ** LENGTH_POWER


def reassigned(
    joint: csr_array, labels: np.ndarray, check: Callable[[], None] = lambda: None
) -> np.ndarray:
    """Apply the rule to every row, each left out of its own cluster, until few move.

    The rows of `joint` sum to their masses. Rows labelled −1 join in, and no cluster is emptied.
    """
    masses, count = joint.sum(axis=1), int(labels.max()) + 1
    docs = np.arange(len(labels))
    doc_of = np.repeat(docs.astype(np.int32), np.diff(joint.indptr))
    shares = scale_rows(joint, 1 / masses)
    overall = _overall(joint)
    for _ in range(_MOST_ROUNDS):
        check()
        table = (indicator(labels) @ joint).toarray()
        totals = table.sum(axis=1)
        scores = shares @ _smoothed(table / totals[:, None], overall).T
        rest = np.maximum(table[labels[doc_of], joint.indices] - joint.data, 0)
        rest /= np.maximum(totals[labels] - masses, 1e-3 * masses)[doc_of]
        own = shares.data * _smoothed(rest, overall[joint.indices])
        scores[docs, labels] = np.bincount(doc_of, own, len(docs))
        scores = with_sizes(scores[:, :count], np.bincount(labels[labels >= 0]), masses)
        moved = scores.argmax(axis=1)
        while len(emptied := np.flatnonzero(np.bincount(moved, minlength=count) == 0)):
            moved = np.where(np.isin(labels, emptied), labels, moved)
        labels, changed = moved, np.mean(moved != labels)
        if changed <= _SETTLED:
            break
    return labels.astype(np.int32)


def _overall(table: np.ndarray | csr_array) -> np.ndarray:
    return np.maximum(table.sum(axis=0) / table.sum(), 1e-30)


def _smoothed(shares: np.ndarray, overall: np.ndarray) -> np.ndarray:
    return np.log((1 - _BACKGROUND) * shares + _BACKGROUND * overall)
