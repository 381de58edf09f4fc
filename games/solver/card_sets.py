"""Sets of cards as single words, for the open-columns and waste families.

A *support* is anything that a card may lie on: another card, or a column's *floor*, the place under its bottom card.
Card `group * ranks + rank` has that bit, so the next card of its foundation has the next bit. Floors follow the cards.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Variant

Words = NDArray[np.int64]

FIRST_FLOOR = 52
SUPPORTS = 63
"""As many as fit in a word without its sign bit."""
FLOORS = (1 << SUPPORTS) - (1 << FIRST_FLOOR)


def fits_in_a_word(variant: Variant) -> bool:
    """True if each card can have a bit of its own."""
    return len(variant.pack.rank) == len(variant.pack.cards) <= FIRST_FLOOR


@lru_cache(maxsize=16)
def numbers(variant: Variant) -> dict[Card, int]:
    return {card: number for number, card in enumerate(variant.pack.cards)}
