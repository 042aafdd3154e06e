"""Compiled arithmetic on tables: float32 arrays whose rows are padded to a multiple of LANES.

BLAS is avoided, so that a result never depends on a thread count and concurrent fits do not
fight over the cores.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, sparray

from coclust.algorithms.kernels.compiling import kernel
from coclust.algorithms.kernels.lanes import (
    LANES,
    add,
    load,
    plus_product,
    spread,
    store,
    total,
)

TINY = np.float32(1e-30)
_F = np.float32
_LOG_2 = 0.6931471805599453


class Rows(NamedTuple):
    """A CSR matrix with the one set of types that the kernels are compiled for."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray


def rows_of(matrix: sparray | np.ndarray) -> Rows:
    csr = csr_array(matrix)
    return Rows(csr.indptr.astype(np.int64), csr.indices.astype(np.int32), csr.data.astype(_F))


@kernel
def fast_log(value: np.float32) -> np.float32:
    """The logarithm of a positive number, to float32 precision, in a form that vectorises."""
    bits = _F(value).view(np.int32)
    exponent = np.int32(np.int32(bits - np.int32(0x3F3504F3)) >> np.int32(23))
    mantissa = np.int32(bits - np.int32(exponent << np.int32(23))).view(_F)  # from √½ to √2
    z = (mantissa - _F(1)) / (mantissa + _F(1))
    z2 = z * z
    series = plus_product(2, z2, plus_product(2 / 3, z2, plus_product(2 / 5, z2, 2 / 7)))
    return plus_product(z * series, exponent, _LOG_2)


@kernel
def fast_exp(value: np.float32) -> np.float32:
    """e to a power from -80 to 0, to float32 precision, in a form that vectorises."""
    exponent = np.int32(plus_product(-0.5, value, 1 / _LOG_2))
    r = plus_product(value, exponent, -_LOG_2)
    tail = plus_product(1 / 6, r, plus_product(1 / 24, r, plus_product(1 / 120, r, 1 / 720)))
    series = plus_product(1, r, plus_product(1, r, plus_product(0.5, r, tail)))
    return series * np.int32(np.int32(exponent + np.int32(127)) << np.int32(23)).view(_F)


@kernel
def sparse_product(matrix: Rows, table: np.ndarray) -> np.ndarray:
    """matrix @ table."""
    starts, columns, values = matrix
    width = table.shape[1]
    wide = width - width % (4 * LANES)
    result = np.empty((len(starts) - 1, width), _F)
    # Each addition waits for the one before, so both loops keep several sums going at once.
    for row in range(len(result)):
        start, stop = np.uint64(starts[row]), np.uint64(starts[row + 1])
        for lane in range(0, wide, 4 * LANES):
            a = b = c = d = spread(0)
            for entry in range(start, stop):
                value, column = spread(values[entry]), columns[entry]
                a = plus_product(a, value, load(table, column, lane))
                b = plus_product(b, value, load(table, column, lane + LANES))
                c = plus_product(c, value, load(table, column, lane + 2 * LANES))
                d = plus_product(d, value, load(table, column, lane + 3 * LANES))
            store(result, row, lane, a)
            store(result, row, lane + LANES, b)
            store(result, row, lane + 2 * LANES, c)
            store(result, row, lane + 3 * LANES, d)
        for lane in range(wide, width, LANES):
            a = b = spread(0)
            for entry in range(start, stop):
                a, b = b, plus_product(a, spread(values[entry]), load(table, columns[entry], lane))
            store(result, row, lane, add(a, b))
    return result


@kernel
def add_product(result: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """result += left @ right."""
    for row in range(len(left)):
        for lane in range(0, right.shape[1], LANES):
            sums = load(result, row, lane)
            for inner in range(len(right)):
                sums = plus_product(sums, spread(left[row, inner]), load(right, inner, lane))
            store(result, row, lane, sums)


@kernel
def cross_product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """left.T @ right, summed a band of rows at a time, which limits rounding and cache misses."""
    result = np.zeros((left.shape[1], right.shape[1]), _F)
    for start in range(0, len(left), 64):
        for column in range(left.shape[1]):
            for lane in range(0, right.shape[1], LANES):
                sums = spread(0)
                for row in range(np.uint64(start), np.uint64(min(start + 64, len(left)))):
                    sums = plus_product(sums, spread(left[row, column]), load(right, row, lane))
                store(result, column, lane, add(sums, load(result, column, lane)))
    return result


@kernel
def column_sums(table: np.ndarray) -> np.ndarray:
    """As a table of one row."""
    result = np.zeros((1, table.shape[1]), _F)
    for start in range(0, len(table), 256):
        for lane in range(0, table.shape[1], LANES):
            sums = spread(0)
            for row in range(start, min(start + 256, len(table))):
                sums = add(sums, load(table, row, lane))
            store(result, 0, lane, add(sums, load(result, 0, lane)))
    return result


@kernel
def pooled_xlogx(left: np.ndarray, right: np.ndarray) -> float:
    """Σ x log x over x = left + right, for two flat float32 arrays."""
    result = 0.0
    terms = np.empty((1, 512), _F)
    for start in range(0, len(left), 512):
        count = min(512, len(left) - start)
        for index in range(np.uint64(count)):
            pooled = left[np.uint64(start) + index] + right[np.uint64(start) + index]
            terms[0, index] = pooled * fast_log(pooled + TINY)
        for index in range(count, -(-count // LANES) * LANES):
            terms[0, index] = 0
        sums = spread(0)
        for lane in range(0, count, LANES):
            sums = add(sums, load(terms, 0, lane))
        result += float(total(sums))
    return result
