"""Examples made up from a declaration. The engine plays each one, so a picture cannot show an illegal move."""

from typing import NamedTuple

from games.engine import Card, Move, Position, Variant, VisiblePosition, deal, play, visible
from games.engine.cards import Cards, suit
from games.engine.notation import COLUMN
from games.engine.variants import Gap, Lift

SAMPLE_SEED = "109"
"""The deal that the pages show. It can be won in every variant, which a test proves."""
MOST_IN_A_ROW = 7


class Example(NamedTuple):
    before: VisiblePosition
    move: str
    after: VisiblePosition


class Pair(NamedTuple):
    base: Card
    card: Card
    builds: bool


def opening(variant: Variant, seed: str = SAMPLE_SEED) -> VisiblePosition:
    return visible(variant, deal(variant, seed))


def run(variant: Variant, top: Card, length: int) -> Cards:
    """Cards that lift together, changing colour or suit wherever the rules let them."""
    cards = [top]
    follows = variant.carries if variant.lift is Lift.SUIT_RUN else variant.takes
    while len(cards) < length and (choices := follows[cards[-1]]):
        cards.append(max(choices, key=lambda card: card[1] != cards[-1][1]))
    return tuple(cards)


def pairs(variant: Variant) -> list[Pair]:
    """One base card, paired with each card of the rank below, and whether that card builds on it."""
    base = heart(variant, -2)
    lower = dict.fromkeys(variant.pack.ranks[-3] + group for group in variant.pack.groups)
    return sorted((Pair(base, card, card in variant.takes[base]) for card in lower), key=lambda pair: not pair.builds)


def lifting(variant: Variant) -> Example:
    base = heart(variant, -2)
    return _example(variant, group_on(variant, run(variant, base, 2)[1]), (base,))


def filling(variant: Variant) -> Example:
    return _example(variant, group_on(variant, heart(variant, -1 if variant.gap is Gap.HIGHEST else -3)), ())


def foundation(variant: Variant) -> list[Card | None]:
    """One complete foundation, in the order in which it lies. If it is long, None stands for its middle."""
    ranks = variant.pack.ranks[::-1] if variant.runs_leave else variant.pack.ranks
    cards: list[Card | None] = [rank + heart(variant, 0)[1] for rank in ranks]
    return cards if len(cards) <= MOST_IN_A_ROW else [*cards[:3], None, *cards[-3:]]


def colours(variant: Variant) -> list[Cards]:
    """If any suit comes in several colours: for each suit, the highest card of each of its colours."""
    suits: dict[str, Cards] = {}
    for card in dict.fromkeys(variant.pack.ranks[-1] + group for group in variant.pack.groups):
        suits[suit(card)] = (*suits.get(suit(card), ()), card)
    return list(suits.values()) if any(len(cards) > 1 for cards in suits.values()) else []


def heart(variant: Variant, rank: int) -> Card:
    """A card by its place among the pack's ranks. It is a heart if the pack has any."""
    return max((variant.pack.ranks[rank] + group for group in variant.pack.groups), key=lambda card: suit(card) == "H")


def group_on(variant: Variant, top: Card) -> Cards:
    """Three cards that may move together, as unrelated as the rules allow."""
    if variant.lifts_only_runs:
        return run(variant, top, 3)
    ranks, groups = variant.pack.ranks, variant.pack.groups
    return top, ranks[1] + groups[-1], ranks[len(ranks) // 2] + groups[0]


def _example(variant: Variant, group: Cards, target: Cards) -> Example:
    spare = tuple(card for card in variant.pack.cards if card not in (*group, *target))[-2:]
    start = deal(variant, SAMPLE_SEED)
    before = start._replace(columns=((*spare, *group), target), hidden=(len(spare) if any(variant.hidden) else 0, 0))
    move = Move(COLUMN, 0, COLUMN, 1, len(group))
    return Example(_columns(variant, before), str(move), _columns(variant, play(variant, before, move)))


def _columns(variant: Variant, position: Position) -> VisiblePosition:
    return {**visible(variant, position), "foundations": [], "stock": 0, "cells": []}
