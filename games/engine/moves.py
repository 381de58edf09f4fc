"""Listing the legal moves and checking one. Neither knows a rule: both ask the piles."""

from collections.abc import Iterable
from functools import cache

from . import refusals
from .errors import IllegalMoveError
from .notation import DRAW, Move
from .piles import Pile, can_draw, piles_of
from .position import Position
from .variants import Variant

# Looking a move up takes half the time of making it.
_move = cache(Move)


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """Every legal move, pointless ones too."""
    piles = piles_of(variant)
    moves = moves_between(position, piles.sources.values(), piles.targets.values())
    if can_draw(variant, position):
        moves.append(DRAW)
    return moves


def moves_between(position: Position, sources: Iterable[Pile], targets: Iterable[Pile]) -> list[Move]:
    """The legal moves from any of `sources` to any of `targets`."""
    wanted: set[str] = set()
    openings, moves = [], []
    for target in targets:
        if accepted := target.accepts(position):
            wanted.update(accepted)
            openings.append((target, accepted))
    for source in sources:
        cards = source.liftable(position)
        size = len(cards)
        for card in cards:
            if card in wanted:
                for target, accepted in openings:
                    if card in accepted and source.sends_to(target) and target.allows(position, card, size):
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
