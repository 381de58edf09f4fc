"""Words for why the piles refused a move. They mention only face-up cards, so a refusal gives nothing away."""

from .cards import RANK_NAMES, Card
from .notation import CELL, COLUMN, FOUNDATION, WASTE, Move
from .piles import Pile, piles_of
from .position import Position
from .variants import Lift, Stock, Variant

_PILE_NAMES = {COLUMN: "column", CELL: "cell", FOUNDATION: "foundation", WASTE: "waste"}


def _name(kind: str, index: int) -> str:
    return "waste" if kind == WASTE else f"{_PILE_NAMES[kind]} {index + 1}"


def cannot_draw(variant: Variant, position: Position) -> str:
    if variant.stock is Stock.NONE:
        return f"{variant.title} has no stock"
    return "Fill every empty column before dealing" if position.stock else "There is nothing left to draw"


def no_route(variant: Variant, move: Move) -> str:
    """For a move between two piles that no position of this variant allows."""
    piles, source, target = piles_of(variant), move[:2], move[2:4]
    if source not in piles.sources:
        if move.source == FOUNDATION and not variant.take_back:
            return f"Cards never come back from a foundation in {variant.title}"
        return f"{variant.title} has no {_name(*source)}"
    if move.source == FOUNDATION and move.target != COLUMN:
        return "A card from a foundation goes only to a column"
    if target in piles.targets:
        return f"Cards must move to another {_PILE_NAMES[move.target]}"
    if move.target == FOUNDATION:
        return "Cards are not sent up one by one here: a complete run of one suit leaves by itself"
    return f"{variant.title} has no {_name(*target)}"


def cannot_lift(position: Position, source: Pile, size: int) -> str:
    name = _name(source.kind, source.index).capitalize()
    if not source.liftable(position):
        return "The waste is empty" if source.kind == WASTE else f"{name} is empty"
    if source.kind != COLUMN:
        return f"Only one card at a time plays from the {_PILE_NAMES[source.kind]}"
    face_up = len(position.columns[source.index]) - position.hidden[source.index]
    if size > face_up:
        return f"{name} has only {face_up} face-up card{'s' * (face_up > 1)}"
    return f"Only a built run{' of one suit' * (source.variant.lift is Lift.SUIT_RUN)} moves together"


def cannot_land(position: Position, target: Pile, card: Card, size: int) -> str:
    accepted, most = target.accepts(position), target.capacity(position)
    if target.kind == CELL:
        return "A cell holds one card" if size > most else f"Cell {target.index + 1} is taken"
    if target.kind == FOUNDATION:
        if size > most:
            return "Cards go to a foundation one at a time"
        wanted = next(other for other in accepted if other[1] == card[1])
        return f"{card} cannot go up yet: its foundation needs {wanted} next"
    if card in accepted:
        return f"The free cells and empty columns let only {most} card{'s' * (most > 1)} move together"
    if not position.columns[target.index]:
        ranks = " or ".join(sorted({RANK_NAMES.get(other[0], other[0]) for other in accepted}))
        return f"An empty column takes only {ranks}" if ranks else "Nothing may go into an empty column"
    *others, last = target.variant.bases[card] or ["an empty column"]
    return f"{card} goes only on {', '.join(others)}{' or ' * bool(others)}{last}"
