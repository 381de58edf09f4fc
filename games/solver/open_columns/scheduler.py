"""Shares a budget between the search for a win and the search for a proof that there is none."""

import threading
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from random import Random

import numpy as np

from games.engine import Position, Variant

from ..card_sets import SUPPORTS, numbers
from ..family import Budget
from ..hash_table import HashTable
from .counting import WON, play_counting
from .depth_first import MOST_NODES, find_line
from .minimal import find_shortest
from .moves import LOST, MOVES, UNDECIDED
from .rules import EQUIVALENTS, TAKES, counting_helps, encode_rules

MOST_MOVES = 2000

# A round gives the real game an allowance of nodes: this many, plus a share of all spent so far.
FIRST_ALLOWANCE = 2000
ALLOWANCE_SHARE = 8
PROBE_SHARE = 16
"""A counting game that is not won in this share of the allowance is taken to be lost, until it is searched in full."""


class Workspace(threading.local):
    """A variant's rules and a search's memory, made once for each thread."""

    def __init__(self, variant: Variant) -> None:
        self.rules = encode_rules(variant)
        self.number = numbers(variant).__getitem__
        takes, equivalents = (
            self.rules[TAKES : TAKES + SUPPORTS].tolist(),
            self.rules[EQUIVALENTS : EQUIVALENTS + SUPPORTS].tolist(),
        )
        self.equivalents = (
            sorted({equivalents[support] for support in range(SUPPORTS) if takes[support]})
            if counting_helps(variant)
            else []
        )
        most_moves = len(variant.columns) * (max(map(int.bit_count, takes)) + 1) + 1
        self.rows = np.zeros((MOST_MOVES + 1, MOVES + most_moves), np.int64)
        self.line = np.zeros(MOST_MOVES, np.int64)


workspace = lru_cache(maxsize=16)(Workspace)


class Scheduler:
    """The work on one position. Its course depends on node counts alone, so it is the same on every machine."""

    def __init__(self, variant: Variant, position: Position, visited: HashTable, budget: Budget, prune: bool) -> None:
        self.space = space = workspace(variant)
        columns = position.columns
        self.encoded = bytes(
            [*position.hidden, *map(len, columns), *map(space.number, chain(*columns, position.stock))]
        )
        self.visited, self.budget, self.prune = visited, budget, prune
        self.nodes = 0

    def decide(self) -> int:
        """The length of the line in the workspace, LOST or UNDECIDED."""
        outcome = self.search(FIRST_ALLOWANCE)
        may_refute = self.prune and bool(self.space.equivalents)
        while outcome == UNDECIDED and self.budget.left > 0 and self.nodes < MOST_NODES:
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
            space.rules, self.encoded, space.rows, space.line, self.visited, self.prune, length, self.budget.left
        )
        self.budget.charge(nodes, seconds)
        return length, proven

    def search(self, allowance: int) -> int:
        """Search the real game for this many more nodes."""
        space = self.space
        return self._run(
            allowance, find_line, space.rules, self.encoded, space.rows, space.line, self.visited, self.prune
        )

    def _refute(self, allowance: int) -> int:
        """LOST if some counting game is lost. WON if the one that counts everything is won, since all others then are.

        Starting from that one, stop counting each set of equivalents in turn unless that makes a win easy. The game
        that is left is small and likely to be lost, and gets a longer search.
        """
        equivalents, probe = self.space.equivalents, allowance // PROBE_SHARE
        counted = sum(equivalents)
        if (outcome := self.count(counted, 2 * probe)) != UNDECIDED:
            return outcome
        rng = Random(self.nodes)
        for dropped in sorted(equivalents, key=lambda _: rng.random()):
            outcome = self.count(counted ^ dropped, probe)
            if outcome == LOST:
                return LOST
            if outcome == UNDECIDED:
                counted ^= dropped
        return LOST if self.count(counted, 2 * allowance) == LOST else UNDECIDED

    def count(self, counted: int, allowance: int) -> int:
        """Search the game that counts these equivalents, from the position that `search` has set up."""
        rows = self.space.rows
        return self._run(allowance, play_counting, self.space.rules, rows[0], rows[1:], self.visited, counted)

    def _run(self, allowance: int, search: Callable[..., tuple[int, int, float]], *arguments: object) -> int:
        if self.budget.left <= 0:
            return UNDECIDED
        before = self.nodes
        outcome, self.nodes, seconds = search(*arguments, before, min(before + allowance, MOST_NODES), self.budget.left)
        self.budget.charge(self.nodes - before, seconds)
        return outcome
