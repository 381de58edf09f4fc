"""Judges plans in games such as Russian, where few layouts can be won and most mistakes lock the game for good.

The network is poor at seeing such locks, and the all-seeing solver finds them in microseconds. So a plan is judged
first by its survival: of the layouts that could be won before it, the share that still can after it.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from games.engine import DRAW, Move, Position, Variant, play_unchecked

from .hindsight import LOST, WINNABLE, Hindsight, verdicts
from .methods import method_for
from .planner import Option, planner_for
from .playouts import TO_THE_END
from .samples import Samples, draw_samples, in_slots, unseen_counts
from .seen import Seen, filled

_MOST_BATCHES = 16
_SAFE_ENOUGH = 0.95
"""Below this survival the expert has a real guess to make, and takes a closer look at the best few."""
_FINALISTS, _FINAL_MARGIN, _FINAL_SAMPLES = 5, 0.12, 3
_SURVIVAL_WEIGHT = 0.5
"""In that closer look, what a layout that stays winnable counts for. Winning it blind counts 1 more."""


@lru_cache(maxsize=64)
def winnable_samples(variant: Variant, position: Position, wanted: int, seed: int = 0) -> tuple[Samples, int]:
    """About this many layouts of a position's `??` that can be won, and how many were tried to find them.

    A review asks this of one deal again and again, until another card shows.
    """
    seen = Seen(variant, position, position)
    guess = filled(position, seen.unseen_cards)
    slots, nodes = in_slots(guess, unseen_counts(variant, position)), method_for(variant).solver_nodes
    batches: list[Samples] = []
    while sum(map(len, batches)) < wanted and len(batches) < _MOST_BATCHES:
        samples = draw_samples(seen, wanted, seed * _MOST_BATCHES + len(batches))
        batches.append(samples[verdicts(variant, guess, slots, samples, nodes) == WINNABLE])
    return np.concatenate(batches), wanted * len(batches)


class Survival:
    """Tries plans from one position on one set of samples, and remembers each verdict."""

    def __init__(self, seen: Seen, samples: Samples) -> None:
        self.variant, self.samples, self.method = seen.variant, samples, method_for(seen.variant)
        self.guess = filled(seen.position, seen.unseen_cards)
        self.slots = in_slots(self.guess, unseen_counts(seen.variant, seen.position))
        self._tried: dict[int, tuple[Hindsight, dict[int, int]]] = {}
        self._killers: dict[int, None] = {}
        """The samples that some plan has lost. They are tried first, as they are likely to stop other plans too."""

    def rank(self, options: list[Option], first: Sequence[Move] = ()) -> list[Option]:
        """The planner's options, the best first. They start after the `first` moves.

        A plan's cost is the share of samples that it loses, less a little for the network's opinion. Only the plan
        with the least cost so far is tried on more samples, so most are dropped after a few.
        """
        weight, count = self.method.network_weight, len(self.samples)
        queue = [(-weight * option.end["score"], index, set[int]()) for index, option in enumerate(options)]
        heapify(queue)
        while len(queue) > 1 and len(queue[0][2]) < count:
            cost, index, counted = heappop(queue)
            for sample in chain(list(self._killers), range(count)):
                if sample not in counted:
                    counted.add(sample)
                    cost += (WINNABLE - self._verdict(options[index], first, sample)) / (WINNABLE - LOST) / count
                    if cost > queue[0][0]:
                        break
            heappush(queue, (cost, index, counted))
        return [options[index] for _, index, _ in sorted(queue)]

    def of(self, option: Option, first: Sequence[Move] = ()) -> NDArray[np.float64]:
        """For each sample: 1 if it can still be won after the plan, 0 if not, and a half if that is undecided."""
        found = np.array([self._verdict(option, first, sample) for sample in range(len(self.samples))])
        return (found - LOST) / (WINNABLE - LOST)

    def _verdict(self, option: Option, first: Sequence[Move], sample: int) -> int:
        if (key := int(option.end["key"])) not in self._tried:
            position = self._after([*first, *planner_for(self.variant).moves(option.steps)])
            self._tried[key] = (
                Hindsight(self.variant, position, self.slots, self.samples, self.method.solver_nodes * 2),
                {},
            )
        hindsight, known = self._tried[key]
        if sample not in known:
            known[sample] = hindsight.verdict(sample)
            if known[sample] != WINNABLE:
                self._killers[sample] = None
        return known[sample]

    def _after(self, line: list[Move]) -> Position:
        position, draw = self.guess, self.variant.draw
        for number, move in enumerate(line, 1):
            if move == DRAW and number == len(line):
                # The engine would take away a run that a guessed card completes, though other samples have no such run.
                columns = (column + position.stock[:draw][at : at + 1] for at, column in enumerate(position.columns))
                return position._replace(columns=tuple(columns), stock=position.stock[draw:])
            position = play_unchecked(self.variant, position, move)
        return position


def best_by_survival(seen: Seen, options: list[Option], seed: int) -> Option:
    """The expert's choice among the plans that the planner has just found."""
    variant, wanted = seen.variant, method_for(seen.variant).samples
    survival = Survival(seen, winnable_samples(variant, seen.position, wanted, seed)[0])
    if not len(survival.samples):
        return options[0]
    ranked = survival.rank(options)
    best = survival.of(ranked[0]).mean()
    if best >= _SAFE_ENOUGH:
        return ranked[0]

    # Plans that lose the same samples are much the same guess.
    finalists: dict[bytes, Option] = {}
    for option in ranked[: 4 * _FINALISTS]:
        if len(finalists) < _FINALISTS and (outcomes := survival.of(option)).mean() >= best - _FINAL_MARGIN:
            finalists.setdefault(outcomes.tobytes(), option)
    if len(finalists) == 1:
        return ranked[0]
    final = Survival(seen, winnable_samples(variant, seen.position, wanted * _FINAL_SAMPLES, seed + 1)[0])

    def merit(option: Option) -> float:
        outcomes, style = final.of(option), (method_for(variant).playout_width, 0.0, 0.0)
        if not style[0]:
            return outcomes.sum()
        won = planner_for(variant).play_out(option.end, final.samples[outcomes > 0], style, 0, TO_THE_END)[:, 0]
        return _SURVIVAL_WEIGHT * outcomes.sum() + won.sum()

    return max(finalists.values(), key=merit)
