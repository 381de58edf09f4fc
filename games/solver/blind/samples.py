"""Layouts of the unseen cards that fit what has been seen."""

from functools import cache
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Position, Variant
from games.engine.layout import UNSEEN

from .records import STOCK_PILE
from .seen import Seen

Samples = NDArray[np.uint8]
"""A row for each layout, with a card's number for each slot. Cards that come several times share the first number."""


@cache
def card_numbers(variant: Variant) -> dict[Card, int]:
    return {card: variant.pack.cards.index(card) + 1 for card in variant.pack.rank}


def unseen_counts(variant: Variant, position: Position) -> list[int]:
    """How many slots each column has, and at STOCK_PILE the stock: a pile's cards from its bottom to its last `??`.

    A typed layout may name a card among them. The sample then has it there, and the planner takes it for unseen.
    """

    def slots(pile: tuple[Card, ...]) -> int:
        return len(pile) - pile[::-1].index(UNSEEN) if UNSEEN in pile else 0

    counts = [*map(slots, position.columns), *[0] * (STOCK_PILE - len(position.columns))]
    in_stock = slots(position.stock[::-1])
    known_rows = (len(position.stock) - in_stock) // variant.draw if in_stock else 0
    return [*counts, len(position.stock) - known_rows * variant.draw if in_stock else 0]


def in_slots(position: Position, counts: list[int]) -> list[Card]:
    cards = [card for column, count in zip(position.columns, counts, strict=False) for card in column[:count]]
    return [*cards, *position.stock[::-1][: counts[STOCK_PILE]]]


def seed_of(*parts: object) -> int:
    """A seed that is the same in every process."""
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:7])


def shuffles(size: int, count: int, seed: int) -> NDArray[np.intp]:
    """Rows of `range(size)` in random orders. They are the same on every machine and NumPy version."""
    return np.random.PCG64(seed).random_raw((count, size)).argsort(axis=1)


def draw_samples(seen: Seen, count: int, seed: int = 0) -> Samples:
    """These depend on which cards are unseen and not on the moves made, so a game's chances do not flicker."""
    numbers, cards = card_numbers(seen.variant), seen.unseen_cards
    slots = in_slots(seen.position, unseen_counts(seen.variant, seen.position))
    samples = np.tile(np.array([numbers.get(card, 0) for card in slots], np.uint8), (count, 1))
    pool = np.array([numbers[card] for card in cards], np.uint8)
    samples[:, [card == UNSEEN for card in slots]] = pool[shuffles(len(cards), count, seed_of(cards, seed))]
    return samples
