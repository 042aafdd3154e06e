"""Which differences are beyond chance."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.special import gammaln, stdtr

FALSE_MARKS = 0.05  # the share of a table's marks that may be chance, on average
FEWEST_TESTED = 5  # independent units, for a mean to be compared

_NEGLIGIBLE = 1e-9  # of a tail's sum so far
_AS_LIKELY = 1e-7  # two tables whose log chances differ by less are equally likely


def exact_p(count: ArrayLike, size: ArrayLike, base: ArrayLike, total: ArrayLike) -> np.ndarray:
    """Fisher's two-sided exact test, for `count` of a line's `size` documents falling among a
    group's `base`, out of `total`: the chance of all the tables that are no likelier than this one.

    SciPy takes seconds for a vocabulary, so the tails are summed here.
    """
    cells = np.broadcast_arrays(count, size, base, total)
    k, n, m, t = (np.ravel(each).astype(float) for each in cells)
    # Too few in the group are too many outside it, so the near tail is always an upper one.
    below = k * t < n * m
    k, m = np.where(below, n - k, k), np.where(below, t - m, m)
    limit = _log_chance(k, n, m, t) + _AS_LIKELY
    # The far tail ends at the largest count below the mode that is no likelier: bisect for it.
    least = np.maximum(n + m - t, 0)
    low, high = least - 1, np.minimum(k, np.floor((n + 1) * (m + 1) / (t + 2)) + 1)
    while (open_ := high - low > 1).any():
        middle = np.maximum((low + high) // 2, least)
        rare = _log_chance(middle, n, m, t) <= limit
        low, high = np.where(open_ & rare, middle, low), np.where(open_ & ~rare, middle, high)
    far = (low >= least) * _upper_tail(n - np.maximum(low, least), n, t - m, t)
    return np.minimum(_upper_tail(k, n, m, t) + far, 1.0).reshape(cells[0].shape)


def _upper_tail(k: np.ndarray, n: np.ndarray, m: np.ndarray, t: np.ndarray) -> np.ndarray:
    first, tail, term = np.exp(_log_chance(k, n, m, t)), np.ones(len(k)), np.ones(len(k))
    live, k = np.arange(len(k)), k.copy()
    while len(live):
        at, size, base = k[live], n[live], m[live]
        term *= (size - at) * (base - at) / ((at + 1) * (t[live] - base - size + at + 1))
        tail[live] += term
        k[live] += 1
        going = term > _NEGLIGIBLE * tail[live]
        live, term = live[going], term[going]
    return first * tail


def _log_chance(k: np.ndarray, n: np.ndarray, m: np.ndarray, t: np.ndarray) -> np.ndarray:
    return _log_ways(m, k) + _log_ways(t - m, n - k) - _log_ways(t, n)


def _log_ways(among: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    return gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1)


def compare_shares(lines: csr_array, sides: tuple[csr_array, csr_array]) -> tuple[np.ndarray, ...]:
    """For each line, the difference between its shares of two sides, and the p-value.

    A side is units x documents, and holds each document's part of its unit's weight. As in Rao and
    Scott's correction, the table is scaled to the number of independent documents that would vary
    as much, and then tested as usual.
    """
    weights = [side.sum(axis=1) for side in sides]
    if not all(each.any() for each in weights):
        return np.zeros(lines.shape[1]), np.ones(lines.shape[1])
    sums = [side @ lines for side in sides]
    pooled = (sums[0] + sums[1]).sum(axis=0) / (weights[0] + weights[1]).sum()
    squares = sum(each @ each for each in weights)
    # The sum over units of (the line's part of the unit − pooled × the unit's weight)².
    scatter = pooled**2 * squares + sum(
        (own * own).sum(axis=0) - 2 * pooled * (own.T @ weight)
        for own, weight in zip(sums, weights, strict=True)
    )
    units = int(np.count_nonzero(weights[0] + weights[1]))
    expected = pooled * (1 - pooled) * squares * max(units - 1, 1) / units
    effect = np.divide(scatter, expected, out=np.ones(len(pooled)), where=expected > 1e-12)
    shares, cells = [], []
    for side, own, weight in zip(sides, sums, weights, strict=True):
        share = own.sum(axis=0) / weight.sum()
        # However alike the units are, a side is worth no more than its documents.
        size = np.minimum(effective_size(weight) / np.maximum(effect, 1e-9), side.nnz)
        shares.append(share)
        cells.append((np.round(share * size), np.round((1 - share) * size)))
    (a, b), (c, d) = cells
    return shares[0] - shares[1], exact_p(a, a + c, a + b, a + b + c + d)


def compare_means(values: np.ndarray, sides: tuple[csr_array, csr_array]) -> tuple[float, float]:
    """The difference between the means of two sides, as for `compare_shares`, and its p-value.

    It is Welch's test, with the errors summed within each unit and never smaller than Student's.
    """
    weights = [side.sum(axis=1) for side in sides]
    sizes = np.array([effective_size(each) for each in weights])
    if sizes.min() < FEWEST_TESTED - 1e-9:
        return 0.0, 1.0
    means, errors = [], []
    for side, weight in zip(sides, weights, strict=True):
        sums, total = side @ values, weight.sum()
        means.append(sums.sum() / total)
        errors.append((sums - means[-1] * weight) / np.sqrt(total * (total - weight)))
    variances, difference = np.array([each @ each for each in errors]), means[0] - means[1]
    error = np.linalg.norm(errors[0] - errors[1])
    if error <= 1e-12 * np.abs(values).max():
        return difference, float(np.isclose(*means))
    # Ratings pile up at the top, so a small side with a high mean seems to vary too little.
    even = variances @ (sizes * (sizes - 1)) / (sizes.sum() - 2) * (1 / sizes).sum()
    error *= np.sqrt(max(1, even / variances.sum()))
    freedom = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    return difference, 2 * stdtr(freedom, -abs(difference) / error)


def effective_size(weights: np.ndarray) -> float:
    """Kish's: the number of equal weights that would give as exact a mean."""
    return float(weights.sum() ** 2 / (weights @ weights)) if weights.any() else 0.0


def discoveries(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's rule. Without it, one cell in twenty of any table would pass."""
    ordered = np.sort(p, axis=None)
    passing = ordered[ordered <= FALSE_MARKS * np.arange(1, p.size + 1) / p.size]
    return p <= passing.max(initial=-1.0)
