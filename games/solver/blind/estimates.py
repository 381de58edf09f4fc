"""What the end of a plan is worth: the network's word, or the mean of games played out from it on sampled layouts."""

from functools import lru_cache
from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from games.engine import Position, Variant

from .hindsight import LOST, UNDECIDED, verdicts
from .methods import method_for
from .planner import Option, planner_for
from .samples import Samples, draw_samples, in_slots, unseen_counts
from .seen import Seen, filled

_ROUNDS = 4
_CLEARLY_WORSE = 2.0
"""A plan is dropped once it trails the best by this many standard errors."""
_UNDECIDED_LOST = 0.35
"""About this share of the layouts that a short search leaves undecided cannot be won."""


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def playout_results(variant: Variant, option: Option, samples: Samples) -> NDArray[np.float64]:
    method = method_for(variant)
    return planner_for(variant).play_out(option.end, samples, (method.playout_width, 0.0, 0.0), 0, method.horizon)[:, 0]


def best_by_playouts(seen: Seen, options: list[Option], seed: int) -> Option:
    """The expert's choice. All plans meet the same layouts, in rounds, and one that falls clearly behind is dropped."""
    results = np.empty((len(options), 0))
    for number in range(_ROUNDS):
        samples = draw_samples(seen, method_for(seen.variant).samples // _ROUNDS, seed + number)
        results = np.hstack([results, [playout_results(seen.variant, option, samples) for option in options]])
        behind = results[results.mean(axis=1).argmax()] - results
        kept = behind.mean(axis=1) <= _CLEARLY_WORSE * behind.std(axis=1) / sqrt(results.shape[1])
        options, results = [option for option, keep in zip(options, kept, strict=True) if keep], results[kept]
        if len(options) == 1:
            break
    return options[int(results.sum(axis=1).argmax())]


@lru_cache(maxsize=512)
def winnable_share(variant: Variant, position: Position, count: int, seed: int) -> float:
    """Of this many layouts of a position's `??`. A review asks this of one deal until another card shows."""
    seen = Seen(variant, position, position)
    guess = filled(position, seen.unseen_cards)
    slots, samples = in_slots(guess, unseen_counts(variant, position)), draw_samples(seen, count, seed)
    found = verdicts(variant, guess, slots, samples, method_for(variant).solver_nodes)
    return 1 - float(np.mean(found == LOST) + _UNDECIDED_LOST * np.mean(found == UNDECIDED))
