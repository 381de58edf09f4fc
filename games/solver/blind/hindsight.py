"""The all-seeing solver, put to work on sampled layouts. Its limits are node counts, so the clock changes nothing."""

import math
import threading

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Position, Variant

from .. import open_columns, waste
from ..answers import Solution
from ..card_sets import numbers
from ..family import Budget
from ..hash_table import new_hash_table, reset
from ..open_columns import depth_first as open_search
from ..open_columns import scheduler as open_scheduler
from ..search import family_for
from ..waste import depth_first as waste_search
from ..waste import scheduler as waste_scheduler
from .samples import Samples

WINNABLE, UNDECIDED, LOST = 1, 0, -1


class _Memory(threading.local):
    def __init__(self) -> None:
        self.visited = new_hash_table(4 << 20)


_memory = _Memory()


def solve_known(variant: Variant, position: Position, nodes: int) -> Solution:
    """For a position in which every card has been seen, or guessed."""
    return family_for(variant, position).solve(variant, position, Budget(math.inf, most_nodes=nodes))


def is_quick(variant: Variant) -> bool:
    """Whether a layout is solved in microseconds. Spider's take a thousand times as long, and nearly all are won."""
    return open_columns.handles(variant) or waste.handles(variant)


class Hindsight:
    """Decides one position with each sample's cards in place of those `in_slots`. For a variant that `is_quick`."""

    def __init__(
        self, variant: Variant, position: Position, in_slots: list[Card], samples: Samples, nodes: int
    ) -> None:
        self.nodes, self.visited = nodes, _memory.visited
        family = waste_scheduler if variant.has_waste else open_scheduler
        self.scheduler = family.Scheduler(variant, position, self.visited, Budget(math.inf), True)
        # In both families' encodings the cards come last, a byte each.
        encoded, number = self.scheduler.encoded, numbers(variant)
        cards = sum(map(len, (*position.columns, position.stock, position.waste)))
        self.layouts = np.tile(np.frombuffer(encoded, np.uint8), (len(samples), 1))
        self.layouts[:, [encoded.index(number[card], len(encoded) - cards) for card in in_slots]] = samples - 1

    def verdict(self, sample: int) -> int:
        """WINNABLE, UNDECIDED or LOST."""
        scheduler, layout, visited = self.scheduler, self.layouts[sample].tobytes(), self.visited
        if isinstance(scheduler, waste_scheduler.Scheduler):
            reset(visited)
            reset(waste_scheduler.workspace.digs)
            scheduler.encoded = layout
            found = scheduler.search(waste_scheduler.workspace.real, visited, scheduler.in_turn, self.nodes)
            return WINNABLE if found >= 0 else LOST if found == waste_search.LOST else UNDECIDED
        # Most of these searches are over in less time than the scheduler would take to start one.
        space = scheduler.space
        found = open_search.find_line(
            space.rules, layout, space.rows, space.line, visited, True, 0, self.nodes, math.inf
        )[0]
        return WINNABLE if found >= 0 else LOST if found == open_search.LOST else UNDECIDED


def verdicts(
    variant: Variant, position: Position, in_slots: list[Card], samples: Samples, nodes: int
) -> NDArray[np.int8]:
    """A verdict for each sample. All are UNDECIDED unless the variant `is_quick`."""
    if not is_quick(variant):
        return np.zeros(len(samples), np.int8)
    return np.fromiter(
        map(Hindsight(variant, position, in_slots, samples, nodes).verdict, range(len(samples))), np.int8
    )
