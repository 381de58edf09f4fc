"""How fast a game was played."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from games.engine import Position, Variant, finish, legal_moves, safe_moves
from games.engine.actions import RESTART, UNDO, State, advance

MOST_MOVES_A_SECOND = 8
SECONDS_TO_READ_A_CARD = 0.5
FEWEST_PAUSES = 5


class Step(NamedTuple):
    action: str
    seconds: float
    """Since the player first saw the cards. The actions of one batch share a time."""
    before: State
    after: State


def steps_of(variant: Variant, start: Position, timed_actions: Iterable[tuple[str, float]]) -> list[Step]:
    states, steps = [State.dealt(start)], []
    for action, seconds in timed_actions:
        states.append(advance(variant, states[-1], action, states.__getitem__))
        steps.append(Step(action, seconds, *states[-2:]))
    return steps


def chosen_moves(variant: Variant, steps: list[Step]) -> int:
    """The moves that the player had to find. The table makes the rest: safe moves, the finish, undo and redo."""
    different = {(step.before.position, step.action): step for step in steps if step.action not in (UNDO, RESTART)}
    return sum(not (_is_safe(variant, step) or _is_in_finish(variant, step)) for step in different.values())


def is_too_fast(moves: int, seconds: float) -> bool:
    """Over a whole game. The table queues input, so any few moves of an honest player's may arrive together."""
    return moves > MOST_MOVES_A_SECOND * seconds


def pause_after_new_cards(variant: Variant, steps: list[Step]) -> float | None:
    """The median seconds from a face-down card first showing to the next move. None if too few cards showed."""
    pauses = [
        following.seconds - step.seconds
        for step, following in pairwise(steps)
        if shows_new_card(variant, step) and not _is_safe(variant, following)
    ]
    return median(pauses) if len(pauses) >= FEWEST_PAUSES else None


def never_looked(variant: Variant, steps: list[Step]) -> bool:
    """Whether the player usually moved on before a person could have read a new card."""
    pause = pause_after_new_cards(variant, steps)
    return pause is not None and pause < SECONDS_TO_READ_A_CARD


def shows_new_card(variant: Variant, step: Step) -> bool:
    """A card drawn to a waste does not count, since people leaf through the stock without stopping."""
    piles = slice(-1 if variant.has_waste else None)
    return step.before.unseen[piles] != step.after.unseen[piles]


def _is_safe(variant: Variant, step: Step) -> bool:
    position = step.before.position
    return step.action in map(str, safe_moves(variant, position, legal_moves(variant, position)))


def _is_in_finish(variant: Variant, step: Step) -> bool:
    position = step.before.position
    return finish(variant, position, step.before.unseen, legal_moves(variant, position)) is not None
