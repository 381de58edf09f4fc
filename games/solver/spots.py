"""Sets of cards as single words, for the open-columns and waste families.

Cards and the floors of columns are both *spots*, things that a card may lie on. Card `group * ranks + rank` has that
bit, so the card after it on its foundation has the next one. Floors follow the cards.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Variant

Words = NDArray[np.int64]

FIRST_FLOOR = 52
SPOTS = 63
"""The sign bit is left alone."""
FLOORS = (1 << SPOTS) - (1 << FIRST_FLOOR)


def fits_in_a_word(variant: Variant) -> bool:
    """True if each card and floor can have a bit of its own, and a foundation's first card is not also its last."""
    pack = variant.pack
    return (
        len(pack.ranks) > 1
        and len(pack.rank) == len(pack.cards) <= FIRST_FLOOR
        and len(variant.columns) <= SPOTS - FIRST_FLOOR
    )


@lru_cache(maxsize=16)
def numbers(variant: Variant) -> dict[Card, int]:
    return {card: number for number, card in enumerate(variant.pack.cards)}
