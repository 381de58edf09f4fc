"""A declaration as one array of words, most of them sets of spots."""

from functools import lru_cache

import numpy as np

from games.engine import Variant
from games.engine.variants import Gap, Lift, Stock

from ..spots import FIRST_FLOOR, SPOTS, Words, fits_in_a_word, numbers
from ..table import random_keys

# Where each part of the array starts.
TAKES = 0
"""By spot: the cards that may land on it."""
LANDS = 64
"""By card: the spots that take it."""
TWINS = 128
"""By spot: the spots that take the same cards, itself included."""
KIN = 192
"""By card: every card of its foundation."""
CARDS, ACES, KINGS, COLUMNS, DRAW, DRAW_NEEDS_FULL_COLUMNS, RUNS_LEAVE = range(256, 263)
"""ACES and KINGS stand for the lowest and highest ranks of any pack."""
STOCK_KEYS = 264
"""By the number of cards in the stock: a key that tells them from cards that are home."""
LINK_KEYS = STOCK_KEYS + 64
"""By card * 64 + spot: the key of that card lying on that spot. A card on itself stands for its lying face down."""


@lru_cache(maxsize=64)
def covers(variant: Variant) -> bool:
    return (
        variant.lift is Lift.ANY
        and not variant.has_waste
        and not variant.cells
        and not variant.take_back
        and fits_in_a_word(variant)
    )


def is_one_way(variant: Variant) -> bool:
    """True if a card's only place in a column is on the next card of its own foundation, or a gap for a King."""
    return variant.gap is Gap.HIGHEST and all(
        card[1] == base[1] for base, cards in variant.takes.items() for card in cards
    )


def counting_helps(variant: Variant) -> bool:
    """True if the counting game's argument holds, and cards compete for places."""
    sound = variant.gap is Gap.HIGHEST and variant.stock is Stock.NONE and not variant.runs_leave
    return sound and not is_one_way(variant)


def tabulate(variant: Variant) -> Words:
    pack, number = variant.pack, numbers(variant)
    bit = {card: 1 << number[card] for card in pack.cards}
    rules = np.zeros(LINK_KEYS + 64 * 64, np.int64)
    for base in pack.cards:
        for card in variant.takes[base]:
            rules[TAKES + number[base]] |= bit[card]
        rules[KIN + number[base]] = sum(bit[rank + base[1]] for rank in pack.ranks)
    rules[CARDS] = sum(bit.values())
    rules[ACES] = sum(bit[pack.ranks[0] + group] for group in pack.groups)
    rules[KINGS] = sum(bit[pack.ranks[-1] + group] for group in pack.groups)
    rules[TAKES + FIRST_FLOOR : TAKES + SPOTS] = rules[CARDS if variant.gap is Gap.ANY else KINGS]
    takes = rules[TAKES : TAKES + SPOTS].tolist()
    for spot in range(SPOTS):
        rules[LANDS + spot] = sum(1 << other for other in range(SPOTS) if takes[other] >> spot & 1)
        rules[TWINS + spot] = sum(1 << other for other in range(SPOTS) if takes[other] == takes[spot])
    rules[COLUMNS] = len(variant.columns)
    rules[DRAW] = variant.draw
    rules[DRAW_NEEDS_FULL_COLUMNS] = variant.draw_needs_full_columns
    rules[RUNS_LEAVE] = variant.runs_leave
    rules[STOCK_KEYS:] = random_keys(len(rules) - STOCK_KEYS)
    return rules
