"""A declaration as one array of words, most of them sets of supports."""

from functools import lru_cache

import numpy as np

from games.engine import Variant
from games.engine.variants import Gap, Lift, Stock

from ..card_sets import FIRST_FLOOR, SUPPORTS, Words, fits_in_a_word, numbers
from ..hash_table import random_keys

# Where each part of the array starts.
TAKES = 0
"""By support: the cards that may land on it."""
LANDS = 64
"""By card: the supports that take it."""
EQUIVALENTS = 128
"""By support: the supports that take the same cards, itself included."""
SAME_GROUP = 192
"""By card: every card of its foundation."""
CARDS, ACES, KINGS, COLUMNS, DRAW, DRAW_NEEDS_FULL_COLUMNS, RUNS_LEAVE = range(256, 263)
"""ACES and KINGS stand for the lowest and highest ranks of any pack."""
STOCK_KEYS = 264
"""By the number of cards in the stock: a key that tells them from cards that are up."""
LINK_KEYS = STOCK_KEYS + 64
"""By card * 64 + support: the key of that card lying on that support. A card on itself stands for lying face down."""


@lru_cache(maxsize=64)
def handles(variant: Variant) -> bool:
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


def encode_rules(variant: Variant) -> Words:
    pack, number = variant.pack, numbers(variant)
    bit = {card: 1 << number[card] for card in pack.cards}
    rules = np.zeros(LINK_KEYS + 64 * 64, np.int64)
    for base in pack.cards:
        for card in variant.takes[base]:
            rules[TAKES + number[base]] |= bit[card]
        rules[SAME_GROUP + number[base]] = sum(bit[rank + base[1]] for rank in pack.ranks)
    rules[CARDS] = sum(bit.values())
    rules[ACES] = sum(bit[pack.ranks[0] + group] for group in pack.groups)
    rules[KINGS] = sum(bit[pack.ranks[-1] + group] for group in pack.groups)
    rules[TAKES + FIRST_FLOOR : TAKES + SUPPORTS] = rules[CARDS if variant.gap is Gap.ANY else KINGS]
    takes = rules[TAKES : TAKES + SUPPORTS].tolist()
    for support in range(SUPPORTS):
        rules[LANDS + support] = sum(1 << other for other in range(SUPPORTS) if takes[other] >> support & 1)
        rules[EQUIVALENTS + support] = sum(1 << other for other in range(SUPPORTS) if takes[other] == takes[support])
    rules[COLUMNS] = len(variant.columns)
    rules[DRAW] = variant.draw
    rules[DRAW_NEEDS_FULL_COLUMNS] = variant.draw_needs_full_columns
    rules[RUNS_LEAVE] = variant.runs_leave
    rules[STOCK_KEYS:] = random_keys(len(rules) - STOCK_KEYS)
    return rules
