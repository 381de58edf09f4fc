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
    """True if each card can have a bit of its own."""
    return len(variant.pack.rank) == len(variant.pack.cards) <= FIRST_FLOOR


@lru_cache(maxsize=16)
def numbers(variant: Variant) -> dict[Card, int]:
    return {card: number for number, card in enumerate(variant.pack.cards)}
