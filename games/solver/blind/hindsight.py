"""The all-seeing solver, put to work on sampled layouts. Its limits are node counts, so the clock changes nothing."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Position, Variant

from .. import open_columns, waste
from ..answers import Solution
from ..card_sets import numbers
from ..family import Budget
from ..hash_table import BorrowedHashTable, reset
from ..open_columns import depth_first as open_search
from ..open_columns import scheduler as open_scheduler
from ..search import family_for
from ..waste import depth_first as waste_search
from ..waste import scheduler as waste_scheduler
from .samples import Samples

WINNABLE, UNDECIDED, LOST = 1, 0, -1


def solve_known(variant: Variant, position: Position, nodes: int) -> Solution:
    """For a position in which every card has been seen, or guessed."""
    return family_for(variant, position).solve(variant, position, Budget(math.inf, most_nodes=nodes))


def is_quick(variant: Variant) -> bool:
    """Whether a layout is solved in microseconds. Spider's take a thousand times as long, and nearly all are won."""
    return open_columns.handles(variant) or waste.handles(variant)


def verdicts(
    variant: Variant, position: Position, in_slots: list[Card], samples: Samples, nodes: int
) -> NDArray[np.int8]:
    """WINNABLE, UNDECIDED or LOST for the position with each sample's cards in place of those `in_slots`."""
    if not is_quick(variant):
        return np.zeros(len(samples), np.int8)
    outcomes, budget = [], Budget(math.inf)
    with BorrowedHashTable() as visited:
        if variant.has_waste:
            turning = waste_scheduler.Scheduler(variant, position, visited, budget, True)
            shared = waste_scheduler.workspace
            arrays = shared.deal, shared.real.stack, shared.real.moves, shared.real.steps, shared.trail
            tables = visited, shared.digs
            options = turning.in_turn, True, True, 0, False, nodes, math.inf
            for layout in _layouts(variant, turning.encoded, 2 + 2 * len(variant.columns), in_slots, samples):
                reset(visited)
                reset(shared.digs)
                outcomes.append(waste_search.find_win(turning.rules, layout, *arrays, *tables, *options)[0])
        else:
            plain = open_scheduler.Scheduler(variant, position, visited, budget, True)
            rules, rows, line = plain.space.rules, plain.space.rows, plain.space.line
            for layout in _layouts(variant, plain.encoded, 2 * len(variant.columns), in_slots, samples):
                outcomes.append(open_search.find_line(rules, layout, rows, line, visited, True, 0, nodes, math.inf)[0])
    lost, found = waste_search.LOST if variant.has_waste else open_search.LOST, np.array(outcomes, np.int64)
    return (found >= 0).astype(np.int8) - (found == lost)


def _layouts(variant: Variant, encoded: bytes, header: int, in_slots: list[Card], samples: Samples) -> Iterator[bytes]:
    """A family's encoding of the position, once for each sample. Its cards follow a header."""
    number = numbers(variant)
    layouts = np.tile(np.frombuffer(encoded, np.uint8), (len(samples), 1))
    places = {slot: encoded.find(number[card], header) for slot, card in enumerate(in_slots)}
    layouts[:, list(places.values())] = samples[:, list(places)] - 1
    return map(bytes, layouts)
