"""Operations on single 64-bit words. A word often stands for a set of cards, with a bit for each."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from .jit import inlined

_MULTIPLIER = 0x2545F4914F6CDD1D

if TYPE_CHECKING:

    def lowest(cards: int) -> int: ...
    def count(cards: int) -> int: ...
    def as_int(value: Any) -> int: ...
    def as_bool(value: Any) -> bool: ...

else:
    # Numba compiles a kernel again for each constant or narrow integer that it is passed, unless these widen it first.
    as_int, as_bool = np.int64, np.bool_

    @intrinsic
    def lowest(typing_context: Any, cards: Any) -> Any:
        """The index of the lowest bit of a set that is not empty."""
        return types.int64(types.int64), lambda context, builder, _, arguments: builder.cttz(
            arguments[0], context.get_constant(types.boolean, True)
        )

    @intrinsic
    def count(typing_context: Any, cards: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, _, arguments: builder.ctpop(arguments[0])


@inlined
def scramble(word: int) -> int:
    """SplitMix64's permutation. It hashes keys, and gives random numbers that are the same on every run."""
    word = (word ^ word >> 30 & (1 << 34) - 1) * (0xBF58476D1CE4E5B9 - (1 << 64))
    word = (word ^ word >> 27 & (1 << 37) - 1) * (0x94D049BB133111EB - (1 << 64))
    return word ^ word >> 31 & (1 << 33) - 1


@inlined
def mix(word: int) -> int:
    """A hash for keys that are added up. With a single round, swapping two columns' top cards changes too few bits."""
    word *= _MULTIPLIER
    word = (word ^ (word >> 32 & 0xFFFFFFFF)) * _MULTIPLIER
    return word ^ (word >> 32 & 0xFFFFFFFF)
