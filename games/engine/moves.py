"""Which moves are legal."""

from collections.abc import Iterable, KeysView
from functools import cache
from sys import maxsize

from .cards import Card, Cards
from .notation import CELL, COLUMN, DRAW, FOUNDATION, WASTE, Move
from .position import Piles, Position
from .variants import Gap, Lift, Variant


def foundation_top(variant: Variant, piles: Piles, index: int) -> Card | None:
    height = piles.foundations[index]
    return variant.pack.ranks[height - 1] + variant.pack.groups[index] if height else None


def liftable(variant: Variant, piles: Piles, kind: str, index: int, most: int = maxsize) -> Cards:
    """The most cards that may leave a pile together, bottom card first. Any tail of them may too."""
    if kind == COLUMN:
        if most == 1:
            return piles.columns[index][-1:]
        cards = piles.columns[index][piles.hidden[index] :][-most:]
        if variant.lift is Lift.ANY:
            return cards
        start, carries = len(cards) - 1, variant.carries
        while start > 0 and cards[start] in carries[cards[start - 1]]:
            start -= 1
        return cards[start:]
    if kind == WASTE:
        return piles.waste[-1:]
    card = piles.cells[index] if kind == CELL else foundation_top(variant, piles, index)
    return (card,) if card else ()


@cache
def sources(variant: Variant) -> KeysView[tuple[str, int]]:
    """Every pile that a card may be played from."""
    piles = [(COLUMN, index) for index in range(len(variant.columns))]
    piles += [(CELL, index) for index in range(variant.cells)]
    if variant.has_waste:
        piles.append((WASTE, 0))
    if variant.take_back:
        piles += [(FOUNDATION, index) for index in range(len(variant.pack.groups))]
    return dict.fromkeys(piles).keys()


def foundation_for(variant: Variant, piles: Piles, card: Card) -> int | None:
    """The foundation that is waiting for this card."""
    rank, homes = variant.pack.homes[card]
    for index in homes:
        if piles.foundations[index] == rank:
            return index
    return None


def group_limit(variant: Variant, piles: Piles, *, into_gap: bool) -> int:
    if not variant.cells:
        return len(variant.pack.cards)
    return (piles.cells.count(None) + 1) << max(piles.columns.count(()) - into_gap, 0)


def can_draw(variant: Variant, piles: Piles) -> bool:
    if variant.draw_needs_full_columns and not all(piles.columns):
        return False
    return bool(piles.stock or piles.waste)


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """Every legal move, pointless ones too."""
    moves = moves_from(variant, position, sources(variant))
    if can_draw(variant, position):
        moves.append(DRAW)
    return moves


def moves_from(variant: Variant, position: Position, piles: Iterable[tuple[str, int]]) -> list[Move]:
    """The legal moves out of some of the variant's `sources`."""
    takes, highest, any_gap = variant.takes, variant.pack.ranks[-1], variant.gap is Gap.ANY
    landings: dict[Card, list[int]] = {}
    gaps = []
    for target, column in enumerate(position.columns):
        if not column:
            gaps.append(target)
            continue
        for card in takes[column[-1]]:
            landings.setdefault(card, []).append(target)
    limit = group_limit(variant, position, into_gap=False) if landings else 0
    gap_limit = group_limit(variant, position, into_gap=True) if gaps else 0

    moves = []
    for kind, index in piles:
        cards = liftable(variant, position, kind, index)
        size = len(cards)
        for card in cards if landings or gaps else ():
            if card in landings and size <= limit:
                moves += [Move(kind, index, COLUMN, to, size) for to in landings[card] if to != index or kind != COLUMN]
            if size <= gap_limit and (any_gap or card[0] == highest):
                moves += [Move(kind, index, COLUMN, to, size) for to in gaps]
            size -= 1
        if cards and kind != FOUNDATION:
            if not variant.runs_leave and foundation_for(variant, position, cards[-1]) is not None:
                moves.append(Move(kind, index, FOUNDATION))
            if None in position.cells:
                moves += [Move(kind, index, CELL, to) for to, held in enumerate(position.cells) if held is None]
    return moves
