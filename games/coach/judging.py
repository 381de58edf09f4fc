"""Telling mistakes from luck, given estimates of each position's chances. Estimates are noisy: doubt acquits."""

from collections.abc import Sequence
from typing import NamedTuple

NOISE = 0.05
"""A move that is within this of the best is as good as the best."""
MISTAKE = 0.08
"""A smaller loss counts towards accuracy, but is not pointed out."""
LUCK = 0.15
"""The least change of chance, as cards show, that is pointed out."""


class Step(NamedTuple):
    """What is certain about a move of the line."""

    shows_card: bool
    """The move turned up a card that had not been seen."""
    learns: bool
    """More had been seen by the next move, through this one or through others that were undone."""
    is_reversible: bool
    """Legal moves lead straight back, so it cannot have cost anything."""


class Estimate(NamedTuple):
    """The blind solver's chances in one position of the line."""

    effort: int
    best: float
    played: float
    worst: float
    moves: dict[str, float] | None = None
    """Every legal move's chance, best first. Only the most careful estimates keep these."""


class Judged(NamedTuple):
    chances: list[float | None]
    """Before each move, and at the end. None where there is no estimate yet."""
    losses: dict[int, float]
    """By the move's index: what it cost against the best move, wherever that is more than noise."""
    luck: dict[int, float]
    """By the move's index: how much the cards that it showed changed the chance, wherever that is a lot."""
    accuracy: float | None
    """The percentage kept of all that was at stake between best and worst moves. None if no choice mattered."""


def judge(steps: Sequence[Step], estimates: Sequence[Estimate | None]) -> Judged:
    """`estimates` has one more entry than `steps`, for the position at the end."""
    chances = [estimate and estimate.best for estimate in estimates]
    losses, luck, at_stake = {}, {}, 0.0
    for index, step in reversed(list(enumerate(steps))):
        estimate, following = estimates[index], chances[index + 1]
        if estimate is None:
            continue
        played = estimate.played
        if following is not None and not step.learns:
            # The player got there without learning anything, so this move was worth at least as much.
            played = max(played, following)
        elif following is not None and step.shows_card and abs(following - played) >= LUCK:
            luck[index] = round(following - played, 3)
        chances[index] = max(estimate.best, played)
        if estimate.best - estimate.worst >= NOISE:
            at_stake += estimate.best - estimate.worst
        if estimate.best - played >= NOISE and not step.is_reversible:
            losses[index] = round(estimate.best - played, 3)
    # The game itself is at stake too. Without it, one small slip in a game of few choices would leave nothing.
    accuracy = round(100 * (1 - sum(losses.values()) / (1 + at_stake)), 1) if at_stake else None
    return Judged(chances, dict(sorted(losses.items())), dict(sorted(luck.items())), accuracy)
