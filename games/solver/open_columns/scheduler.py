"""Shares a budget between the plain search and the slower, wiser one that the counting game guides."""

import threading
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from games.engine import Position, Variant

from ..card_sets import SUPPORTS, numbers
from ..family import Budget
from ..hash_table import HashTable
from .counting import WAITS
from .depth_first import MOST_NODES, find_line
from .minimal import find_shortest
from .moves import MOVES, UNDECIDED
from .rules import TAKES, counting_helps, encode_rules

MOST_MOVES = 2000

# A round gives each search an allowance of nodes: this many, plus a share of all spent so far.
FIRST_ALLOWANCE = 2000
ALLOWANCE_SHARE, COUNTING_SHARE = 8, 2


class Workspace(threading.local):
    """A variant's rules and a search's memory, made once for each thread."""

    def __init__(self, variant: Variant) -> None:
        self.rules = encode_rules(variant)
        self.number = numbers(variant).__getitem__
        takes = self.rules[TAKES : TAKES + SUPPORTS].tolist()
        self.counting_helps = counting_helps(variant)
        most_moves = len(variant.columns) * (max(map(int.bit_count, takes)) + 1) + 1
        self.rows = np.zeros((MOST_MOVES + 1, MOVES + most_moves), np.int64)
        self.line = np.zeros(MOST_MOVES, np.int64)


workspace = lru_cache(maxsize=16)(Workspace)


class Scheduler:
    """The work on one position. Its course depends on node counts alone, so it is the same on every machine."""

    def __init__(self, variant: Variant, position: Position, visited: HashTable, budget: Budget, prune: bool) -> None:
        self.space = space = workspace(variant)
        cards = map(space.number, chain(*position.columns, position.stock))
        self.encoded = bytes([*position.hidden, *map(len, position.columns), *cards])
        self.visited, self.budget, self.prune = visited, budget, prune
        self.nodes = 0

    def decide(self) -> int:
        """The length of the line in the workspace, LOST or UNDECIDED."""
        outcome = self.search(FIRST_ALLOWANCE)
        counts = outcome == UNDECIDED and self.prune and self.space.counting_helps
        waits = np.zeros(1, WAITS)[0] if counts else None
        while outcome == UNDECIDED and self.budget.left > 0 and self.nodes < MOST_NODES:
            if counts:
                outcome = self.search(FIRST_ALLOWANCE + self.nodes // COUNTING_SHARE, waits)
            if outcome == UNDECIDED:
                outcome = self.search(FIRST_ALLOWANCE + self.nodes // ALLOWANCE_SHARE)
        return outcome

    def minimise(self, length: int) -> tuple[int, bool]:
        """Shorten the line in the workspace: its new length, and whether that is proven minimal."""
        start = self.space.rules, self.encoded, self.space.rows, self.space.line, self.visited
        length, proven, nodes, seconds = find_shortest(*start, length, self.budget.left)
        self.budget.charge(nodes, seconds)
        return length, proven

    def search(self, allowance: int, *waits: Any) -> int:
        """Search for this many more nodes. With `waits`, the counting game prunes the search and orders its moves."""
        if self.budget.left <= 0:
            return UNDECIDED
        space, before, limit = self.space, self.nodes, min(self.nodes + allowance, MOST_NODES)
        start = space.rules, self.encoded, space.rows, space.line, self.visited, self.prune
        outcome, self.nodes, seconds = find_line(*start, before, limit, self.budget.left, *waits)
        self.budget.charge(self.nodes - before, seconds)
        return outcome
