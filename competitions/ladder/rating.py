"""The ladder's arithmetic. A deal is an OpenSkill opponent, rated by how often the blind solver wins it.

Nothing here needs Django or Numba, so benchmarks/ladder.py runs the very code that rates players.
"""

from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import fmean, linear_regression
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1500
STRENGTH_RATINGS = 1000, 1300, 1600, 1900
"""The ratings of the blind solver's four strengths. They fix the scale, so it is the same on every server."""
TRIES = 24
"""How often each strength plays a deal that is being measured."""

_START_SIGMA = 350.0
_BETA = 80.0
_DRIFT = 8.0
"""Added to a player's uncertainty before each game, so that the rating can follow someone who improves."""
_STEEPEST = 1 / 130
_FLATTEST = 1 / 2500
"""Limits on a deal's log-odds for each point of rating. The steepest must stay below 1 / (_BETA * sqrt(2))."""

# OpenSkill's usual gamma slows the fall of sigma to allow for an opponent who is being rated too. A deal is not.
_MODEL = PlackettLuce(mu=START, sigma=_START_SIGMA, beta=_BETA, tau=_DRIFT, gamma=lambda *_: 1.0)


class Skill(NamedTuple):
    """A player's or a deal's. For a deal, a large `sigma` means that its result depends little on who plays it."""

    mu: float = START
    sigma: float = _START_SIGMA


def of_deal(win_shares: Sequence[float]) -> Skill:
    """The opponent that the four strengths, weakest first, would beat about as often as they win the deal."""
    # Half a win and half a loss are added, since no number of tries shows that a result is certain.
    shares = [(share * TRIES + 0.5) / (TRIES + 1) for share in win_shares]
    log_odds = [log(share / (1 - share)) for share in shares]
    slope = min(max(linear_regression(STRENGTH_RATINGS, log_odds).slope, _FLATTEST), _STEEPEST)
    return Skill(fmean(STRENGTH_RATINGS) - fmean(log_odds) / slope, sqrt(slope**-2 - 2 * _BETA**2))


def after(player: Skill, deal: Skill, *, won: bool) -> Skill:
    teams = [[_MODEL.rating(*player)], [_MODEL.rating(*deal)]]
    rated = _MODEL.rate(teams, ranks=[1, 2] if won else [2, 1])[0][0]
    return Skill(rated.mu, min(rated.sigma, _START_SIGMA))


def chance(player: Skill, deal: Skill) -> float:
    """That the player wins the deal. `predict_win` would assume a normal curve, where `after` uses a logistic one."""
    return 1 / (1 + exp((deal.mu - player.mu) / _spread(player, deal)))


def best_match(player: Skill, deals: Sequence[Skill]) -> int:
    """The index of the deal whose result would tell the most: one near the player's strength, and decided by skill."""

    def information(index: int) -> float:
        win = chance(player, deals[index])
        return win * (1 - win) / _spread(player, deals[index]) ** 2

    return max(range(len(deals)), key=information)


def _spread(player: Skill, deal: Skill) -> float:
    """The gap between two ratings that makes the odds e to 1."""
    return sqrt(player.sigma**2 + deal.sigma**2 + 2 * _BETA**2)
