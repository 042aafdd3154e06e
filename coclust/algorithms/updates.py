"""IBCC's compiled updates of one side. They serve documents and words alike.

`shares` is q(cluster | item). `by_column` is p(column, cluster), and `context` is p(item, cluster
of the other side). All three are padded tables (see tables.py).
"""

import numpy as np

from coclust.algorithms.lanes import (
    LANES,
    add,
    larger,
    largest,
    load,
    spread,
    store,
    subtract,
    times,
    total,
)
from coclust.algorithms.tables import (
    TINY,
    Rows,
    add_product,
    column_sums,
    cross_product,
    fast_exp,
    fast_log,
    kernel,
    sparse_product,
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
            logits = add(load(priors, 0, lane), times(sharpness, load(result, item, lane)))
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
            sums = add(sums, times(load(result, item, lane), load(occupied, 0, lane)))
        inverse = spread(np.float32(1) / total(sums))
        for lane in range(0, width, LANES):
            new = times(times(load(result, item, lane), load(occupied, 0, lane)), inverse)
            store(result, item, lane, new)
            gained = larger(subtract(new, load(shares, item, lane)), spread(0))
            moved = add(moved, times(gained, spread(masses[item])))
    return result, total(moved)


@kernel
def split_leanings(
    matrix: Rows,
    transposed: Rows,
    masses: np.ndarray,
    shares: np.ndarray,
    by_column: np.ndarray,
    leanings: np.ndarray,
    rounds: int,
) -> np.ndarray:
    """Turn random `leanings` into each item's side, from -1 to 1, in a split of each cluster.

    This is power iteration on the update, linearised about two equal halves of the cluster.
    Clipping stops it from closing in on a handful of near-duplicates, as the leading vector does.
    """
    width = shares.shape[1]
    weights = np.empty_like(shares)
    for item in range(len(shares)):
        for lane in range(0, width, LANES):
            store(weights, item, lane, times(load(shares, item, lane), spread(masses[item])))
    cluster_masses = column_sums(weights)
    weighted = np.empty_like(shares)
    for _ in range(rounds):
        _multiply(weighted, shares, leanings)
        profiles = sparse_product(transposed, weighted)
        flat, by_column_flat = profiles.reshape(-1), by_column.reshape(-1)
        for index in range(len(flat)):
            flat[index] /= by_column_flat[index] + TINY
        leanings = sparse_product(matrix, profiles)

        _multiply(weighted, shares, leanings)
        means = column_sums(weighted)
        for cluster in range(width):
            means[0, cluster] /= cluster_masses[0, cluster] + TINY
        for item in range(len(shares)):
            inverse = spread(np.float32(1) / (masses[item] + TINY))
            for lane in range(0, width, LANES):
                centred = subtract(times(load(leanings, item, lane), inverse), load(means, 0, lane))
                store(leanings, item, lane, centred)
                size = larger(centred, subtract(spread(0), centred))
                store(weighted, item, lane, times(size, load(weights, item, lane)))
        scales = column_sums(weighted)
        for cluster in range(width):
            scales[0, cluster] = cluster_masses[0, cluster] / (scales[0, cluster] + TINY)
        for item in range(len(shares)):
            for lane in range(0, width, LANES):
                scaled = times(load(leanings, item, lane), load(scales, 0, lane))
                negated = larger(subtract(spread(0), scaled), spread(-1))
                store(leanings, item, lane, larger(subtract(spread(0), negated), spread(-1)))
    return leanings


@kernel
def _multiply(result: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    for row in range(len(result)):
        for lane in range(0, result.shape[1], LANES):
            store(result, row, lane, times(load(left, row, lane), load(right, row, lane)))
