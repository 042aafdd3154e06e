"""Which differences are beyond chance."""

import numpy as np
from scipy.special import gammaln

FALSE_MARKS = 0.05  # the share of a table's marks that may be chance, on average

_NEGLIGIBLE = 1e-9  # of a tail's sum so far


def exact_p(
    count: np.ndarray, size: np.ndarray | int, base: np.ndarray | int, total: int
) -> np.ndarray:
    """Fisher's exact test: twice the nearer tail, for `count` of a line's `size` documents falling
    among a group's `base`, out of `total`.

    SciPy's hypergeometric tails take seconds for a vocabulary, so they are summed here.
    """
    count, size, base = (each.astype(float) for each in np.broadcast_arrays(count, size, base))
    # Too few in the group are too many outside it, so only upper tails are needed.
    below = count * total < size * base
    count, base = np.where(below, size - count, count), np.where(below, total - base, base)
    first = _log_ways(base, count) + _log_ways(total - base, size - count) - _log_ways(total, size)
    tail, term = np.ones(count.shape), np.ones(count.shape)
    while (term > _NEGLIGIBLE * tail).any():
        ways = (size - count) * (base - count)
        term *= ways / ((count + 1) * (total - base - size + count + 1))
        tail += term
        count = count + 1
    return np.minimum(2 * np.exp(first) * tail, 1.0)


def discoveries(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's rule. Without it, one cell in twenty of any table would pass."""
    ordered = np.sort(p, axis=None)
    passing = ordered[ordered <= FALSE_MARKS * np.arange(1, p.size + 1) / p.size]
    return p <= passing.max(initial=-1.0)


def marks(count: np.ndarray, size: np.ndarray, base: np.ndarray | int, total: int) -> np.ndarray:
    """For each cell of a table: 1 if it is above chance, −1 if below, and 0 if it may be chance."""
    side = np.sign(count * float(total) - size * np.asarray(base, float)).astype(int)
    return side * discoveries(exact_p(count, size, base, total))


def _log_ways(among: np.ndarray | int, chosen: np.ndarray) -> np.ndarray:
    return gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1)
