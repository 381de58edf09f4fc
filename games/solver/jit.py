"""How kernels are compiled: cached on disk, free of the GIL, and with no reference counts.

Without reference counts a kernel cannot allocate or return an array, so Python passes in all that it needs. In exchange
a call between kernels costs no atomic operations, and compiling is quicker.

A compiled kernel holds the kernels that it calls and the constants that it reads, but Numba checks only the file that
defines it. After an upgrade, old and new code could then meet in one search and give a wrong verdict. So a kernel's
name, which names its cache files, ends in a digest of the whole solver.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, cast

from numba import njit
from numba.core.caching import FunctionCache

_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_DIGEST = sha256(b"\0".join(map(Path.read_bytes, sorted(Path(__file__).parent.rglob("[!.]*.py"))))).hexdigest()[:16]


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    return _compiled(function)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A small kernel for inner loops. LLVM inlines it, which compiles much faster than Numba's own inlining."""
    return _compiled(function, forceinline=True)


class _ForgivingCache(FunctionCache):
    """A crash or a full disk can leave a cache file empty or cut short. That should cost a compile, not the search."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(signature, compiled)


def _compiled[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    function.__qualname__ += f"_{_DIGEST}"
    dispatcher = njit(**_OPTIONS, **options)(function)
    # Numba raises this if it finds no folder that it may write to. Each process then compiles for itself.
    with suppress(RuntimeError):
        dispatcher._cache = _ForgivingCache(function)
        _remove_other_versions(dispatcher.stats.cache_path)
    return cast(Function, dispatcher)


@cache
def _remove_other_versions(folder: str) -> None:
    """Numba gives each folder of sources a cache folder of its own, so these files are all the solver's."""
    for path in Path(folder).glob("*.nb[ci]"):
        if _DIGEST not in path.name:
            with suppress(OSError):
                path.unlink()
