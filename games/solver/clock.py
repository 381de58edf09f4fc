"""The clock that budgets are measured on: the calling thread's CPU time.

A kernel reads it itself, so that neither compiling, other threads nor a busy machine use up a budget.
"""

import time
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .jit import kernel

POLL_NODES = 256
"""Reading the clock is a system call, so a search does it only once in this many positions."""


@intrinsic
def _thread_nanoseconds(typing_context: Any) -> Any:
    """Calls the C library by name, because Numba cannot cache a kernel that holds a ctypes pointer."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        integer, word = ir.IntType(32), ir.IntType(64)
        timespec = cgutils.alloca_once(builder, word, size=2)
        prototype = ir.FunctionType(integer, [integer, timespec.type])
        clock_gettime = cgutils.get_or_insert_function(builder.module, prototype, "clock_gettime")
        builder.call(clock_gettime, [integer(time.CLOCK_THREAD_CPUTIME_ID), timespec])
        seconds, nanoseconds = builder.load(timespec), builder.load(builder.gep(timespec, [integer(1)]))
        return builder.add(builder.mul(seconds, word(10**9)), nanoseconds)

    return types.int64(), generate


@kernel
def cpu_seconds() -> float:
    """`time.thread_time`, for kernels."""
    return _thread_nanoseconds() * 1e-9  # type: ignore[call-arg]
