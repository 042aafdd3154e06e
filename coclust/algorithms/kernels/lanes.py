"""Eight float32 values in one register, for numba kernels.

A row of a cluster table is too short for the compiler to vectorise a loop over it, so the kernels
pad rows to a multiple of LANES and step through them with these operations. None checks bounds.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

# Untyped, since callers leave out the typing context that each definition takes first.
intrinsic: Any = extending.intrinsic

LANES = 8
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    pass


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_lanes = _Lanes("Lanes")


def padded(table: np.ndarray) -> np.ndarray:
    """`table` as the kernels want it: float32, with zero columns up to a multiple of LANES."""
    rows, columns = table.shape
    result = np.zeros((rows, -(-columns // LANES) * LANES), np.float32)
    result[:, :columns] = table
    return result


def _address(context: Any, builder: Any, table_type: Any, table: Any, row: Any, column: Any) -> Any:
    array = context.make_array(table_type)(context, builder, table)
    offset = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
    return builder.bitcast(builder.gep(array.data, [offset]), _VECTOR.as_pointer())


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), LANES)(order))


@intrinsic
def load(typing: Any, table: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, table, *args), align=4)

    return _lanes(table, types.intp, types.intp), emit


@intrinsic
def store(typing: Any, table: Any, row: Any, column: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, table, *args[:3]), align=4)

    return types.void(table, types.intp, types.intp, _lanes), emit


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """One number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * LANES)

    return _lanes(types.float32), emit


def emit_plus_product(context: Any, builder: Any, base: Any, left: Any, right: Any) -> Any:
    """base + left × right, rounded once, for lanes or single numbers.

    A CPU with no such instruction gets the same bits from float64, where the product is exact.
    """
    is_vector = base.type == _VECTOR
    triple, _, features = context.codegen().magic_tuple()
    if "+fma" in features.split(",") or not triple.startswith("x86"):
        name = f"llvm.fma.v{LANES}f32" if is_vector else "llvm.fma.f32"
        signature = ir.FunctionType(base.type, [base.type] * 3)
        fma = cgutils.get_or_insert_function(builder.module, signature, name)
        return builder.call(fma, [left, right, base])
    double = ir.VectorType(ir.DoubleType(), LANES) if is_vector else ir.DoubleType()
    wide_base, *factors = (builder.fpext(each, double) for each in (base, left, right))
    return builder.fptrunc(builder.fadd(wide_base, builder.fmul(*factors)), base.type)


@intrinsic
def plus_product(typing: Any, base: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit_plus_product(context, builder, *args)

    kind = _lanes if base == _lanes else types.float32
    return kind(kind, kind, kind), emit


def _lane_by_lane(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(typing: Any, left: Any, right: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda context, builder, _, args: operation(builder, *args)

    return intrinsic(typed)


def _across_lanes(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = args[0]
        for distance in (4, 2, 1):
            partners = [lane ^ distance for lane in range(LANES)]
            vector = operation(builder, vector, _shuffled(builder, vector, partners))
        return builder.extract_element(vector, ir.IntType(32)(0))

    def typed(typing: Any, vector: Any) -> Any:
        return types.float32(_lanes), emit

    return intrinsic(typed)


def _add(builder: Any, left: Any, right: Any) -> Any:
    return builder.fadd(left, right)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


add = _lane_by_lane(_add)
subtract = _lane_by_lane(lambda builder, left, right: builder.fsub(left, right))
times = _lane_by_lane(lambda builder, left, right: builder.fmul(left, right))
larger = _lane_by_lane(_larger)
total = _across_lanes(_add)
largest = _across_lanes(_larger)
