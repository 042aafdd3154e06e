"""The compiled inner loops of sequential moves.

Everything rests on one quantity: how much f(t) = t log t rises when a cell t of the table gains
an item's mass p. With the midpoint m = t + p/2 and z = p / 2m,

    f(t + p) − f(t) = p (1 + log m + g(z)),    g(z) = −Σ z²ᵏ / 2k(2k + 1),

which needs one logarithm and, unlike the plain difference, loses no digits in float32. The 1 is
left out below, since it cancels between an item's cells and its total mass.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8  # clusters scored at once; a table's width is a multiple of it

# Minimax fits, exact at both ends. log(1 + x) − x log 2 on [0, 1], within 1e-5:
_LOG_TERMS = (0.30631379, -0.49151064, 0.28808327, -0.13418453, 0.03129810)
# g(z) from z², z⁴, z⁸ and z³², within 3e-4 unless t is positive and below p / 18, then 3e-3:
_G_TERMS = (-0.16360840, -0.06177085, -0.04651566, -0.03495791)

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(ir.IntType(32), LANES)
_FUSE = ("contract",)


def _log_of_mean(builder: Any, cell: Any, mass: Any) -> Any:
    """Emit log m + g(z) for LANES cells."""

    def times(left: Any, right: Any) -> Any:
        return builder.fmul(left, right, flags=_FUSE)

    def plus_product(total: Any, left: Any, right: Any) -> Any:
        return builder.fadd(total, times(left, right), flags=_FUSE)

    half = times(mass, _FLOATS(0.5))
    middle = builder.fadd(cell, half)
    # A float's bits, read as an integer, are its exponent plus its fraction x.
    bits = builder.bitcast(middle, _INTS)
    rough = builder.sitofp(builder.sub(bits, _INTS(127 << 23)), _FLOATS)
    fraction = builder.sitofp(builder.and_(bits, _INTS(2**23 - 1)), _FLOATS)
    fraction = times(fraction, _FLOATS(2.0**-23))
    correction = _FLOATS(_LOG_TERMS[-1])
    for term in _LOG_TERMS[-2::-1]:
        correction = plus_product(_FLOATS(term), correction, fraction)
    total = plus_product(times(correction, fraction), rough, _FLOATS(math.log(2) / 2**23))

    power = builder.fdiv(half, middle)
    for term, squarings in zip(_G_TERMS, (1, 1, 1, 2), strict=True):
        for _ in range(squarings):
            power = times(power, power)
        if term == _G_TERMS[0]:  # keeps z³² from turning subnormal, which is slow on Intel
            total = plus_product(total, power, _FLOATS(term))
            power = _at_least(builder, power, 0.005)
        else:
            total = plus_product(total, power, _FLOATS(term))
    return total


def _at_least(builder: Any, values: Any, floor: float) -> Any:
    return builder.select(builder.fcmp_ordered(">", values, _FLOATS(floor)), values, _FLOATS(floor))


@intrinsic
def _rises(_: Any, table: Any, columns: Any, values: Any, span: Any, own: Any, out: Any) -> Any:
    """out[c] = Σ f(t + p) − f(t) − p over the entries in `span`, with t = table[column, c].

    The entries are first taken out of cluster `own`. This is written in LLVM vectors because
    numba does not vectorise a loop as short as the one over clusters.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        table, columns, values, out = (
            context.make_array(signature.args[at])(context, builder, arguments[at])
            for at in (0, 1, 2, 5)
        )
        start, stop = cgutils.unpack_tuple(builder, arguments[3])
        width = builder.extract_value(table.shape, 1)
        index = width.type

        def spread(value: Any, kind: Any) -> Any:
            first = builder.insert_element(kind(None), value, index(0))
            return builder.shuffle_vector(first, first, _INTS(0))

        def lanes_at(array: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(array.data, [offset]), _FLOATS.as_pointer())

        total = cgutils.alloca_once(builder, _FLOATS)
        with cgutils.for_range_slice(builder, index(0), width, index(LANES)) as (first, _):
            own_lane = builder.trunc(builder.sub(arguments[4], first), _INTS.element)
            is_own = builder.icmp_signed("==", spread(own_lane, _INTS), _INTS(list(range(LANES))))
            taken_out = builder.select(is_own, _FLOATS(-1.0), _FLOATS(0.0))
            builder.store(_FLOATS(0.0), total)
            with cgutils.for_range_slice(builder, start, stop, index(1)) as (entry, _):
                row = builder.sext(builder.load(builder.gep(columns.data, [entry])), index)
                mass = spread(builder.load(builder.gep(values.data, [entry])), _FLOATS)
                offset = builder.add(builder.mul(row, width), first)
                cell = builder.load(lanes_at(table, offset), align=4)
                cell = builder.fadd(cell, builder.fmul(mass, taken_out, flags=_FUSE), flags=_FUSE)
                mean = _log_of_mean(builder, _at_least(builder, cell, 0.0), mass)
                rise = builder.fmul(mass, mean, flags=_FUSE)
                builder.store(builder.fadd(builder.load(total), rise, flags=_FUSE), total)
            builder.store(builder.load(total), lanes_at(out, first), align=4)

    return types.void(table, columns, values, span, own, out), emit


