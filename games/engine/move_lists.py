"""The legal moves of one game's positions, quickly. It knows no rule, and only saves asking the piles twice."""

from typing import NamedTuple

from .moves import Destinations, destinations_in, moves_into
from .notation import DRAW, FOUNDATION, WASTE, move_text
from .piles import can_draw, piles_of
from .position import Position
from .variants import Variant

_DRAW = str(DRAW)


class _Survey(NamedTuple):
    """All that does not depend on the stock and the waste, which a draw leaves as it was."""

    destinations: Destinations
    before_the_waste: list[str]
    after_the_waste: list[str]


class MoveLists:
    def __init__(self, variant: Variant) -> None:
        piles = piles_of(variant)
        self._variant, self._targets = variant, list(piles.targets.values())
        self._waste = piles.sources.get((WASTE, 0))
        self._before = [pile for pile in piles.sources.values() if pile.kind not in (WASTE, FOUNDATION)]
        self._after = [pile for pile in piles.sources.values() if pile.kind == FOUNDATION]
        self._surveys: dict[object, _Survey] = {}

    def at(self, position: Position) -> list[str]:
        """What `legal_moves` gives, as text and in the same order."""
        columns, hidden, foundations, _, _, cells = position
        key = columns, hidden, foundations, cells
        destinations, before, after = self._surveys.get(key) or self._surveys.setdefault(key, self._survey(position))
        if self._waste and not destinations.keys().isdisjoint(self._waste.liftable(position)):
            moves = [*before, *map(move_text, moves_into(position, [self._waste], destinations)), *after]
        else:
            moves = before + after
        if can_draw(self._variant, position):
            moves.append(_DRAW)
        return moves

    def _survey(self, position: Position) -> _Survey:
        destinations = destinations_in(position, self._targets)
        before, after = (
            moves_into(position, self._before, destinations),
            moves_into(position, self._after, destinations),
        )
        return _Survey(destinations, [*map(move_text, before)], [*map(move_text, after)])
