"""How hard a winnable deal is for a person: how often a fallible player wins it, and how early it goes wrong."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from math import log
from pathlib import Path

import numpy as np

from games.engine import VARIANTS, Move, Position, Variant, replay

from .answers import Difficulty, Level
from .general.board import Board, Rules, encode, rules_for
from .general.playouts import disorder, play_out

CALIBRATION = Path(__file__).with_name("difficulty.json")
"""For each variant, evenly spaced quantiles of `hardness`. benchmarks/calibrate_difficulty.py writes it."""

_MOVES_FROM_START, _MOVES_AFTER_OPENING = 50_000, 20_000
_OPENING_LEAVES = 0.75
"""The opening is over once the line has brought the disorder down to this share."""
_EARLY_WEIGHT = 0.5
_NEAR_MISS, _MISS_FALLOFF = 0.25, 6.0
"""A lost game counts for at most this share of a win, falling exponentially with the share of disorder left."""
_LENGTH_WEIGHT = 1e-4
"""Small enough to order only deals that are otherwise alike, such as those that are always won."""


def rate(variant: Variant, position: Position, line: Sequence[Move]) -> Difficulty:
    """Place a deal, given a line that wins it, among the variant's winnable deals. The same input rates the same."""
    quantiles = _quantiles(variant)
    score = float(np.interp(hardness(variant, position, line), quantiles, np.linspace(0, 1, len(quantiles))))
    levels = list(Level)
    return Difficulty(score, levels[min(int(score * len(levels)), len(levels) - 1)])


def hardness(variant: Variant, position: Position, line: Sequence[Move]) -> float:
    """Minus the logarithm of the player's chance, with the part of it that is lost in the opening counted again.

    That part is found by playing out from the end of the line's opening too. An early mistake is the harder kind,
    because it shows late and takes the most undoing.
    """
    outcome = replay(variant, position, line)
    if not outcome.won:
        raise ValueError(f"Only a winning line can be rated: {outcome.refusal or 'cards are left'}")
    rules, start = rules_for(variant), encode(variant, position)
    scale = disorder(rules, start)
    if not scale:
        return 0.0
    boards = (encode(variant, later) for later in outcome.positions)
    opened = next(board for board in boards if disorder(rules, board) <= scale * _OPENING_LEAVES)
    risk, length = _risk(rules, start, scale, _MOVES_FROM_START)
    later_risk, _ = _risk(rules, opened, scale, _MOVES_AFTER_OPENING)
    return risk + _EARLY_WEIGHT * max(risk - later_risk, 0) + _LENGTH_WEIGHT * length


def _risk(rules: Rules, board: Board, scale: int, moves: int) -> tuple[float, float]:
    """Minus the logarithm of the games' mean success, and their mean length."""
    left, lengths = play_out(rules, board, moves=moves).T
    success = np.where(left == 0, 1, _NEAR_MISS * np.exp(-_MISS_FALLOFF * left / scale))
    return -log(success.mean()), float(lengths.mean())


@cache
def _quantiles(variant: Variant) -> list[float]:
    """Those of the calibrated variant that shares the most of this declaration: its own, if it has been calibrated."""
    calibration = json.loads(CALIBRATION.read_text())

    def likeness(key: str) -> int:
        return sum(getattr(variant, field.name) == getattr(VARIANTS[key], field.name) for field in fields(Variant))

    return calibration[max(calibration, key=likeness)]
