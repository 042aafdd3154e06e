"""IBCC's compiled update of one side. It serves documents and words alike.

`shares` is q(cluster | item). `by_column` is p(column, cluster), and `context` is p(item, cluster
of the other side). All three are padded tables (see lanes.py).
"""

import numpy as np

from coclust.algorithms.kernels.arithmetic import (
    TINY,
    Rows,
    add_product,
    column_sums,
    cross_product,
    fast_exp,
    fast_log,
    sparse_product,
)
from coclust.algorithms.kernels.compiling import kernel
from coclust.algorithms.kernels.lanes import (
    LANES,
    add,
    larger,
    largest,
    load,
    plus_product,
    spread,
    store,
    subtract,
    times,
    total,
)

# Keeps a profile's logarithm finite. The joint distribution itself is never smoothed.
SMOOTHING = 1e-9
# No share falls below e to this power of the largest, which keeps products clear of slow denormals.
LOWEST_LOGIT = -30.0


@kernel
def _log_lifts(table: np.ndarray, inverse_masses: np.ndarray) -> np.ndarray:
    """log(p(y | cluster) / p(y)) for a table p(y, cluster)."""
    lifts = np.empty_like(table)
    for row in range(len(table)):
        sums = spread(TINY)
        for lane in range(0, table.shape[1], LANES):
            sums = add(sums, load(table, row, lane))
        inverse = spread(np.float32(1) / total(sums))
        for lane in range(0, table.shape[1], LANES):
            given_y = times(load(table, row, lane), inverse)
            store(lifts, row, lane, times(given_y, load(inverse_masses, 0, lane)))
    flat = lifts.reshape(-1)
    for index in range(len(flat)):
        flat[index] = fast_log(flat[index] + np.float32(SMOOTHING))
    return lifts


@kernel
def updated_shares(
    matrix: Rows,
    masses: np.ndarray,
    shares: np.ndarray,
    by_column: np.ndarray,
    context: np.ndarray,
    beta: float,
) -> tuple[np.ndarray, float]:
    """q(t|x) ∝ q(t) exp(-β (KL[p(Y|x) ‖ q(Y|t)] + KL[q(Ỹ|x) ‖ q(Ỹ|t)])), and the mass that moved.

    Each KL is a constant for the item less a product with a log profile, and the constant cancels.
    """
    width = shares.shape[1]
    priors = column_sums(by_column)
    inverse_masses = np.zeros_like(priors)
    occupied = np.zeros_like(priors)
    for cluster in range(width):
        if priors[0, cluster] > TINY:
            occupied[0, cluster] = 1
            inverse_masses[0, cluster] = 1 / priors[0, cluster]
        priors[0, cluster] = fast_log(priors[0, cluster]) if occupied[0, cluster] else -1e30

    result = sparse_product(matrix, _log_lifts(by_column, inverse_masses))
    add_product(result, context, _log_lifts(cross_product(context, shares), inverse_masses))

    for item in range(len(result)):
        sharpness = spread(beta / (masses[item] + TINY))
        highest = spread(-1e30)
        for lane in range(0, width, LANES):
            logits = plus_product(load(priors, 0, lane), sharpness, load(result, item, lane))
            store(result, item, lane, logits)
            highest = larger(highest, logits)
        highest = spread(largest(highest))
        for lane in range(0, width, LANES):
            logits = subtract(load(result, item, lane), highest)
            store(result, item, lane, larger(logits, spread(LOWEST_LOGIT)))
    flat = result.reshape(-1)
    for index in range(len(flat)):
        flat[index] = fast_exp(flat[index])

    moved = spread(0)
    for item in range(len(result)):
        sums = spread(0)
        for lane in range(0, width, LANES):
            sums = plus_product(sums, load(result, item, lane), load(occupied, 0, lane))
        inverse = spread(np.float32(1) / total(sums))
        for lane in range(0, width, LANES):
            new = times(times(load(result, item, lane), load(occupied, 0, lane)), inverse)
            store(result, item, lane, new)
            gained = larger(subtract(new, load(shares, item, lane)), spread(0))
            moved = plus_product(moved, gained, spread(masses[item]))
    return result, total(moved)
