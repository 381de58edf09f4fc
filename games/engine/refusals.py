"""Words for why a move is illegal. They draw on face-up cards only, so a refusal is never a peek."""

from .cards import RANK_NAMES, Card
from .moves import foundation_top, group_limit, liftable, sources
from .notation import CELL, COLUMN, DRAW, FOUNDATION, WASTE, Move
from .position import Position
from .variants import Gap, Lift, Stock, Variant

_PILE_NAMES = {COLUMN: "column", CELL: "cell", FOUNDATION: "foundation"}


def explain(variant: Variant, position: Position, move: Move) -> str:
    """Name the rule that an illegal move breaks."""
    if move == DRAW:
        if variant.stock is Stock.NONE:
            return f"{variant.title} has no stock"
        return "Fill every empty column before dealing" if position.stock else "There is nothing left to draw"
    if move[:2] not in sources(variant):
        if move.source == FOUNDATION and not variant.take_back:
            return f"Cards never come back from a foundation in {variant.title}"
        return f"{variant.title} has no {_name(move.source, move.source_index)}"
    cards = liftable(variant, position, move.source, move.source_index)
    if move.size > len(cards):
        return _why_it_stays(variant, position, move, len(cards))
    card = cards[-move.size]
    if move.target == COLUMN:
        return _why_not_on_column(variant, position, move, card)
    if move.source == FOUNDATION:
        return "A card from a foundation goes only to a column"
    if move.target == CELL:
        if move.target_index >= variant.cells:
            return f"{variant.title} has no {_name(CELL, move.target_index)}"
        return "A cell holds one card" if move.size > 1 else f"Cell {move.target_index + 1} is taken"
    if variant.runs_leave:
        return "Cards are not sent up one by one here: a complete run of one suit leaves by itself"
    if move.size > 1:
        return "Cards go to a foundation one at a time"
    top = foundation_top(variant, position, variant.pack.groups.index(card[1]))
    wanted = variant.pack.ranks[variant.pack.rank[top] + 1 if top else 0] + card[1]
    return f"{card} cannot go up yet: its foundation needs {wanted} next"


def _name(kind: str, index: int) -> str:
    return "waste" if kind == WASTE else f"{_PILE_NAMES[kind]} {index + 1}"


def _why_it_stays(variant: Variant, position: Position, move: Move, lifts: int) -> str:
    name = _name(move.source, move.source_index)
    if not lifts:
        return "The waste is empty" if move.source == WASTE else f"{name.capitalize()} is empty"
    if move.source != COLUMN:
        return f"Only one card at a time plays from the {_PILE_NAMES.get(move.source, name)}"
    face_up = len(position.columns[move.source_index]) - position.hidden[move.source_index]
    if move.size > face_up:
        return f"{name.capitalize()} has only {face_up} face-up card{'s' * (face_up > 1)}"
    return f"Only a built run{' of one suit' * (variant.lift is Lift.SUIT_RUN)} moves together"


def _why_not_on_column(variant: Variant, position: Position, move: Move, card: Card) -> str:
    if move.target_index >= len(position.columns):
        return f"{variant.title} has no {_name(COLUMN, move.target_index)}"
    if move.source == COLUMN and move.source_index == move.target_index:
        return "Cards must move to another column"
    column = position.columns[move.target_index]
    highest = variant.pack.ranks[-1]
    if not column and variant.gap is Gap.HIGHEST and card[0] != highest:
        return f"An empty column takes only {RANK_NAMES.get(highest, highest)}"
    if column and card not in variant.takes[column[-1]]:
        *others, last = [base for base, cards in variant.takes.items() if card in cards] or ["an empty column"]
        return f"{card} goes only on {', '.join(others)}{' or ' * bool(others)}{last}"
    limit = group_limit(variant, position, into_gap=not column)
    return f"The free cells and empty columns let only {limit} card{'s' * (limit > 1)} move together"
