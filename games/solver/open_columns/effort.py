"""Shares a budget between the search for a win and the search for a proof that there is none."""

import threading
from functools import lru_cache
from itertools import chain
from random import Random

import numpy as np

from games.engine import Position, Variant

from ..spots import SPOTS, numbers
from ..table import Table
from .counting import WON, play_counting
from .depth_first import MOST_NODES, find_line
from .minimal import find_shortest
from .moves import LOST, MOVES, UNDECIDED
from .rules import TAKES, TWINS, counting_helps, tabulate

MOST_MOVES = 2000

# A round gives the real game an allowance of nodes: this many, plus a share of all spent so far.
FIRST_ALLOWANCE = 2000
ALLOWANCE_SHARE = 8
PROBE_SHARE = 16
"""A counting game that is not won in this share of the allowance is taken to be lost, until it is searched in full."""


class Workspace(threading.local):
    """A variant's tables and a search's memory, made once for each thread."""

    def __init__(self, variant: Variant) -> None:
        self.rules = tabulate(variant)
        self.number = numbers(variant).__getitem__
        takes, twins = self.rules[TAKES : TAKES + SPOTS].tolist(), self.rules[TWINS : TWINS + SPOTS].tolist()
        self.twins = sorted({twins[spot] for spot in range(SPOTS) if takes[spot]}) if counting_helps(variant) else []
        most_moves = len(variant.columns) * (max(map(int.bit_count, takes)) + 1) + 1
        self.rows = np.zeros((MOST_MOVES + 1, MOVES + most_moves), np.int64)
        self.line = np.zeros(MOST_MOVES, np.int64)


workspace = lru_cache(maxsize=16)(Workspace)


class Effort:
    """The work on one position. Its course depends on node counts alone, so it is the same on every machine."""

    def __init__(self, variant: Variant, position: Position, table: Table, budget: float, prune: bool) -> None:
        self.space = space = workspace(variant)
        columns = position.columns
        self.layout = bytes([*position.hidden, *map(len, columns), *map(space.number, chain(*columns, position.stock))])
        self.table, self.budget, self.prune = table, float(budget), prune
        self.nodes, self.seconds = 0, 0.0

    def decide(self) -> int:
        """The length of the line in the workspace, LOST or UNDECIDED."""
        outcome = self.search(FIRST_ALLOWANCE)
        may_refute = self.prune and bool(self.space.twins)
        while outcome == UNDECIDED and self.seconds < self.budget and self.nodes < MOST_NODES:
            allowance = FIRST_ALLOWANCE + self.nodes // ALLOWANCE_SHARE
            if may_refute:
                counting = self._refute(allowance)
                if counting == LOST:
                    return LOST
                may_refute = counting != WON
            outcome = self.search(allowance)
        return outcome

    def minimise(self, length: int) -> tuple[int, bool]:
        """Shorten the line in the workspace: its new length, and whether that is proven minimal."""
        space = self.space
        length, proven, nodes, seconds = find_shortest(
            space.rules, self.layout, space.rows, space.line, self.table, self.prune, length, self.budget - self.seconds
        )
        self.nodes += nodes
        self.seconds += seconds
        return length, proven

    def search(self, allowance: int) -> int:
        """Carry on in the real game."""
        space, limit, left = self.space, min(self.nodes + allowance, MOST_NODES), self.budget - self.seconds
        if left <= 0:
            return UNDECIDED
        outcome, self.nodes, seconds = find_line(
            space.rules, self.layout, space.rows, space.line, self.table, self.prune, self.nodes, limit, left
        )
        self.seconds += seconds
        return outcome

    def _refute(self, allowance: int) -> int:
        """LOST if some counting game is. WON if even the strictest is, so that none can ever be lost.

        Starting from the strictest, stop counting each set of twins in turn unless that makes a win easy. What is left
        is small and likely to be lost, and gets a longer search.
        """
        twins, probe = self.space.twins, allowance // PROBE_SHARE
        counted = sum(twins)
        if (outcome := self.count(counted, 2 * probe)) != UNDECIDED:
            return outcome
        chance = Random(self.nodes)
        for dropped in sorted(twins, key=lambda _: chance.random()):
            outcome = self.count(counted ^ dropped, probe)
            if outcome == LOST:
                return LOST
            if outcome == UNDECIDED:
                counted ^= dropped
        return LOST if self.count(counted, 2 * allowance) == LOST else UNDECIDED

    def count(self, counted: int, allowance: int) -> int:
        """Carry on in the counting game of these twins, from the position that `search` has set up."""
        space, limit, left = self.space, self.nodes + allowance, self.budget - self.seconds
        if left <= 0:
            return UNDECIDED
        outcome, self.nodes, seconds = play_counting(
            space.rules, space.rows[0], space.rows[1:], self.table, counted, self.nodes, limit, left
        )
        self.seconds += seconds
        return outcome
