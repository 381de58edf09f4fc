"""Shares a budget between the complete search, quick tries for a win, and easier games that may prove there is none."""

import threading
import time
from itertools import chain

import numpy as np

from games.engine import Move, Position, Variant

from ..card_sets import numbers
from ..family import Budget
from ..hash_table import HashTable, new_hash_table, reset
from .board import DEAL_WORDS
from .depth_first import FRAME_WORDS, LOST, PAUSED, STOPPED, find_win
from .digging import TRAIL_WORDS
from .line import moves_of, write_line
from .rules import encode_rules

MOST_FRAMES = 20_000
SIDE_TABLE_BYTES = 1 << 20

OPENING_NODES = 200
"""Most deals are decided within this many, before the digging game would pay for itself."""
# A round gives each kind of work an allowance of nodes: this many, plus a share of all spent so far.
LEAST_ALLOWANCE = 300
ALLOWANCE_SHARE = 16
PROBES_A_ROUND = 4


class SearchMemory:
    """The memory of one search, which it keeps while paused."""

    def __init__(self) -> None:
        self.stack = np.zeros(MOST_FRAMES * FRAME_WORDS, np.int64)
        self.moves = np.zeros(MOST_FRAMES * 16, np.int64)
        self.steps = np.zeros(MOST_FRAMES * 2, np.uint8)


class Workspace(threading.local):
    """The searches' memory, made once for each thread."""

    def __init__(self) -> None:
        self.deal, self.trail = np.zeros(DEAL_WORDS, np.int64), np.zeros(TRAIL_WORDS, np.int64)
        self.real, self.easier, self.probe = SearchMemory(), SearchMemory(), SearchMemory()
        self.probed, self.digs = new_hash_table(SIDE_TABLE_BYTES), new_hash_table(SIDE_TABLE_BYTES)


workspace = Workspace()


class Scheduler:
    """The work on one position. Its course depends on node counts alone, so it is the same on every machine."""

    def __init__(self, variant: Variant, position: Position, visited: HashTable, budget: Budget, prune: bool) -> None:
        columns = position.columns
        cards = map(numbers(variant).__getitem__, chain(*columns, position.waste, position.stock))
        self.encoded = bytes([len(columns), len(position.waste), *position.hidden, *map(len, columns), *cards])
        self.rules, self.draw = encode_rules(variant), variant.draw
        self.in_turn = len(position.waste) + len(position.stock) if variant.draw > 1 else 0
        self.visited, self.budget, self.prune = visited, budget, prune
        self.nodes, self._charged_at = 0, 0.0
        self._latest = workspace.real
        reset(visited)
        reset(workspace.digs)

    def decide(self) -> int:
        """The number of steps of a win, LOST, or STOPPED.

        An easier game lets any stock card but the first `in_turn` be taken at will. It allows every real line, as
        how those come up does not depend on the rest. Each time that it is won, `in_turn` grows by one draw.
        """
        if not self.prune:
            return self.search(workspace.real, self.visited, self.in_turn, 1 << 62, dig=False)
        real = self.search(workspace.real, self.visited, self.in_turn, OPENING_NODES, dig=False)
        in_turn, easier = 0, STOPPED
        while real < LOST and self.budget.left > 0:
            allowance = LEAST_ALLOWANCE + self.nodes // ALLOWANCE_SHARE
            if (outcome := self.probe(self.in_turn, allowance)) >= LOST:
                return outcome
            if in_turn + self.draw < self.in_turn:
                resume, easier = easier == PAUSED, self.probe(in_turn, allowance)
                if easier < LOST:
                    easier = self.search(workspace.easier, self.visited, in_turn, 2 * allowance, resume=resume)
                if easier == LOST:
                    return LOST
                if easier != PAUSED:
                    in_turn += self.draw
            # Once the complete search is out of memory, the rest of the budget goes to probes.
            if real == PAUSED:
                real = self.search(workspace.real, self.visited, self.in_turn, allowance, resume=True)
        return real if real >= LOST else STOPPED

    def probe(self, in_turn: int, allowance: int) -> int:
        """Short searches from the start, each in another order: one early mistake can cost a single search dearly."""
        for _ in range(PROBES_A_ROUND):
            reset(workspace.probed)
            outcome = self.search(
                workspace.probe, workspace.probed, in_turn, allowance // PROBES_A_ROUND, bias_seed=self.nodes
            )
            if outcome >= LOST:
                break
        return outcome

    def search(
        self,
        memory: SearchMemory,
        visited: HashTable,
        in_turn: int,
        allowance: int,
        *,
        dig: bool = True,
        bias_seed: int = 0,
        resume: bool = False,
    ) -> int:
        if self.budget.left <= 0:
            return STOPPED
        arrays = workspace.deal, memory.stack, memory.moves, memory.steps, workspace.trail, visited, workspace.digs
        options = in_turn, self.prune, dig, bias_seed, resume
        outcome, nodes, seconds = find_win(self.rules, self.encoded, *arrays, *options, allowance, self.budget.left)
        # The kernel times its first call, which leaves compiling out. From then on the time between calls counts too.
        now = time.thread_time()
        self.budget.charge(nodes, now - self._charged_at if self._charged_at else seconds)
        self.nodes, self._charged_at, self._latest = self.nodes + nodes, now, memory
        return outcome

    def line(self, length: int) -> tuple[Move, ...]:
        """The moves of the win that the latest search found. Its stack and move list serve as working space."""
        memory = self._latest
        entries = write_line(
            self.rules, self.encoded, workspace.deal, memory.steps[:length], memory.stack, memory.moves
        )
        return tuple(chain.from_iterable(map(moves_of, memory.moves[:entries].tolist())))
