"""What the searches think each feature of a position will cost. Weights order a search, and never prune one."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from games.engine import Variant
from games.engine.variants import Stock


class Weights(NamedTuple):
    """A head is a column's card that does not continue a run, so each head is a group that will have to move."""

    move: int = 32
    """Each move made so far."""
    card: int = 0
    """Each card in a column."""
    face_down: int = 0
    face_down_depth: int = 0
    """Each face-down card, for each head under it."""
    loose: int = 0
    """A head that is not built on the card under it."""
    mixed: int = 0
    """A head that is built on it, but in another suit."""
    grounded: int = 0
    """A column's bottom card, unless it is of the highest rank."""
    stranded: int = 0
    """A card of the highest rank that is not at the bottom."""
    second: int = 0
    """A column's second head."""
    stacked: int = 0
    """Each head, for every four heads under it."""
    blocks: int = 0
    """Each card that lies over a lower one of its own group."""
    blocks_run: int = 0
    """Each run with such a card."""
    covers: int = 0
    """Each head that lies over any lower card."""
    covers_far: int = 0
    """The same, for every four ranks between them."""
    covers_low: int = 0
    """The same, for every four ranks that the lowest is short of the highest."""
    tangled: int = 0
    """Each card that lies over one that could be built on it."""
    gap: int = 0
    """Each empty column."""
    cell: int = 0
    """Each card in a cell."""
    cramped: int = 0
    """Divided by one more than the number of free cells and empty columns."""
    stock: int = 0
    waste: int = 0
    """Each card in the stock and in the waste, where there is a waste."""


WEIGHTS = np.dtype([(name, np.int64) for name in Weights._fields])


@cache
def as_record(weights: Weights) -> Any:
    return np.array([tuple(weights)], WEIGHTS)[0]


_CELLS = Weights(card=36, loose=12, blocks=4, blocks_run=20, covers=8, cell=44, cramped=30, gap=-6)
_WASTE = Weights(card=36, face_down=24, face_down_depth=2, loose=6, blocks_run=20, covers=4, stock=100, waste=100)
_OPEN = Weights(card=34, face_down=16, loose=16, blocks=4, blocks_run=16, covers=6, tangled=4, cell=50)
_RUNS = Weights(face_down=30, loose=90, mixed=50, grounded=40, second=20, gap=-20, tangled=4, cell=90)


def for_short_lines(variant: Variant) -> Weights:
    """The beam's weights."""
    if variant.runs_leave:
        return _RUNS
    if variant.stock is Stock.WASTE:
        return _WASTE
    return _CELLS if variant.cells else _OPEN


def for_quick_wins(variant: Variant) -> tuple[Weights, ...]:
    """The best-first search's weights, which take turns."""
    return (for_short_lines(variant)._replace(move=2),)
