"""Listing the legal moves and checking one. Neither knows a rule: both ask the piles."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from . import refusals
from .cards import Card
from .errors import IllegalMoveError
from .notation import DRAW, Move
from .piles import Pile, can_draw, piles_of
from .position import Position
from .variants import Variant

Openings: TypeAlias = dict[Card, tuple[Pile, ...]]
"""Each card that some pile accepts, and the piles that do."""

# Looking a move up takes half the time of making it.
_move = cache(Move)


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """Every legal move, pointless ones too."""
    piles = piles_of(variant)
    moves = moves_into(position, piles.sources.values(), openings_of(position, piles.targets.values()))
    if can_draw(variant, position):
        moves.append(DRAW)
    return moves


def openings_of(position: Position, targets: Iterable[Pile]) -> Openings:
    openings: Openings = {}
    for target in targets:
        only = (target,)
        for card in target.accepts(position):
            openings[card] = openings[card] + only if card in openings else only
    return openings


def moves_into(position: Position, sources: Iterable[Pile], openings: Openings) -> list[Move]:
    """The legal moves from any of `sources` into these openings."""
    moves = []
    for source in sources:
        cards = source.liftable(position)
        size = len(cards)
        for card in cards:
            if card in openings:
                for target in openings[card]:
                    if source.sends_to(target) and size <= target.capacity(position):
                        moves.append(_move(source.kind, source.index, target.kind, target.index, size))
            size -= 1
    return moves


def check(variant: Variant, position: Position, move: Move) -> None:
    """Raise `IllegalMoveError`, naming the rule, unless the move is legal."""
    if move == DRAW:
        if not can_draw(variant, position):
            raise IllegalMoveError(refusals.cannot_draw(variant, position))
        return
    route, size = piles_of(variant).routes.get(move[:4]), move.size
    if route is None:
        raise IllegalMoveError(refusals.no_route(variant, move))
    source, target = route
    cards = source.liftable(position)
    if not 0 < size <= len(cards):
        raise IllegalMoveError(refusals.cannot_lift(position, source, size))
    if not target.allows(position, cards[-size], size):
        raise IllegalMoveError(refusals.cannot_land(position, target, cards[-size], size))
