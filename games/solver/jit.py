"""How kernels are compiled: cached on disk, free of the GIL, and with no reference counts.

Without reference counts a kernel cannot allocate or return an array, so Python passes in all that it needs. In exchange
a call between kernels costs no atomic operations, and compiling is quicker.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
}


def kernel(function: Function) -> Function:
    return cast(Function, njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A small kernel for inner loops. LLVM inlines it, which compiles much faster than Numba's own inlining."""
    return cast(Function, njit(forceinline=True, **_OPTIONS)(function))
