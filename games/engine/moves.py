"""Listing the legal moves and checking one. Neither knows a rule: both ask the piles."""

from collections.abc import Iterable
from functools import cache

from . import refusals
from .cards import Card
from .errors import IllegalMoveError
from .notation import DRAW, Move
from .piles import Pile, can_draw, piles_of
from .position import Position
from .variants import Variant

type Destinations = dict[Card, tuple[Pile, ...]]
"""Each card that some pile accepts, and the piles that do."""

# Looking a move up takes half the time of making it.
_move = cache(Move)


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """Every legal move, pointless ones too."""
    piles = piles_of(variant)
    moves = moves_into(position, piles.sources.values(), destinations_in(position, piles.targets.values()))
    if can_draw(variant, position):
        moves.append(DRAW)
    return moves


def destinations_in(position: Position, targets: Iterable[Pile]) -> Destinations:
    destinations: Destinations = {}
    for target in targets:
        only = (target,)
        for card in target.accepts(position):
            destinations[card] = destinations[card] + only if card in destinations else only
    return destinations


def moves_into(position: Position, sources: Iterable[Pile], destinations: Destinations) -> list[Move]:
    """The legal moves from any of `sources` into these destinations."""
    moves = []
    for source in sources:
        cards = source.liftable(position)
        size = len(cards)
        for card in cards:
            if card in destinations:
                for target in destinations[card]:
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
    if cards[-size] not in target.accepts(position) or size > target.capacity(position):
        raise IllegalMoveError(refusals.cannot_land(position, target, cards[-size], size))
