"""Whether the words of a list really occur together."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array, csr_array


def npmi(counts: csr_array | csc_array, columns: Sequence[int] | np.ndarray) -> float:
    """Mean over word pairs of log[p(a,b) / p(a)p(b)] / −log p(a,b), counted by document.

    It runs from −1 (never together) through 0 (chance) to 1; fewer than two words give 0.
    """
    if len(columns) < 2:
        return 0.0
    present = (counts[:, np.asarray(columns)] > 0).astype(np.float64)
    shares = (present.T @ present).toarray() / counts.shape[0]
    first, second = np.triu_indices(len(columns), k=1)
    together, alone = shares[first, second], shares.diagonal()
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = np.log(together / (alone[first] * alone[second])) / -np.log(together)
    return float(np.select([together == 0, together == 1], [-1.0, 1.0], scores).mean())
