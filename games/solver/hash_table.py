"""The hash table in which a search remembers the positions that it has met: 64-bit keys to 32-bit values.

A table is one array of words: a header, then two words a slot, probed linearly.

    word 0   the whole key
    word 1   bits 32-63 the stamp, bits 0-31 the value

A slot is in use only if it has the header's stamp, so a new stamp empties the table. A search starts in the first
16 KB and spreads as it fills, so an easy deal touches little memory.

A full table keeps what it has and ignores new keys. That can cost a search time, never a
win, so it cannot fake a proof. Kernels should stop with `unknown` once `is_full`.

Keys are compared whole. Where they are hashes, a false proof needs one of the L positions of a given winning line to
collide with one of the N stored: a chance of at most L * N / 2**64, or 2e-10 for 200 moves and a full default table.
"""

import os
from types import TracebackType

import numpy as np
from numpy.typing import NDArray

from .bits import as_int
from .jit import inlined, kernel

HashTable = NDArray[np.int64]

MEMORY_SETTING = "SAMESUIT_SOLVER_MEMORY_MB"
DEFAULT_MEMORY_MB = 256
ABSENT = -1

_STAMP, _BITS, _USED, _LIMIT, _MOST_BITS, _WIDEST_BITS = range(6)
_HEADER = 8
_SLOT_BYTES = 16
_FIRST_BITS = 10
_QUADRUPLING_BITS = 16
_KEPT_BITS = 20
_PAGE_WORDS = 512
_WARMING_ENTRIES = 4096
_WARM_WORDS_PER_ENTRY = 11
"""A table doubles when 3/8 full, and then has nearly this many words for each entry."""
_STAMP_STEP = 1 << 32
_VALUE_MASK = _STAMP_STEP - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - (1 << 64)


def memory_bytes() -> int:
    """The most that one search's table may take."""
    text = os.environ.get(MEMORY_SETTING, str(DEFAULT_MEMORY_MB))
    if not text.strip().isdecimal() or int(text) < 1:
        raise ValueError(f"{MEMORY_SETTING} must be a whole number of megabytes, 1 or more, not {text!r}")
    return int(text) << 20


def new_hash_table(size_bytes: int) -> HashTable:
    """A table whose slots take at most `size_bytes`. A kernel calls `reset` before it uses one."""
    bits = max((size_bytes // _SLOT_BYTES).bit_length() - 1, _FIRST_BITS)
    table = np.zeros(_HEADER + (2 << bits), np.int64)
    table[_MOST_BITS] = bits
    return table


_idle: list[HashTable] = []


class BorrowedHashTable:
    """`with BorrowedTable() as table:` lends a table that no other thread is using."""

    __slots__ = ("table",)

    def __enter__(self) -> HashTable:
        try:
            self.table = _idle.pop()
        except IndexError:
            self.table = new_hash_table(memory_bytes())
        return self.table

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        # One hard deal must not leave an idle worker holding the whole bound.
        if self.table.item(_WIDEST_BITS) <= _KEPT_BITS:
            _idle.append(self.table)


def random_keys(*shape: int) -> NDArray[np.int64]:
    """Words to XOR into a position's key, the same on every machine and NumPy version."""
    return np.random.PCG64(0).random_raw(shape).view(np.int64)


@kernel
def _resize(table: HashTable, bits: int) -> None:
    """Take a new stamp and a new size."""
    table[_STAMP] += _STAMP_STEP
    table[_BITS] = bits
    table[_WIDEST_BITS] = max(table[_WIDEST_BITS], bits)
    table[_LIMIT] = (7 << bits) >> 3 if bits == table[_MOST_BITS] else (3 << bits) >> 3


@kernel
def reset(table: HashTable) -> None:
    """Empty the table."""
    if table[_STAMP] >> 62:
        for word in range(_HEADER, _HEADER + (2 << table[_WIDEST_BITS])):
            table[word] = 0
        table[_STAMP] = 0
    table[_USED] = 0
    _resize(table, _FIRST_BITS)


@inlined
def _find(table: HashTable, key: int) -> np.uint64:
    """The first word of the key's slot, or of the free slot where it belongs."""
    bits, stamp = table[_BITS], table[_STAMP]
    mask = (1 << bits) - 1
    slot = ((key * _GOLDEN_RATIO) >> (64 - bits)) & mask
    while table[np.uint64(_HEADER + 2 * slot + 1)] >= stamp and table[np.uint64(_HEADER + 2 * slot)] != key:
        slot = (slot + 1) & mask
    return np.uint64(_HEADER + 2 * slot)


@kernel
def _grow(table: HashTable) -> None:
    """Rehash in place. An entry takes the new stamp as it moves, and any old entry that it displaces moves next."""
    old_stamp, old_bits = table[_STAMP], table[_BITS]
    _resize(table, min(old_bits + (2 if old_bits < _QUADRUPLING_BITS else 1), table[_MOST_BITS]))
    for source in range(_HEADER + (2 << old_bits) - 2, _HEADER - 2, -2):
        key, stamped = table[source], table[source + 1]
        if stamped & ~_VALUE_MASK == old_stamp:
            table[source + 1] = 0
        while stamped & ~_VALUE_MASK == old_stamp:
            word = np.int64(_find(table, key))
            key, table[word] = table[word], key
            stamped, table[word + 1] = table[word + 1], stamped + _STAMP_STEP


@inlined
def _warm(table: HashTable) -> None:
    """Touch a few more of the pages that the next size needs. Faulting them all in at once would overrun a budget."""
    start = max(_WARM_WORDS_PER_ENTRY * (table[_USED] - _WARMING_ENTRIES), _HEADER + (2 << table[_BITS]))
    for word in range(start, min(_WARM_WORDS_PER_ENTRY * table[_USED], len(table)), _PAGE_WORDS):
        table[word] = 0


@inlined
def raise_to(table: HashTable, key: int, value: int) -> bool:
    """Record `value`, from 0 to 2**32 - 1. False if the key already had as much."""
    word = np.int64(_find(table, key))
    stamp, held = table[_STAMP], table[np.uint64(word + 1)]
    if held >= stamp + value:
        return False
    if held < stamp:
        if table[_USED] == table[_LIMIT]:
            return True
        table[_USED] += 1
        if table[_USED] % _WARMING_ENTRIES == 0:
            _warm(table)
    table[np.uint64(word)], table[np.uint64(word + 1)] = key, stamp + value
    if table[_USED] == table[_LIMIT] and table[_BITS] < table[_MOST_BITS]:
        _grow(table)
    return True


@inlined
def visit(table: HashTable, key: int) -> bool:
    """Record the key. False if it was there already."""
    return raise_to(table, key, as_int(0))


@inlined
def value_of(table: HashTable, key: int) -> int:
    """The key's value, or ABSENT."""
    return max(table[np.uint64(np.int64(_find(table, key)) + 1)] - table[_STAMP], ABSENT)


@inlined
def is_full(table: HashTable) -> bool:
    return table[_USED] == table[_LIMIT]
