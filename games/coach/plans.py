"""Choosing a hint, so that a player who follows hints never goes round in a circle.

Chances are estimates, and the best move of each position alone may lead back and forth for ever. So a hint is the
first move of a plan that ends in a new card or the win. A player who is on a plan stays on it, unless a clearly higher
chance turns up. Cards run out and chances cannot rise for ever, so hints always get somewhere.
"""

from dataclasses import replace
from typing import NamedTuple

from games.engine import Move, Position, play_unchecked, replay
from games.solver.blind import Chances, Player, Seen

from .reasons import shows_new_card

CLEARLY_HIGHER = 0.02


class Plan(NamedTuple):
    start: Position
    """With `??` for each card not seen."""
    moves: tuple[Move, ...]
    chance: float
    """The best chance when the plan was made."""


def plan_for(seen: Seen, found: Chances, earlier: Plan | None = None) -> Plan | None:
    """The plan to follow from here, or None if no way to a new card or the win can be found."""
    if earlier and found.chance <= earlier.chance + CLEARLY_HIGHER:
        on_the_way = replay(seen.variant, earlier.start, earlier.moves[:-1]).positions
        if seen.position in on_the_way:
            return Plan(seen.position, earlier.moves[on_the_way.index(seen.position) :], earlier.chance)
    if not found.moves:
        return None
    # With no chance left to tell the moves apart, the first is no better than any other.
    moves = (found.chance and way_on(seen, found.moves[0].move)) or way_on(seen, None)
    return Plan(seen.position, moves, found.chance) if moves else None


def way_on(seen: Seen, first: Move | None) -> tuple[Move, ...]:
    """`first` and then the expert's moves, up to a new card or the win. Empty if they reach neither."""
    expert = Player()
    positions, moves = [seen.position], list[Move]()
    while not (seen.position.won or shows_new_card(seen.position)):
        move = first or expert.next_action(seen)
        first = None
        if not isinstance(move, Move):
            return ()
        seen = replace(seen, position=play_unchecked(seen.variant, seen.position, move), line=(*seen.line, move))
        if seen.position in positions:
            loop = positions.index(seen.position)
            del positions[loop + 1 :], moves[loop:]
        else:
            positions.append(seen.position)
            moves.append(move)
    return tuple(moves)
