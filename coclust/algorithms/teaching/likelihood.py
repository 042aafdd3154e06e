"""How well each theme explains a document, when the document itself is left out."""

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import indicator, reciprocal, scale_rows

_SMOOTHING = 0.1  # of an average entry


def likelihoods(joint: csr_array, labels: np.ndarray) -> np.ndarray:
    """Mean log p(column | theme), documents x theme ids. An id without members gets −inf."""
    rows = scale_rows(joint, reciprocal(joint.sum(axis=1)))
    prior = _SMOOTHING * rows.data.mean()
    table = (indicator(labels) @ rows).toarray() + prior
    totals = table.sum(axis=1)
    scores = rows @ np.log(table / totals[:, None]).T
    docs = np.repeat(np.arange(len(labels)), np.diff(rows.indptr))
    without = np.maximum(table[labels[docs], rows.indices] - rows.data, prior)
    own = np.bincount(docs, rows.data * np.log(without), len(labels))
    scores[np.arange(len(labels)), labels] = own - np.log(totals[labels] - 1)
    scores = scores[:, : labels.max() + 1]
    scores[:, np.bincount(labels[labels >= 0]) == 0] = -np.inf
    return scores
