"""Why a move is worth playing, in a few words. Each reason is a fact about the cards seen, or about the plan's moves.

Cards are named as in moves and refusals, such as `6H`.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from games.engine import DRAW, Card, Move, Position, Variant, legal_moves, play_unchecked, safe_moves
from games.engine.layout import UNSEEN
from games.engine.notation import CELL, COLUMN, FOUNDATION, WASTE
from games.engine.piles import piles_of


def reason_for(variant: Variant, position: Position, plan: Sequence[Move]) -> str | None:
    """The most telling thing that is true of the plan's first move. `position` has `??` for each card not seen."""
    return next(true_reasons(variant, position, plan), None)


def true_reasons(variant: Variant, position: Position, plan: Sequence[Move]) -> Iterator[str]:
    """The most telling first."""
    positions = [position]
    for move in plan:
        positions.append(play_unchecked(variant, positions[-1], move))
    if positions[1].won:
        yield "wins the game"
    if plan[0] == DRAW:
        yield from _for_a_draw(variant, positions, plan)
    else:
        yield from _gains(variant, position, plan[0], positions[1])
        yield from _preparations(variant, positions, plan)
        yield from _tidying(variant, position, plan[0])
    if len(plan) > 1 and positions[-1].won:
        yield f"leads to a win in {len(plan)} moves"
    elif len(plan) > 1 and shows_new_card(positions[-1]):
        yield f"leads to a new card in {len(plan)} moves"


def shows_new_card(position: Position) -> bool:
    """Whether the move that led here turned up a card that had not been seen."""
    columns = zip(position.columns, position.hidden, strict=True)
    return UNSEEN in position.waste or any(UNSEEN in column[hidden:] for column, hidden in columns)


def _for_a_draw(variant: Variant, positions: list[Position], plan: Sequence[Move]) -> Iterator[str]:
    draws = len(list(takewhile(DRAW.__eq__, plan)))
    if shows_new_card(positions[1]):
        yield "shows a new card" if min(variant.draw, len(positions[0].stock)) == 1 else "shows new cards"
    elif draws < len(plan) and plan[draws].source == WASTE:
        card = positions[draws].waste[-1]
        yield f"brings up the {card}" if draws == 1 else f"brings up the {card} in {draws} draws"


def _gains(variant: Variant, before: Position, move: Move, after: Position) -> Iterator[str]:
    """What the move achieves by itself."""
    if variant.runs_leave and after.foundations != before.foundations:
        yield "completes a suit"
    if move.source == COLUMN:
        hidden = before.hidden[move.source_index]
        if after.hidden[move.source_index] < hidden:
            others = [count for index, count in enumerate(before.hidden) if count and index != move.source_index]
            if not any(after.hidden):
                yield "turns the last face-down card"
            elif others and hidden > max(others):
                yield "turns a card in the deepest column"
            yield "turns a card"
    if after.columns.count(()) > before.columns.count(()):
        yield "empties a column"
    if safe_moves(variant, before, [move]):
        yield "no other card needs it"


def _preparations(variant: Variant, positions: list[Position], plan: Sequence[Move]) -> Iterator[str]:
    """What the move makes possible, or leaves possible, for a later move of the plan."""
    before, after, move = positions[0], positions[1], plan[0]
    legal = legal_moves(variant, before)
    for index, column in enumerate(after.columns):
        if not column or not (arrival := _next_arrival(variant, positions, plan, index)):
            continue
        rivals = Move(move.source, move.source_index, COLUMN, index, move.size), Move(COLUMN, index, FOUNDATION)
        if move[:2] == (COLUMN, index):
            yield f"uncovers the {column[-1]} for the {arrival}"
        elif column == before.columns[index] and any(rival in legal for rival in rivals):
            yield f"keeps the {column[-1]} for the {arrival}"
    if move.target == COLUMN and (arrival := _next_arrival(variant, positions, plan, move.target_index)):
        yield f"makes a place for the {arrival}"
    if len(plan) > 1 and plan[1].target == FOUNDATION:
        card = _moved_card(variant, after, plan[1])
        if card not in {_moved_card(variant, before, other) for other in legal if other.target == FOUNDATION}:
            yield f"lets the {card} go up"


def _tidying(variant: Variant, position: Position, move: Move) -> Iterator[str]:
    if move.source == CELL and move.target != CELL:
        yield "frees a cell"
    if variant.runs_leave and move.target == COLUMN:
        column = position.columns[move.target_index]
        if column and column[-1][1] == _moved_card(variant, position, move)[1]:
            yield "builds in its own suit"


def _next_arrival(variant: Variant, positions: list[Position], plan: Sequence[Move], index: int) -> Card | None:
    """The card that the plan puts on a column as the first move leaves it, if nothing else changes it before."""
    for position, move in zip(positions[1:], plan[1:], strict=False):
        if position.columns[index] != positions[1].columns[index]:
            return None
        if move[2:4] == (COLUMN, index):
            return _moved_card(variant, position, move)
    return None


def _moved_card(variant: Variant, position: Position, move: Move) -> Card:
    return piles_of(variant).sources[move[:2]].liftable(position)[-move.size]
