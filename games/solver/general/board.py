"""A *board* is a compact position for any declaration. This module also holds the rules as arrays.

Cards are numbered from 1 in pack order, so duplicates differ, and 0 is no card. Every pile is a chain
from its `top` through `under`, which makes moving a group of any size three stores.

A move is one word:

    bits 0-4    the source pile           bits 17-23  the group's bottom card
    bits 5-9    the target pile           bits 24-31  draws to make first
    bits 10-16  the group's size
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from games.engine import DRAW, Card, Move, Position, Variant, notation
from games.engine.cards import STANDARD
from games.engine.notation import MOST_CELLS, MOST_COLUMNS, MOST_FOUNDATIONS
from games.engine.piles import piles_of
from games.engine.variants import Gap, Lift, Stock

from ..hash_table import random_keys

# NumPy records, whose fields kernels read as attributes.
type Board = Any
type Rules = Any

MOST_CARDS = len(STANDARD.ranks) * MOST_FOUNDATIONS
SLOTS = MOST_CARDS + 1
NO_CARD = 0

FIRST_CELL = MOST_COLUMNS
FIRST_FOUNDATION = FIRST_CELL + MOST_CELLS
WASTE = FIRST_FOUNDATION + MOST_FOUNDATIONS
STOCK = WASTE + 1

TARGET_SHIFT, SIZE_SHIFT, CARD_SHIFT, DRAWS_SHIFT = 5, 10, 17, 24
PILE_MASK, CARD_MASK = 31, 127
DRAW_MOVE = STOCK | STOCK << TARGET_SHIFT

# How a card sits on the one under it: by chance, by the building rule, or as part of a run.
LOOSE, BUILT, CARRIED = range(3)

BOARD = np.dtype(
    [
        ("under", np.uint8, SLOTS),
        ("top", np.uint8, STOCK + 1),
        ("face_down", np.uint8, MOST_COLUMNS),  # Each column's uppermost face-down card.
    ]
)

RULES = np.dtype(
    [
        *((name, np.int64) for name in ("cards", "ranks", "columns", "cells", "foundations", "draw")),
        ("sources", np.int64),  # A bit for each pile that cards may be played from.
        *((name, np.bool_) for name in ("lifts_any", "has_waste", "deals", "deal_needs_full_columns")),
        *((name, np.bool_) for name in ("runs_leave", "take_back", "has_duplicates")),
        ("rank", np.int8, SLOTS),  # From 1. No card has rank 0, so a foundation's height is its top's rank.
        ("fit", np.uint8, (SLOTS, SLOTS)),  # By base, then card. The row for no card is the empty column.
        ("foundation", np.uint8, SLOTS),  # The first foundation of the card's group.
        ("next_foundation", np.uint8, WASTE),  # The same group's next foundation, or 0.
        ("feeders", np.int64, SLOTS),  # A bit for each foundation whose group builds on the card.
        # Sets of cards, where duplicates share a bit. Past 64 names others do too, so a set may include too much.
        *((name, np.int64, SLOTS) for name in ("bit", "takes", "lower_in_group")),
        ("name_key", np.int64, SLOTS),
        ("card_key", np.int64, SLOTS),
    ],
    align=True,
)


@cache
def rules_for(variant: Variant) -> Rules:
    pack = variant.pack
    rules: Rules = np.zeros(1, RULES).view(np.recarray)[0]
    rules.cards, rules.ranks, rules.foundations = len(pack.cards), len(pack.ranks), len(pack.groups)
    rules.columns, rules.cells, rules.draw = len(variant.columns), variant.cells, variant.draw
    rules.lifts_any = variant.lift is Lift.ANY
    rules.has_waste, rules.deals = variant.has_waste, variant.stock is Stock.COLUMNS
    rules.deal_needs_full_columns = variant.draw_needs_full_columns
    rules.runs_leave, rules.take_back = variant.runs_leave, variant.take_back
    rules.has_duplicates = len(pack.rank) < len(pack.cards)

    rules.sources = sum(1 << _FIRST_PILES[kind] + index for kind, index in piles_of(variant).sources)
    for index, group in enumerate(pack.groups):
        same = pack.groups.find(group, index + 1)
        rules.next_foundation[FIRST_FOUNDATION + index] = FIRST_FOUNDATION + same if same >= 0 else 0
    _describe_cards(variant, rules)
    # Kernels are dispatched on a plain record many times faster than on a recarray's.
    return np.frombuffer(bytearray(rules.tobytes()), RULES)[0]


def _describe_cards(variant: Variant, rules: Rules) -> None:
    pack, numbers = variant.pack, _numbers(variant)
    name_keys, rules.card_key = random_keys(2, SLOTS)
    bits = {name: np.int64(1) << index % 64 for index, name in enumerate(pack.rank)}

    def set_of(names: Iterable[Card]) -> np.int64:
        return np.bitwise_or.reduce([np.int64(0), *(bits[name] for name in names)])

    for name, copies in numbers.items():
        rank, takes = pack.rank[name], variant.takes[name]
        rules.rank[copies] = rank + 1
        rules.foundation[copies] = FIRST_FOUNDATION + pack.groups.index(name[1])
        rules.feeders[copies] = sum(1 << FIRST_FOUNDATION + pack.groups.index(card[1]) for card in takes)
        rules.bit[copies], rules.takes[copies] = bits[name], set_of(takes)
        rules.lower_in_group[copies] = set_of(lower + name[1] for lower in pack.ranks[:rank])
        rules.name_key[copies] = name_keys[copies[0]]
        if variant.gap is Gap.ANY or name[0] == pack.ranks[-1]:
            rules.fit[NO_CARD, copies] = BUILT
        # Where any group lifts and nothing leaves as a run, a card of another group sits as well as one of its own.
        carried = takes if rules.lifts_any and not variant.runs_leave else variant.carries[name]
        for card in takes:
            rules.fit[np.ix_(copies, numbers[card])] = CARRIED if card in carried else BUILT


@cache
def _numbers(variant: Variant) -> dict[Card, list[int]]:
    """The numbers of the cards that have each name."""
    numbers: dict[Card, list[int]] = {}
    for number, name in enumerate(variant.pack.cards, 1):
        numbers.setdefault(name, []).append(number)
    return numbers


def encode(variant: Variant, position: Position) -> Board:
    numbers = _numbers(variant)
    piles = [*enumerate(position.columns), (WASTE, position.waste), (STOCK, position.stock[::-1])]
    piles += [(pile, (card,)) for pile, card in enumerate(position.cells, FIRST_CELL) if card]
    up = zip(variant.pack.full_foundations, position.foundations, strict=True)
    piles += [(pile, cards[:height]) for pile, (cards, height) in enumerate(up, FIRST_FOUNDATION)]

    data, placed = bytearray(BOARD.itemsize), bytearray(SLOTS)
    for pile, names in piles:
        top, face_down = NO_CARD, position.hidden[pile] if pile < FIRST_CELL else 0
        for name in names:
            for card in numbers[name]:
                if not placed[card]:
                    break
            else:
                raise ValueError(f"The position has {name} more often than the {variant.key} pack does")
            placed[card], data[card], top = True, top, card
            face_down -= 1
            if not face_down:
                data[SLOTS + STOCK + 1 + pile] = card
        data[SLOTS + pile] = top
    return np.frombuffer(data, BOARD)[0]


_FIRST_PILES = {
    notation.WASTE: WASTE,
    notation.FOUNDATION: FIRST_FOUNDATION,
    notation.CELL: FIRST_CELL,
    notation.COLUMN: 0,
}


def encode_move(move: Move) -> int:
    """The move's word, without the card and the foundation that it goes to, which only a position can tell."""
    if move == DRAW:
        return DRAW_MOVE
    source, target = _FIRST_PILES[move.source] + move.source_index, _FIRST_PILES[move.target] + move.target_index
    return source | target << TARGET_SHIFT | move.size << SIZE_SHIFT


@cache
def decode_move(word: int) -> Move:
    """The engine's move for a word without its card and draws."""
    source, target = _pile(word & PILE_MASK), _pile(min(word >> TARGET_SHIFT & PILE_MASK, FIRST_FOUNDATION))
    return DRAW if word == DRAW_MOVE else Move(*source, *target, word >> SIZE_SHIFT)


def _pile(pile: int) -> tuple[str, int]:
    return next((kind, pile - first) for kind, first in _FIRST_PILES.items() if pile >= first)


def decode_line(words: Iterable[int]) -> tuple[Move, ...]:
    line: list[Move] = []
    for word in words:
        line += [DRAW] * (word >> DRAWS_SHIFT) + [decode_move(word & (1 << CARD_SHIFT) - 1)]
    return tuple(line)
