"""Shares a budget between the complete search and quicker ways to a verdict."""

import threading
from functools import lru_cache
from itertools import chain

import numpy as np

from games.engine import Position, Variant

from ..open_columns.rules import numbers
from ..table import Table, memory_bytes, new_table, reset
from .board import DEAL_WORDS
from .depth_first import FRAME_WORDS, LOST, PAUSED, find_win
from .digging import TRAIL_WORDS
from .moves import W
from .rules import tabulate

MOST_FRAMES = 20_000
SIDE_TABLE_SHARE = 32

P = dict(first=300, probe=300, grow=16, dig=1, one=1, main=1)
WEIGHTS = [8, 12, 100, 4, -30, 10, 3, 4, -20, 10, -30, 40, 5, 5, 40, 0, 0, 0]


class Track:
    """The memory of one search."""

    def __init__(self) -> None:
        self.stack = np.zeros(MOST_FRAMES * FRAME_WORDS, np.int64)
        self.moves = np.zeros(MOST_FRAMES * 16, np.int64)
        self.steps = np.zeros(MOST_FRAMES * 2, np.uint8)


class Workspace(threading.local):
    """A variant's tables and the searches' memory, made once for each thread."""

    def __init__(self, variant: Variant) -> None:
        self.rules = tabulate(variant)
        self.number = numbers(variant).__getitem__
        self.deal, self.trail = np.zeros(DEAL_WORDS, np.int64), np.zeros(TRAIL_WORDS, np.int64)
        self.deal[W : W + len(WEIGHTS)] = WEIGHTS
        self.main, self.side = Track(), Track()
        self.side_table, self.digs = (new_table(memory_bytes() // SIDE_TABLE_SHARE) for _ in range(2))


workspace = lru_cache(maxsize=16)(Workspace)


class Effort:
    """The work on one position. Its course depends on node counts alone, so it is the same on every machine."""

    def __init__(self, variant: Variant, position: Position, table: Table, budget: float, prune: bool) -> None:
        self.space = space = workspace(variant)
        columns = position.columns
        cards = map(space.number, chain(*columns, position.waste, position.stock))
        self.layout = bytes([len(columns), len(position.waste), *position.hidden, *map(len, columns), *cards])
        self.table, self.budget, self.prune, self.draw = table, float(budget), prune, variant.draw
        self.nodes, self.seconds = 0, 0.0
        self.steps = b""

    def decide(self) -> int:
        """The number of steps of a win, LOST or STOPPED."""
        space = self.space
        reset(space.digs)
        if not self.prune:
            return self.search(space.main, self.table, self.draw, 1 << 62)
        outcome = self.search(space.main, self.table, self.draw, P["first"])
        may_refute = self.draw > 1 and P["one"]
        while outcome == PAUSED:
            allowance = P["probe"] + self.nodes // P["grow"]
            if may_refute:
                easier = self.search(space.side, space.side_table, 1, allowance, dig=True, chance=self.nodes)
                if easier == LOST:
                    return LOST
                may_refute = easier < 0
            outcome = self.search(space.side, space.side_table, self.draw, allowance, dig=True, chance=self.nodes)
            if outcome < LOST:
                outcome = self.search(
                    space.main, self.table, self.draw, int(allowance * P["main"]), dig=True, resume=True
                )
        return outcome

    def search(
        self,
        track: Track,
        table: Table,
        draw: int,
        allowance: int,
        dig: bool = False,
        chance: int = 0,
        resume: bool = False,
    ) -> int:
        space = self.space
        outcome, nodes, seconds = find_win(
            space.rules,
            self.layout,
            space.deal,
            track.stack,
            track.moves,
            track.steps,
            space.trail,
            table,
            space.digs,
            draw,
            self.prune,
            dig and bool(P["dig"]),
            chance,
            resume,
            allowance,
            self.budget - self.seconds,
        )
        self.nodes += nodes
        self.seconds += seconds
        if outcome >= 0:
            self.steps = track.steps[:outcome].tobytes()
        return outcome
