"""A declaration as one array of words, most of them sets of supports. Floors are what Kings are built on."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from games.engine import Variant
from games.engine.variants import Gap, Lift

from ..card_sets import FIRST_FLOOR, Words, fits_in_a_word, numbers

MOST_IN_STOCK = 32
"""A set of places in the stock has to fit in one of the hash hash table's values."""

# Where each part of the array starts. These are sets of supports, by card.
BASES = 0
"""What the card may be built on."""
TAKES = 64
"""What may be built on it."""
RIVALS = 128
"""The cards with the same bases, itself included."""
EQUIVALENTS = 192
"""The cards that take the same cards, itself included."""
FROM_HERE_UP = 256
"""Itself and the rest of its foundation."""
LOWER = 320
"""Its foundation's lower cards."""
SAFE_AFTER = 384
"""What must be up before the card is of no more use in a column."""
CARRIES = 448
"""Every card that could lie in a run on it."""
RANK_CHAINS = 512
"""Not by card: sets of equivalents, each followed by the set that it is built on, from Aces to Kings; then a zero."""
CARDS, ACES, KINGS, DRAW_SIZE, EVERY_DRAW, TAKE_BACK, WORDS = range(576, 583)
"""ACES and KINGS stand for the lowest and highest ranks of any pack. EVERY_DRAW has a bit at each draw's end."""


@lru_cache(maxsize=64)
def handles(variant: Variant) -> bool:
    pack = variant.pack
    return (
        variant.has_waste
        and variant.gap is Gap.HIGHEST
        and (variant.lift is Lift.ANY or variant.carries == variant.takes)
        and not variant.cells
        and not variant.runs_leave
        and not variant.draw_needs_full_columns
        and fits_in_a_word(variant)
        and all(variant.takes[rank + group] for rank in pack.ranks[1:] for group in pack.groups)
        and all(variant.bases[rank + group] for rank in pack.ranks[:-1] for group in pack.groups)
    )


@lru_cache(maxsize=16)
def encode_rules(variant: Variant) -> Words:
    pack, takes, bases, number = variant.pack, variant.takes, variant.bases, numbers(variant)
    floors = (1 << len(variant.columns)) - 1 << FIRST_FLOOR
    rules = np.zeros(WORDS, np.int64)

    def bits(cards: Iterable[str]) -> int:
        return sum(1 << number[card] for card in cards)

    for card in sorted(pack.cards, key=pack.rank.__getitem__):
        at, rank = number[card], pack.rank[card]
        rules[BASES + at] = bits(bases[card]) or floors
        rules[TAKES + at] = bits(takes[card])
        rules[RIVALS + at] = bits(other for other in pack.cards if bases[other] == bases[card])
        rules[EQUIVALENTS + at] = bits(bases[takes[card][0]]) if rank else rules[RIVALS + at]
        rules[FROM_HERE_UP + at] = bits(other + card[1] for other in pack.ranks[rank:])
        rules[LOWER + at] = bits(other + card[1] for other in pack.ranks[:rank])
        if rank:
            rules[SAFE_AFTER + at] = rules[LOWER + at] | rules[SAFE_AFTER + at - 1]
        for lower in map(number.__getitem__, takes[card]):
            rules[SAFE_AFTER + at] |= rules[SAFE_AFTER + lower]
            rules[CARRIES + at] |= rules[CARRIES + lower] | 1 << lower

    links = []
    for equivalents in dict.fromkeys(rules.item(EQUIVALENTS + number[pack.ranks[0] + group]) for group in pack.groups):
        for _ in pack.ranks:
            links.append(equivalents)
            equivalents = rules.item(BASES + equivalents.bit_length() - 1)
    rules[RANK_CHAINS : RANK_CHAINS + len(links)] = links
    rules[CARDS] = bits(pack.cards)
    rules[ACES] = bits(pack.ranks[0] + group for group in pack.groups)
    rules[KINGS] = bits(pack.ranks[-1] + group for group in pack.groups)
    rules[EVERY_DRAW] = sum(1 << drawn for drawn in range(0, MOST_IN_STOCK + 1, variant.draw))
    rules[DRAW_SIZE], rules[TAKE_BACK] = variant.draw, variant.take_back
    return rules
