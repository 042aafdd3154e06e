"""Whether the words of a list really occur together."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array, csr_array


def shared_documents(counts: csr_array | csc_array) -> np.ndarray:
    """Words x words: the share of the documents that have both."""
    present = (counts > 0).astype(np.float64)
    return (present.T @ present).toarray() / counts.shape[0]


def pair_npmi(shared: np.ndarray) -> np.ndarray:
    """log[p(a,b) / p(a)p(b)] / −log p(a,b): −1 if never together, 0 by chance, 1 if always."""
    alone = shared.diagonal()
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = np.log(shared / np.outer(alone, alone)) / -np.log(shared)
    return np.select([shared == 0, shared == 1], [-1.0, 1.0], scores)


def npmi(counts: csr_array | csc_array, columns: Sequence[int] | np.ndarray) -> float:
    """The mean NPMI of the pairs among `columns`, counted by document; 0 for fewer than two."""
    if len(columns) < 2:
        return 0.0
    scores = pair_npmi(shared_documents(counts[:, np.asarray(columns)]))
    return float(scores[np.triu_indices(len(columns), k=1)].mean())
