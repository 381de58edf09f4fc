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
from ..hash_table import BorrowedHashTable, HashTable, reset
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
    decide = _decide_with_waste if variant.has_waste else _decide_open_columns
    with BorrowedHashTable() as visited:
        found = np.fromiter(decide(variant, position, in_slots, samples, nodes, visited), np.int64)
    return (found >= 0).astype(np.int8) - (found == (waste_search.LOST if variant.has_waste else open_search.LOST))


def _decide_with_waste(
    variant: Variant, position: Position, in_slots: list[Card], samples: Samples, nodes: int, visited: HashTable
) -> Iterator[int]:
    scheduler = waste_scheduler.Scheduler(variant, position, visited, Budget(math.inf), True)
    space = waste_scheduler.workspace
    for layout in _layouts(variant, scheduler.encoded, 2 + 2 * len(variant.columns), in_slots, samples):
        reset(visited)
        reset(space.digs)
        scheduler.encoded = layout
        yield scheduler.search(space.real, visited, scheduler.in_turn, nodes)


def _decide_open_columns(
    variant: Variant, position: Position, in_slots: list[Card], samples: Samples, nodes: int, visited: HashTable
) -> Iterator[int]:
    scheduler = open_scheduler.Scheduler(variant, position, visited, Budget(math.inf), True)
    rules, rows, line = scheduler.space.rules, scheduler.space.rows, scheduler.space.line
    for layout in _layouts(variant, scheduler.encoded, 2 * len(variant.columns), in_slots, samples):
        yield open_search.find_line(rules, layout, rows, line, visited, True, 0, nodes, math.inf)[0]


def _layouts(variant: Variant, encoded: bytes, header: int, in_slots: list[Card], samples: Samples) -> Iterator[bytes]:
    """A family's encoding of the position, once for each sample. Its cards follow a header."""
    number = numbers(variant)
    layouts = np.tile(np.frombuffer(encoded, np.uint8), (len(samples), 1))
    places = {slot: encoded.find(number[card], header) for slot, card in enumerate(in_slots)}
    layouts[:, list(places.values())] = samples[:, list(places)] - 1
    return map(bytes, layouts)
