"""The clock that budgets are measured on: the calling thread's CPU time.

A kernel reads it itself, so compiling and loading are over before the clock starts, and neither other threads nor a
busy machine eat into a budget:

    began = cpu_seconds()
    ...
    if nodes % POLL_NODES == 0 and cpu_seconds() - began >= budget:
        return UNKNOWN
"""

import time
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .jit import kernel

POLL_NODES = 256
"""A reading is a system call, so it is spread over this many nodes."""


@intrinsic
def _thread_nanoseconds(typing_context: Any) -> Any:
    """Calls the C library by name: a ctypes pointer would stop Numba from caching the kernel."""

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