@njit(nogil=True, cache=True)
def fill_table(rows: Any, labels: np.ndarray, table: np.ndarray) -> None:
    """Add each item's row to its cluster's column of the table. Label −1 is in no cluster."""
    starts, columns, values = rows
    for item in range(len(labels)):
        if labels[item] >= 0:
            for entry in range(starts[item], starts[item + 1]):
                table[columns[entry], labels[item]] += values[entry]


@njit(nogil=True, cache=True)
def sweep(
    rows: Any,
    order: np.ndarray,
    labels: np.ndarray,
    sizes: np.ndarray,
    table: np.ndarray,
    margins: np.ndarray,
) -> int:
    """Move each item of `order` to the cluster where it gains most, and count the moves.

    A row's last entry is its total mass, and the table's last row is the clusters'. An item alone
    in its cluster stays. `margins` gets each item's lead over its runner-up, per unit of mass.
    """
    starts, columns, values = rows
    cells = np.empty(table.shape[1], np.float32)
    totals = np.empty(table.shape[1], np.float32)
    moves = 0
    for item in order:
        own = np.int64(labels[item])
        if own >= 0 and sizes[own] == 1:
            continue
        first, last = starts[item], starts[item + 1] - 1
        _rises(table, columns, values, (first, last), own, cells)
        _rises(table, columns, values, (last, last + 1), own, totals)
        chosen, best, second = own, -np.inf, -np.inf
        for cluster in range(len(sizes)):
            gain = (cells[cluster] - totals[cluster]) / values[last]
            if cluster == own:
                gain += 1e-4  # ties and rounding errors move nothing
            if gain > best:
                chosen, best, second = cluster, gain, best
            elif gain > second:
                second = gain
        margins[item] = best - second
        if chosen != own:
            moves += 1
            labels[item] = chosen
            sizes[chosen] += 1
            for entry in range(first, last + 1):
                table[columns[entry], chosen] += values[entry]
            if own >= 0:
                sizes[own] -= 1
                for entry in range(first, last + 1):
                    table[columns[entry], own] -= values[entry]
    return moves


@njit(nogil=True, cache=True)
def merge_costs(table: np.ndarray, cluster: int) -> np.ndarray:
    """The information that merging `cluster` with each other cluster would lose."""
    columns = np.empty(len(table), np.int32)
    values = np.empty(len(table), np.float32)
    count, alone = 0, 0.0
    for column in range(len(table)):
        if table[column, cluster] > 0:
            columns[count], values[count] = column, table[column, cluster]
            count += 1
    cells = np.empty(table.shape[1], np.float32)
    totals = np.empty(table.shape[1], np.float32)
    own = np.int64(cluster)
    _rises(table, columns, values, (np.int64(0), count - 1), own, cells)
    _rises(table, columns, values, (count - 1, count), own, totals)
    costs = np.empty(table.shape[1])
    alone = cells[own] - totals[own]
    for other in range(len(costs)):
        costs[other] = alone - (cells[other] - totals[other])
    return costs
