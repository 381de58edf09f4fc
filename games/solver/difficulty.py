"""How hard a winnable deal is for a person: how often the weaker blind players win it, and how early they go wrong."""

import json
from collections.abc import Sequence
from functools import cache
from math import log
from pathlib import Path

import numpy as np

from games.engine import Move, Position, Variant, replay

from .answers import Difficulty, Level
from .blind.methods import method_for, most_alike
from .blind.players import Strength, style_of
from .blind.trials import try_deal

CALIBRATION = Path(__file__).with_name("difficulty.json")
"""For each variant, evenly spaced quantiles of `hardness`. benchmarks/calibrate_difficulty.py writes it."""

_STRENGTHS = Strength.BEGINNER, Strength.CASUAL, Strength.STRONG
_OPENING = 0.25
"""The opening is this share of the winning line."""
_EARLY_WEIGHT = 0.25
_NEAR_MISS, _MISS_FALLOFF = 0.25, 1.5
"""A lost game counts for at most this share of a win, and for exponentially less the more it left undone."""


def rate(variant: Variant, position: Position, line: Sequence[Move]) -> Difficulty:
    """Place a deal, given a line that wins it, among the variant's winnable deals. The same input rates the same."""
    quantiles = _quantiles(variant)
    score = float(np.interp(hardness(variant, position, line), quantiles, np.linspace(0, 1, len(quantiles))))
    levels = list(Level)
    return Difficulty(score, levels[min(int(score * len(levels)), len(levels) - 1)])


def hardness(variant: Variant, position: Position, line: Sequence[Move]) -> float:
    """Minus the logarithm of the players' success, with extra weight on the part of it that is lost in the opening.

    That part is found by playing from the end of the line's opening too. An early mistake is the harder kind, because
    it shows late and takes the most undoing.
    """
    outcome = replay(variant, position, line)
    if not outcome.won:
        raise ValueError(f"Only a winning line can be rated: {outcome.refusal or 'cards are left'}")
    opened = replay(variant, position, line[: int(len(line) * _OPENING)]).end
    tries = method_for(variant).tries
    risk, later_risk = _risk(variant, position, tries), _risk(variant, opened, max(tries // 3, 1))
    return risk + _EARLY_WEIGHT * max(risk - later_risk, 0)


def _risk(variant: Variant, position: Position, tries: int) -> float:
    won, left = np.vstack([try_deal(variant, position, style_of(variant, each), tries) for each in _STRENGTHS]).T
    return -log(np.where(won, 1, _NEAR_MISS * np.exp(-_MISS_FALLOFF * left / len(variant.pack.cards))).mean())


@cache
def _quantiles(variant: Variant) -> list[float]:
    """The variant's own if it has been calibrated, or else those of the one most like it."""
    calibration = json.loads(CALIBRATION.read_text())
    return calibration.get(variant.key) or calibration[most_alike(variant).key]
