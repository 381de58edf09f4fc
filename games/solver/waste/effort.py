"""Shares a budget between the complete search, quick tries for a win, and easier games that may prove there is none."""

import threading
import time
from itertools import chain

import numpy as np

from games.engine import Move, Position, Variant

from ..spots import numbers
from ..table import Table, new_table, reset
from .board import DEAL_WORDS
from .depth_first import FRAME_WORDS, LOST, PAUSED, STOPPED, find_win
from .digging import TRAIL_WORDS
from .line import moves_of, write_line
from .rules import tabulate

MOST_FRAMES = 20_000
SIDE_TABLE_BYTES = 1 << 20

OPENING_NODES = 200
"""Most deals are decided within this many, before the digging game would pay for itself."""
# A round gives each kind of work an allowance of nodes: this many, plus a share of all spent so far.
LEAST_ALLOWANCE = 300
ALLOWANCE_SHARE = 16
PROBES_A_ROUND = 4


class Track:
    """The memory of one search, which it keeps while paused."""

    def __init__(self) -> None:
        self.stack = np.zeros(MOST_FRAMES * FRAME_WORDS, np.int64)
        self.moves = np.zeros(MOST_FRAMES * 16, np.int64)
        self.steps = np.zeros(MOST_FRAMES * 2, np.uint8)


class Workspace(threading.local):
    """The searches' memory, made once for each thread."""

    def __init__(self) -> None:
        self.deal, self.trail = np.zeros(DEAL_WORDS, np.int64), np.zeros(TRAIL_WORDS, np.int64)
        self.real, self.easier, self.probe = Track(), Track(), Track()
        self.probed, self.digs = new_table(SIDE_TABLE_BYTES), new_table(SIDE_TABLE_BYTES)


workspace = Workspace()


class Effort:
    """The work on one position. Its course depends on node counts alone, so it is the same on every machine."""

    def __init__(self, variant: Variant, position: Position, table: Table, budget: float, prune: bool) -> None:
        columns = position.columns
        cards = map(numbers(variant).__getitem__, chain(*columns, position.waste, position.stock))
        self.layout = bytes([len(columns), len(position.waste), *position.hidden, *map(len, columns), *cards])
        self.rules, self.draw = tabulate(variant), variant.draw
        self.in_turn = len(position.waste) + len(position.stock) if variant.draw > 1 else 0
        self.table, self.budget, self.prune = table, float(budget), prune
        self.nodes, self.seconds = 0, 0.0
        self._began: float | None = None
        self._latest = workspace.real
        reset(table)
        reset(workspace.digs)

    def decide(self) -> int:
        """The number of steps of a win, LOST, or STOPPED.

        The easier games put all but the first few stock cards at hand. They allow every real line, because how those
        few come up does not depend on the rest. Each time that one is won, another draw's worth must be drawn in turn.
        """
        if not self.prune:
            return self.search(workspace.real, self.table, self.in_turn, 1 << 62, dig=False)
        real = self.search(workspace.real, self.table, self.in_turn, OPENING_NODES, dig=False)
        in_turn, easier = 0, STOPPED
        while real < LOST and self.seconds < self.budget:
            allowance = LEAST_ALLOWANCE + self.nodes // ALLOWANCE_SHARE
            if (outcome := self.probe(self.in_turn, allowance)) >= LOST:
                return outcome
            if in_turn + self.draw < self.in_turn:
                resume, easier = easier == PAUSED, self.probe(in_turn, allowance)
                if easier < LOST:
                    easier = self.search(workspace.easier, self.table, in_turn, 2 * allowance, resume=resume)
                if easier == LOST:
                    return LOST
                if easier != PAUSED:
                    in_turn += self.draw
            # Once the complete search is out of memory, the rest of the budget goes to probes.
            if real == PAUSED:
                real = self.search(workspace.real, self.table, self.in_turn, allowance, resume=True)
        return real if real >= LOST else STOPPED

    def probe(self, in_turn: int, allowance: int) -> int:
        """Short searches from the start, each in another order: one early mistake can cost a single search dearly."""
        for _ in range(PROBES_A_ROUND):
            reset(workspace.probed)
            outcome = self.search(
                workspace.probe, workspace.probed, in_turn, allowance // PROBES_A_ROUND, chance=self.nodes
            )
            if outcome >= LOST:
                break
        return outcome

    def search(
        self,
        track: Track,
        table: Table,
        in_turn: int,
        allowance: int,
        *,
        dig: bool = True,
        chance: int = 0,
        resume: bool = False,
    ) -> int:
        if self.seconds >= self.budget:
            return STOPPED
        memory = workspace.deal, track.stack, track.moves, track.steps, workspace.trail, table, workspace.digs
        manner = in_turn, self.prune, dig, chance, resume
        outcome, nodes, seconds = find_win(
            self.rules, self.layout, *memory, *manner, allowance, self.budget - self.seconds
        )
        # The kernel times its first call, which leaves compiling out. From then on the time between calls counts too.
        now = time.thread_time()
        if self._began is None:
            self._began = now - seconds
        self.nodes, self.seconds, self._latest = self.nodes + nodes, now - self._began, track
        return outcome

    def line(self, length: int) -> tuple[Move, ...]:
        """The moves of the win that the latest search found. Its stack and move list serve as working space."""
        track = self._latest
        entries = write_line(self.rules, self.layout, workspace.deal, track.steps[:length], track.stack, track.moves)
        return tuple(chain.from_iterable(map(moves_of, track.moves[:entries].tolist())))
