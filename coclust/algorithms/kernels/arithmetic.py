"""Compiled arithmetic on tables: float32 arrays whose rows are padded to a multiple of LANES.

BLAS is avoided, so that a result never depends on a thread count and concurrent fits do not
fight over the cores.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array, sparray

from coclust.algorithms.kernels.lanes import LANES, add, load, spread, store, times

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,  # less to compile
}
kernel = njit(nogil=True, cache=True, **_OPTIONS)
TINY = np.float32(1e-30)
_F = np.float32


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
    series = _F(2) + z2 * (_F(2 / 3) + z2 * (_F(2 / 5) + z2 * _F(2 / 7)))
    return _F(exponent) * _F(0.6931471805599453) + z * series


@kernel
def fast_exp(value: np.float32) -> np.float32:
    """e to a power from -80 to 0, to float32 precision, in a form that vectorises."""
    exponent = np.int32(value * _F(1.4426950408889634) - _F(0.5))
    r = value - _F(exponent) * _F(0.6931471805599453)
    tail = _F(1 / 6) + r * (_F(1 / 24) + r * (_F(1 / 120) + r * _F(1 / 720)))
    series = _F(1) + r * (_F(1) + r * (_F(0.5) + r * tail))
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
                a = add(a, times(value, load(table, column, lane)))
                b = add(b, times(value, load(table, column, lane + LANES)))
                c = add(c, times(value, load(table, column, lane + 2 * LANES)))
                d = add(d, times(value, load(table, column, lane + 3 * LANES)))
            store(result, row, lane, a)
            store(result, row, lane + LANES, b)
            store(result, row, lane + 2 * LANES, c)
            store(result, row, lane + 3 * LANES, d)
        for lane in range(wide, width, LANES):
            a = b = spread(0)
            for entry in range(start, stop):
                a, b = b, add(a, times(spread(values[entry]), load(table, columns[entry], lane)))
            store(result, row, lane, add(a, b))
    return result


@kernel
def add_product(result: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """result += left @ right."""
    for row in range(len(left)):
        for lane in range(0, right.shape[1], LANES):
            sums = load(result, row, lane)
            for inner in range(len(right)):
                sums = add(sums, times(spread(left[row, inner]), load(right, inner, lane)))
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
                    sums = add(sums, times(spread(left[row, column]), load(right, row, lane)))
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
    for start in range(0, len(left), 512):
        part = _F(0)
        for index in range(np.uint64(start), np.uint64(min(start + 512, len(left)))):
            pooled = left[index] + right[index]
            part += pooled * fast_log(pooled + TINY)
        result += float(part)
    return result
