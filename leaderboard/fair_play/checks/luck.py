"""Carrying luck from one daily to the next.

One game's luck averages at most 1 for any player who cannot see hidden cards. Think of it as a fair bet against that
player's honesty: staking a share of the pot on each daily keeps the bet fair, so the pot passes N times what was put
in at most once in N players. That holds only if lost and abandoned games are counted as well as wins.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from games.solver.answers import Level

MOST_LUCK = 10_000
STAKE = 0.9
"""Below 1, because a game with one losing move has no luck at all, and would empty the pot for good."""
TOP_UP = 1 / 500
"""Put in before each daily, so that a long run of honest or thrown games buys only a few days' cover."""
EXPECTED_LUCK: dict[str, float] = {Level.EASY: 1.3, Level.MEDIUM: 1.3, Level.HARD: 1.1}
"""A deal is easy because sensible moves work out in it. Anyone who played only on easy days would otherwise be held."""
_MOST_SHOWN = 1e12


def for_its_level(luck: float, level: str) -> float:
    """A luck of exactly 1 is that of a game with no evidence in it, such as any game of FreeCell."""
    return luck if luck == 1 else luck / EXPECTED_LUCK.get(level, 1)


def after_game(pot: Any, luck: Any) -> Any:
    """Both are numbers, or arrays with one for each of many players."""
    return (pot + TOP_UP) * (1 - STAKE + STAKE * luck)


def over_dailies(games: Iterable[tuple[float, str]]) -> float:
    """A player's luck, from that of each game and its deal's level, in the order played."""
    return min(reduce(after_game, (for_its_level(*game) for game in games), 1.0), _MOST_SHOWN)
