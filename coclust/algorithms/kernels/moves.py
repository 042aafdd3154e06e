"""The compiled inner loops of sequential moves.

Everything rests on one quantity: how much f(t) = t log t rises when a cell t of the table gains
an item's mass p. With r = t / p,

    f(t + p) − f(t) = p (1 + log p + h(r)),    h(r) = (r + 1) log(r + 1) − r log r − 1.

Only h differs from cluster to cluster, and exp 3h(r) is very nearly a cubic in r. So a cell costs
one logarithm and, unlike the plain difference, loses no digits in float32.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import float32, njit
from numba.extending import intrinsic

from coclust.algorithms.kernels.compiling import kernel
from coclust.algorithms.kernels.lanes import (
    LANES,
    add,
    emit_plus_product,
    larger,
    load,
    plus_product,
    spread,
    store,
    times,
)

# Gives h exactly at 0 and in the limit, within 0.003 from r = 0.2 up, and within 0.016 below.
_CUBIC = (1.4686874, 0.6739770, math.exp(-3))
# log(1 + x) − x log 2 on [0, 1], in powers of x from the first, within 0.0007.
_LOG_CORRECTION = (0.29310770, -0.40347044, 0.11036275)
# An item moves only for more than this many nats per unit of its mass, so ties move nothing.
LEAST_GAIN = 1e-4


@intrinsic
def _log(typing: Any, lanes: Any) -> Any:
    """A float's bits, read as an integer, are its binary exponent plus its fraction x."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        floats, integers = args[0].type, ir.VectorType(ir.IntType(32), LANES)
        bits = builder.bitcast(args[0], integers)
        rough = builder.sitofp(builder.sub(bits, integers(127 << 23)), floats)
        fraction = builder.sitofp(builder.and_(bits, integers(2**23 - 1)), floats)

        fused = partial(emit_plus_product, context, builder)
        first, second, third = (
            floats(term / 2 ** (23 * power)) for power, term in enumerate(_LOG_CORRECTION, 1)
        )
        factor = fused(first, fraction, fused(second, fraction, third))
        return fused(builder.fmul(rough, floats(math.log(2) / 2**23)), fraction, factor)

    return lanes(lanes), emit


@njit(inline="always")
def _rise(cells: Any, mass: float, taken_out: Any) -> Any:
    """3 h(r) for a row of cells. `taken_out` is −1 where a cell holds the mass already."""
    ratio = larger(plus_product(taken_out, cells, spread(float32(1) / mass)), spread(float32(0)))
    cubic = add(ratio, spread(float32(_CUBIC[0])))
    cubic = plus_product(spread(float32(_CUBIC[1])), cubic, ratio)
    cubic = plus_product(spread(float32(_CUBIC[2])), cubic, ratio)
    return _log(cubic)  # type: ignore[call-arg]


@kernel
def _gains(
    table: np.ndarray, columns: np.ndarray, masses: np.ndarray, own: int, gains: np.ndarray
) -> None:
    """Fill the one row of `gains` with the worth of an item to each cluster, per unit of mass.

    The item's last entry is its total, and the table's last row is the clusters'. It is first
    taken out of cluster `own`. Only differences between clusters have a meaning.
    """
    last = len(columns) - 1
    for cluster in range(gains.shape[1]):
        gains[0, cluster] = -1.0 if cluster == own else 0.0
    for first in range(0, table.shape[1], LANES):
        taken_out = load(gains, 0, first)
        cells = load(table, columns[last], first)
        total = times(_rise(cells, masses[last], taken_out), spread(-masses[last]))
        for entry in range(last):
            rise = _rise(load(table, columns[entry], first), masses[entry], taken_out)
            total = plus_product(total, spread(masses[entry]), rise)
        store(gains, 0, first, times(total, spread(float32(1 / 3) / masses[last])))


@kernel
def fill_table(rows: Any, labels: np.ndarray, table: np.ndarray) -> None:
    """Add each item's row to its cluster's column of the table. Label −1 is in no cluster."""
    starts, columns, masses = rows
    for item in range(len(labels)):
        cluster = labels[item]
        if cluster >= 0:
            for entry in range(starts[item], starts[item + 1]):
                table[columns[entry], cluster] += masses[entry]


@kernel
def sweep(
    rows: Any,
    order: np.ndarray,
    labels: np.ndarray,
    sizes: np.ndarray,
    table: np.ndarray,
    margins: np.ndarray,
) -> int:
    """Move each item of `order` to the cluster where it gains most, and count the moves.

    An item alone in its cluster stays. `margins` gets each item's lead over its runner-up.
    """
    starts, all_columns, all_masses = rows
    gains = np.empty((1, table.shape[1]), np.float32)
    moves = 0
    for item in order:
        own: Any = np.int64(labels[item])
        if own >= 0 and sizes[own] == 1:
            continue
        columns = all_columns[starts[item] : starts[item + 1]]
        masses = all_masses[starts[item] : starts[item + 1]]
        _gains(table, columns, masses, own, gains)
        chosen, best, second = own, -np.inf, -np.inf
        for cluster in range(len(sizes)):
            gain = gains[0, cluster] + LEAST_GAIN * (cluster == own)
            second = max(second, min(gain, best))
            if gain > best:
                chosen, best = cluster, gain
        margins[item] = best - second
        if chosen != own:
            moves += 1
            labels[item] = chosen
            sizes[chosen] += 1
            for entry in range(len(columns)):
                table[columns[entry], chosen] += masses[entry]
            if own >= 0:
                sizes[own] -= 1
                for entry in range(len(columns)):
                    table[columns[entry], own] -= masses[entry]
    return moves


@kernel
def merge_costs(
    table: np.ndarray, homes: np.ndarray, cluster: int, least_mass: float
) -> np.ndarray:
    """What merging `cluster` with each other one would lose: it moves there as a single item.

    `homes` says which cluster each has joined. Those that are gone, and `cluster`, cost infinity.
    """
    columns = np.empty(len(table), np.uint32)
    masses = np.empty(len(table), np.float32)
    count = 0
    for column in range(len(table)):
        columns[count], masses[count] = column, max(table[column, cluster], least_mass)
        count += table[column, cluster] > least_mass or column == len(table) - 1
    gains = np.empty((1, table.shape[1]), np.float32)
    _gains(table, columns[:count], masses[:count], cluster, gains)
    costs = np.empty(len(homes))
    for other in range(len(costs)):
        cost = (gains[0, cluster] - gains[0, other]) * masses[count - 1]
        costs[other] = cost if homes[other] == other != cluster else np.inf
    return costs
