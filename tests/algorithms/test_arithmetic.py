from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import random_array

from coclust.algorithms.kernels import arithmetic
from coclust.algorithms.kernels.compiling import COMPILING, announce_compiling
from coclust.algorithms.kernels.lanes import padded


def test_the_fast_logarithm_and_exponential_are_accurate():
    for value in np.geomspace(1e-30, 1e6, 500, dtype=np.float32):
        assert arithmetic.fast_log(value) == pytest.approx(np.log(float(value)), rel=3e-7, abs=1e-7)
    for value in np.linspace(-30, 0, 500, dtype=np.float32):
        assert arithmetic.fast_exp(value) == pytest.approx(np.exp(float(value)), rel=2e-6, abs=0)


@pytest.mark.parametrize("width", [1, 8, 20, 32, 75])
def test_products_equal_numpys(width):
    rng = np.random.default_rng(width)
    sparse = random_array((40, 300), density=0.01, rng=rng)
    table, other = padded(rng.random((300, width))), padded(rng.random((300, 11)))
    crossed = arithmetic.cross_product(other, table)
    summed = table.copy()
    arithmetic.add_product(summed, other, crossed)
    for found, expected in (
        (arithmetic.sparse_product(arithmetic.rows_of(sparse), table), sparse @ table),
        (crossed, other.T @ table),
        (summed, table + other @ crossed),
        (arithmetic.column_sums(table)[0], table.sum(axis=0)),
    ):
        np.testing.assert_allclose(found, expected, rtol=1e-5)


@pytest.mark.parametrize("length", [1, 7, 8, 512, 515, 2000])
def test_pooled_entropy_equals_numpys(length):
    left, right = np.random.default_rng(length).random((2, length), np.float32) / 4
    pooled = left.astype(float) + right
    assert arithmetic.pooled_xlogx(left, right) == pytest.approx(pooled @ np.log(pooled), rel=1e-6)


def test_only_a_kernel_that_is_not_ready_is_announced():
    steps = []
    announce_compiling(SimpleNamespace(signatures=["ready"]), steps.append)
    announce_compiling(SimpleNamespace(signatures=[]), steps.append)
    assert [step.stage for step in steps] == [COMPILING]
