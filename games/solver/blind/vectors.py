"""Vectors of 32 floats that kernels hold in registers.

Numba's own loops would go through memory for every row that the network adds up.
Each operation here is exact IEEE arithmetic in a fixed order, so a network gives the same answer on every processor.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = _VECTOR([0.0] * WIDTH)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__("Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_vector = _VectorType()


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [arguments[1]])


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def _of_two(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(typing_context: Any, first: Any, second: Any) -> Any:
        return _vector(_vector, _vector), lambda context, builder, _, arguments: combine(builder, *arguments)

    return intrinsic(typed)


if TYPE_CHECKING:

    def row(matrix: Any, index: int) -> Any: ...
    def set_row(matrix: Any, index: int, vector: Any) -> None: ...
    def filled(number: float) -> Any: ...
    def total(vector: Any) -> float: ...

else:

    @intrinsic
    def row(typing_context: Any, matrix: Any, index: Any) -> Any:
        """A row of a contiguous float32 matrix that is WIDTH wide."""
        return _vector(matrix, types.int64), lambda context, builder, signature, arguments: builder.load(
            _address(context, builder, signature, arguments), align=4
        )

    @intrinsic
    def set_row(typing_context: Any, matrix: Any, index: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
            return context.get_dummy_value()

        return types.none(matrix, types.int64, _vector), generate

    @intrinsic
    def filled(typing_context: Any, number: Any) -> Any:
        """The number in every lane."""
        return _vector(types.float32), lambda context, builder, _, arguments: _shuffled(
            builder, builder.insert_element(_ZERO, arguments[0], ir.IntType(32)(0)), [0] * WIDTH
        )

    @intrinsic
    def total(typing_context: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            sums, lanes = arguments[0], list(range(WIDTH))
            while half := len(lanes) // 2:
                sums = builder.fadd(_shuffled(builder, sums, lanes[:half]), _shuffled(builder, sums, lanes[half:]))
                lanes = lanes[:half]
            return builder.extract_element(sums, ir.IntType(32)(0))

        return types.float32(_vector), generate


plus = _of_two(lambda builder, first, second: builder.fadd(first, second))
times = _of_two(lambda builder, first, second: builder.fmul(first, second))
where_positive = _of_two(
    lambda builder, test, vector: builder.select(builder.fcmp_ordered(">", test, _ZERO), vector, _ZERO)
)
"""The second vector's lanes where the first's are above zero, and zero elsewhere."""
