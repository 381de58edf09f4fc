"""Which moves are legal, and what a move does."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from .cards import Card, Cards
from .notation import CELL, COLUMN, DRAW, FOUNDATION, STOCK, WASTE, Move
from .position import Position
from .variants import Gap, Lift, Stock, Variant

T = TypeVar("T")


def foundation_top(variant: Variant, position: Position, index: int) -> Card | None:
    height = position.foundations[index]
    return variant.pack.ranks[height - 1] + variant.pack.groups[index] if height else None


def liftable(variant: Variant, position: Position, kind: str, index: int) -> Cards:
    """The most cards that may leave a pile together, bottom card first. Any tail of them may too."""
    if kind == COLUMN:
        cards = position.columns[index][position.hidden[index] :]
        if variant.lift is Lift.ANY:
            return cards
        start, carries = len(cards) - 1, variant.carries
        while start > 0 and cards[start] in carries[cards[start - 1]]:
            start -= 1
        return cards[start:]
    if kind == WASTE:
        return position.waste[-1:]
    card = position.cells[index] if kind == CELL else foundation_top(variant, position, index)
    return (card,) if card else ()


@cache
def sources(variant: Variant) -> tuple[tuple[str, int], ...]:
    """Every pile that a card may be played from."""
    piles = [(COLUMN, index) for index in range(len(variant.columns))]
    piles += [(CELL, index) for index in range(variant.cells)]
    if variant.stock is Stock.WASTE:
        piles.append((WASTE, 0))
    if variant.take_back:
        piles += [(FOUNDATION, index) for index in range(len(variant.pack.groups))]
    return tuple(piles)


def foundation_for(variant: Variant, position: Position, card: Card) -> int | None:
    """The foundation that is waiting for this card."""
    rank, groups = variant.pack.rank[card], variant.pack.groups
    index = groups.find(card[1])
    while index >= 0 and position.foundations[index] != rank:
        index = groups.find(card[1], index + 1)
    return index if index >= 0 else None


def group_limit(variant: Variant, position: Position, *, into_gap: bool) -> int:
    if not variant.cells:
        return len(variant.pack.cards)
    return (position.cells.count(None) + 1) << max(position.columns.count(()) - into_gap, 0)


def can_draw(variant: Variant, position: Position) -> bool:
    if variant.draw_needs_full_columns and not all(position.columns):
        return False
    return bool(position.stock or position.waste)


def legal_moves(variant: Variant, position: Position) -> list[Move]:
    """Every legal move, pointless ones too."""
    moves = moves_from(variant, position, sources(variant))
    if can_draw(variant, position):
        moves.append(DRAW)
    return moves


def moves_from(
    variant: Variant, position: Position, piles: Iterable[tuple[str, int]], onto: Iterable[int] | None = None
) -> list[Move]:
    """The legal moves out of some of the variant's `sources`. With `onto`, only those columns are tried as targets."""
    takes, highest, any_gap = variant.takes, variant.pack.ranks[-1], variant.gap is Gap.ANY
    landings: dict[Card, list[int]] = {}
    gaps = []
    for target in range(len(position.columns)) if onto is None else onto:
        column = position.columns[target]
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


def is_legal(variant: Variant, position: Position, move: Move) -> bool:
    if move == DRAW:
        return can_draw(variant, position)
    pile = move[:2]
    onto = [move.target_index] if move.target == COLUMN and move.target_index < len(position.columns) else []
    return pile in sources(variant) and move in moves_from(variant, position, [pile], onto)


def apply_unchecked(variant: Variant, position: Position, move: Move) -> Position:
    """The position after a move that is known to be legal. `play.play` is the one that checks."""
    if move.source == STOCK:
        return _draw(variant, position)
    columns, hidden, foundations, stock, waste, cells = position
    source, index, target, to, size = move

    if source == COLUMN:
        cards, rest = columns[index][-size:], columns[index][:-size]
        columns = _put(columns, index, rest)
        if rest and hidden[index] == len(rest):
            hidden = _put(hidden, index, len(rest) - 1)
    else:
        cards = liftable(variant, position, source, index)
        if source == WASTE:
            waste = waste[:-1]
        elif source == CELL:
            cells = _put(cells, index, None)
        else:
            foundations = _put(foundations, index, foundations[index] - 1)

    if target == COLUMN:
        columns = _put(columns, to, columns[to] + cards)
    elif target == CELL:
        cells = _put(cells, to, cards[0])
    else:
        home = foundation_for(variant, position, cards[0])
        assert home is not None
        foundations = _put(foundations, home, foundations[home] + 1)

    after = Position(columns, hidden, foundations, stock, waste, cells)
    return remove_runs(variant, after) if variant.runs_leave else after


def _draw(variant: Variant, position: Position) -> Position:
    if not position.stock:
        return position._replace(stock=position.waste, waste=())
    cards, stock = position.stock[: variant.draw], position.stock[variant.draw :]
    if variant.stock is Stock.WASTE:
        return position._replace(stock=stock, waste=position.waste + cards)
    columns = tuple(column + cards[index : index + 1] for index, column in enumerate(position.columns))
    after = position._replace(stock=stock, columns=columns)
    return remove_runs(variant, after) if variant.runs_leave else after


def remove_runs(variant: Variant, position: Position) -> Position:
    ranks = variant.pack.ranks
    for index, column in enumerate(position.columns):
        start = len(column) - len(ranks)
        if start < position.hidden[index] or column[-1][0] != ranks[0]:
            continue
        if column[start:] == tuple(rank + column[-1][1] for rank in reversed(ranks)):
            home = foundation_for(variant, position, column[-1])
            assert home is not None
            after = position._replace(
                columns=_put(position.columns, index, column[:start]),
                hidden=_put(position.hidden, index, min(position.hidden[index], max(start - 1, 0))),
                foundations=_put(position.foundations, home, len(ranks)),
            )
            return remove_runs(variant, after)
    return position


def _put(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
