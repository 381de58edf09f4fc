"""Single machine instructions on sets of cards."""

from typing import TYPE_CHECKING, Any

from numba import types
from numba.extending import intrinsic

if TYPE_CHECKING:

    def lowest(cards: int) -> int: ...
    def count(cards: int) -> int: ...

else:

    @intrinsic
    def lowest(typing_context: Any, cards: Any) -> Any:
        """The index of the lowest bit of a set that is not empty."""
        return types.int64(types.int64), lambda context, builder, _, arguments: builder.cttz(
            arguments[0], context.get_constant(types.boolean, True)
        )

    @intrinsic
    def count(typing_context: Any, cards: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, _, arguments: builder.ctpop(arguments[0])
