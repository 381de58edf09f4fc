"""What the searches think each feature of a position will cost. Weights order a search, and never prune one."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from games.engine import Variant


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
    receives: int = 0
    """Each column whose top card the next deal would continue as a run. Only the beam looks ahead like this."""


WEIGHTS = np.dtype([(name, np.int64) for name in Weights._fields])


@cache
def as_record(weights: Weights) -> Any:
    return np.array([tuple(weights)], WEIGHTS)[0]


# Tuned for short lines from narrow beams, as benchmarks/tune_weights.py does it.
# fmt: off
_CELLS = Weights(
    card=86, loose=22, grounded=26, stranded=-5, second=-7, blocks=6, blocks_run=4, covers_low=25, gap=-11, cell=132,
    cramped=78,
)
_OPEN = Weights(
    card=121, face_down=45, face_down_depth=27, loose=23, stranded=17, blocks=9, blocks_run=-6, covers_far=11,
    covers_low=3, gap=-7,
)
_DRAW_ONE = Weights(
    card=54, face_down=22, loose=20, grounded=16, second=-9, blocks=17, blocks_run=35, covers_far=43, tangled=16,
    gap=-6, cell=90, stock=132, waste=134,
)
_DRAW_SEVERAL = Weights(
    move=56, card=81, face_down_depth=18, loose=33, grounded=-8, stranded=21, second=-31, blocks=40, blocks_run=60,
    covers_far=35, covers_low=30, tangled=-10, gap=-23, cell=130, stock=186, waste=198,
)
_ONE_SUIT = Weights(
    move=50, face_down=13, face_down_depth=22, loose=80, grounded=34, stranded=-8, second=-16, stacked=5, covers=16,
    covers_low=9, tangled=8, cell=180,
)
_SEVERAL_SUITS = Weights(
    face_down=33, face_down_depth=3, loose=147, mixed=177, grounded=28, second=24, blocks_run=27, covers=-7,
    covers_low=-3, tangled=7, gap=-14, cell=200,
)
# fmt: on


def weights_for(variant: Variant) -> Weights:
    if variant.runs_leave:
        return _ONE_SUIT if len(set(variant.pack.groups)) == 1 else _SEVERAL_SUITS
    if variant.has_waste:
        return _DRAW_ONE if variant.draw == 1 else _DRAW_SEVERAL
    return _CELLS if variant.cells else _OPEN
