"""Words for why a move is illegal. They draw on face-up cards only, so a refusal is never a peek."""

from .cards import RANK_NAMES, Card
from .moves import foundation_top
from .notation import CELL, COLUMN, FOUNDATION, WASTE, Move
from .position import Piles
from .variants import Lift, Stock, Variant

_PILE_NAMES = {COLUMN: "column", CELL: "cell", FOUNDATION: "foundation"}


def _name(kind: str, index: int) -> str:
    return "waste" if kind == WASTE else f"{_PILE_NAMES[kind]} {index + 1}"


def no_draw(variant: Variant, piles: Piles) -> str:
    if variant.stock is Stock.NONE:
        return f"{variant.title} has no stock"
    return "Fill every empty column before dealing" if piles.stock else "There is nothing left to draw"


def no_pile(variant: Variant, kind: str, index: int) -> str:
    return f"{variant.title} has no {_name(kind, index)}"


def no_source(variant: Variant, kind: str, index: int) -> str:
    if kind == FOUNDATION and not variant.take_back:
        return f"Cards never come back from a foundation in {variant.title}"
    return no_pile(variant, kind, index)


def stays(variant: Variant, piles: Piles, move: Move, lifts: int) -> str:
    """The move asks for more cards than the `lifts` that may leave its pile."""
    name = _name(move.source, move.source_index)
    if not lifts:
        return "The waste is empty" if move.source == WASTE else f"{name.capitalize()} is empty"
    if move.source != COLUMN:
        return f"Only one card at a time plays from the {_PILE_NAMES.get(move.source, name)}"
    face_up = len(piles.columns[move.source_index]) - piles.hidden[move.source_index]
    if move.size > face_up:
        return f"{name.capitalize()} has only {face_up} face-up card{'s' * (face_up > 1)}"
    return f"Only a built run{' of one suit' * (variant.lift is Lift.SUIT_RUN)} moves together"


def wrong_base(variant: Variant, card: Card) -> str:
    *others, last = [base for base, cards in variant.takes.items() if card in cards] or ["an empty column"]
    return f"{card} goes only on {', '.join(others)}{' or ' * bool(others)}{last}"


def wrong_for_gap(variant: Variant) -> str:
    highest = variant.pack.ranks[-1]
    return f"An empty column takes only {RANK_NAMES.get(highest, highest)}"


def too_many(limit: int) -> str:
    return f"The free cells and empty columns let only {limit} card{'s' * (limit > 1)} move together"


def too_early(variant: Variant, piles: Piles, card: Card) -> str:
    top = foundation_top(variant, piles, variant.pack.groups.index(card[1]))
    wanted = variant.pack.ranks[variant.pack.rank[top] + 1 if top else 0] + card[1]
    return f"{card} cannot go up yet: its foundation needs {wanted} next"
