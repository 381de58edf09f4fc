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
_ALIKE_AFTER = 64
"""So is one that has fared just as the best on this many layouts. Most such plans differ only in their order."""
_UNDECIDED_LOST = 0.35
"""About this share of the layouts that a short search leaves undecided cannot be won."""


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def playout_results(variant: Variant, option: Option, samples: Samples) -> NDArray[np.float64]:
    method = method_for(variant)
    return planner_for(variant).play_out(option.end, samples, (method.playout_width, 0.0, 0.0), 0, method.horizon)[:, 0]


def best_by_playouts(seen: Seen, options: list[Option], seed: int) -> Option:
    """The expert's choice. All plans meet the same layouts, in rounds, and one that falls clearly behind is dropped."""
    method, results = method_for(seen.variant), np.empty((len(options), 0))
    for number in range(_ROUNDS * method.most_batches):
        samples = draw_samples(seen, method.samples // _ROUNDS, seed + number)
        results = np.hstack([results, [playout_results(seen.variant, option, samples) for option in options]])
        totals = results.sum(axis=1) + [method.trust * logistic(option.end["value"]) for option in options]
        best, played = int(totals.argmax()), results.shape[1]
        leader, spread = options[best], (results[best] - results).std(axis=1)
        kept = totals[best] - totals <= _CLEARLY_WORSE * spread * sqrt(played)
        kept[(results == results[best]).all(axis=1)] = played < _ALIKE_AFTER
        kept[best] = True
        options, results = [option for option, keep in zip(options, kept, strict=True) if keep], results[kept]
        if len(options) == 1:
            break
    return leader


@lru_cache(maxsize=512)
def winnable_share(variant: Variant, position: Position, count: int, seed: int) -> float:
    """Of this many layouts of a position's `??`. A review asks this of one deal until another card shows."""
    seen = Seen(variant, position, position)
    guess = filled(position, seen.unseen_cards)
    slots, samples = in_slots(guess, unseen_counts(variant, position)), draw_samples(seen, count, seed)
    found = verdicts(variant, guess, slots, samples, method_for(variant).solver_nodes)
    return 1 - float(np.mean(found == LOST) + _UNDECIDED_LOST * np.mean(found == UNDECIDED))
