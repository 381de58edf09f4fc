"""What the end of a plan is worth: the network's word, or the mean of games played out from it on sampled layouts."""

from functools import lru_cache
from math import exp

import numpy as np
from numpy.typing import NDArray

from games.engine import Position, Variant

from . import hindsight
from .methods import Method, method_for
from .planner import Planner
from .records import WON, Node
from .samples import Samples, draw_samples, in_slots, unseen_counts
from .seen import Seen, filled

_TRIES_A_SAMPLE = 24
"""The search for layouts that can be won gives up after this many for each that is wanted."""


def network_chance(end: Node) -> float:
    return 1.0 if end["kind"] == WON else 1 / (1 + exp(-end["value"]))


def playout_results(planner: Planner, method: Method, end: Node, samples: Samples) -> NDArray[np.float64]:
    return planner.play_out(end, samples, (method.playout_width, 0.0, 0.0), 0, method.horizon)[:, 0]


@lru_cache(maxsize=64)
def winnable_samples(
    variant: Variant, position: Position, wanted: int, seed: int = 0, tries_each: int = _TRIES_A_SAMPLE
) -> tuple[Samples, int]:
    """Layouts of a position's `??` that are not proven lost, and how many were tried to find them.

    A review asks this of one deal again and again, until another card shows.
    """
    seen = Seen(variant, position, position)
    guess = filled(position, seen.unseen_cards)
    slots, nodes = in_slots(guess, unseen_counts(variant, position)), method_for(variant).solver_nodes
    batches: list[Samples] = []
    while sum(map(len, batches)) < wanted and len(batches) < tries_each:
        samples = draw_samples(seen, wanted, seed * tries_each + len(batches))
        batches.append(samples[hindsight.verdicts(variant, guess, slots, samples, nodes) != hindsight.LOST])
    return np.concatenate(batches), wanted * len(batches)
