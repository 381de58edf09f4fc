"""The searches that a sprint makes in turn. benchmarks/tune_weights.py tunes them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np


class Attempt(NamedTuple):
    """How far one search goes, and what it thinks things cost."""

    nodes: int
    move: int = 0
    up: int = 0
    """Each card that goes up."""
    early: int = 0
    """Each rank by which a card that goes up is ahead of the lowest foundation."""
    cell: int = 0
    cell_rank: int = 0
    """Each card in a cell, and each four ranks of it."""
    cramped: int = 0
    """Divided by one more than the number of free cells and empty columns."""
    gap: int = 0
    grounded: int = 0
    """Each four ranks by which a column's bottom card is short of a King."""
    head: int = 0
    """Each run that lies on a card, and more if it lies over a lower one, by how low that is and by its depth."""
    covers: int = 0
    covers_low: int = 0
    stacked: int = 0
    blocks: int = 0
    """Each card over a lower one of its suit."""
    tangled: int = 0
    """Each card over one that could be built on it."""
    buries: int = 0
    buries_soon: int = 0
    """Each card over one that could go up now, or next but one."""
    shows_ready: int = 0
    shows_base: int = 0
    """A move that uncovers a card that can go up, or that takes a waiting one. These count for that move only."""


ATTEMPTS = (
    Attempt(200, 35, -6, -4, 69, 6, 54, -45, 33, 64, 8, 2, -10, -8, 0, 22, 4, -44, -10),
    Attempt(200, 46, -18, -1, 126, -7, 63, -60, 32, 138, 5, -20, 3, 4, 7, 16, -5, -13, -32),
    Attempt(300, 36, -3, -23, 54, -8, 262, -14, 36, 34, 13, 8, -11, -3, -45, 44, 5, -35, -32),
    Attempt(400, 37, 6, -6, 79, 5, 56, -40, 33, 69, 18, 3, -18, -8, 40, 5, -3, -56, -15),
    Attempt(700, 37, 4, -30, 68, -4, 114, -32, 13, 44, 1, 9, -13, 17, -15, 12, -13, -55, -13),
    Attempt(1500, 56, 2, -12, 43, 37, 11, -49, 19, 85, 16, -4, 3, 1, -3, 3, 0, -18, -33),
    Attempt(4000, 13, -2, -2, 38, -1, 26, -37, 24, 19, 8, -1, -17, 2, -1, 23, 3, -16, -1),
    Attempt(12000, 14, -6, -2, 54, 8, 53, -52, 22, 37, 13, -7, -9, -8, 1, 6, -3, -128, -8),
    Attempt(25000, 36, -3, -23, 54, -8, 262, -14, 36, 34, 13, 8, -11, -3, -45, 44, 5, -35, -32),
    Attempt(25000, 13, -2, -2, 38, -1, 26, -37, 24, 19, 8, -1, -17, 2, -1, 23, 3, -16, -1),
)
"""Each was tuned on the deals that those before it give up on, except the last two, which only have more room."""


def as_records(attempts: Iterable[Attempt]) -> Any:
    return np.array([tuple(attempt) for attempt in attempts], [(name, np.int64) for name in Attempt._fields])


MOST_NODES = max(attempt.nodes for attempt in ATTEMPTS)
