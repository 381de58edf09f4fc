"""Par: the shortest win that a bounded search can find, given some win to start from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from time import thread_time

from games.engine import Move, Position, Variant, replay

from . import search
from .answers import Solution, Verdict
from .general import beam, thinning
from .general.weights import Weights, weights_for

_PROOF_SHARE, _THINNING_SHARE = 0.7, 0.2
_FIRST_WIDTH, _GROWTH = 20, 4
_CUTS = (0, 1 / 12, 1 / 5, 1 / 3, 1 / 2, 3 / 4)
"""How far along the best line a beam may start. One from the deal may walk into a dead end that the line avoids."""
_RETRY_CUTS = (0.2, 0.35, 0.1, 0.5)
_RUNS = 8
"""How many of the widest beams fit in the budget, where the stock is dealt in stages."""
_FIRST_STRIDE, _LEAST_STRIDE = 0.3, 0.1
"""What a win adds to the weight of a move, as a share of the weight of a card that is out of place."""
_RETREAT = 0.6
"""A failure takes off this share of a stride, and halves the stride."""
_RECEIVING_SHARE = 0.5
"""What a column that is ready for the next deal's card is worth, as a share of the move that this would save."""


def shorten(variant: Variant, position: Position, line: Sequence[Move], *, budget: float) -> Solution:
    """A win no longer than `line`, within `budget` seconds of this thread's CPU time. Every draw counts as a move."""
    outcome = replay(variant, position, line)
    if not outcome.won:
        raise ValueError(f"Only a winning line can be shortened: {outcome.refusal or 'cards are left'}")
    if not line:
        return Solution(Verdict.WINNABLE, (), par_proven=True)

    best = _Best(variant, position, tuple(line), budget)
    proof = search.shortest(variant, position, budget=budget * _PROOF_SHARE)
    if proof and proof.par_proven:
        return proof
    if proof:
        best.offer(proof)
    best.thin()
    (_tighten if beam.deals_in_stages(variant) else _widen)(best)
    return search.replayed(variant, position, best.solution())


class _Best:
    """The shortest line so far, and what has been spent on it."""

    def __init__(self, variant: Variant, position: Position, line: tuple[Move, ...], budget: float) -> None:
        self.variant, self.position, self.line, self.budget = variant, position, line, budget
        self.nodes, self.seconds = 0, 0.0

    @property
    def seconds_left(self) -> float:
        return self.budget - self.seconds

    def offer(self, found: Solution) -> None:
        self.nodes, self.seconds = self.nodes + found.nodes, self.seconds + found.seconds
        if found.line is not None and len(found.line) < len(self.line):
            self.line = found.line

    def thin(self) -> None:
        budget = min(self.budget * _THINNING_SHARE, self.seconds_left)
        self.offer(thinning.run(self.variant, self.position, self.line, budget=budget))

    def try_beam(self, cut: float, weights: Weights, width: int) -> bool:
        """Keep a share of the line, and search on from there. True if that wins, however slowly."""
        began, kept = thread_time(), self.line[: int(cut * len(self.line))]
        start = replay(self.variant, self.position, kept).end
        self.seconds += thread_time() - began
        found = beam.run(self.variant, start, weights, width=width, budget=self.seconds_left)
        before = self.line
        self.offer(replace(found, line=found.line and kept + found.line))
        if self.line is not before:
            self.thin()
        return found.line is not None

    def solution(self) -> Solution:
        return Solution(Verdict.WINNABLE, self.line, nodes=self.nodes, seconds=self.seconds)


def _widen(best: _Best) -> None:
    """Run ever wider beams, the last as wide as the time that is left allows."""
    weights, width = weights_for(best.variant), _FIRST_WIDTH
    while best.seconds_left > 0:
        began = best.seconds
        for cut in _CUTS:
            if best.seconds_left <= 0 or best.try_beam(cut, weights, width):
                break
        affordable = int(0.85 * width * best.seconds_left / max(best.seconds - began, 1e-6))
        wider = min(affordable if affordable < width * _GROWTH * 3 else width * _GROWTH, beam.widest())
        if wider <= width:
            return
        width = wider


def _tighten(best: _Best) -> None:
    """Where the stock is dealt in stages, find how much a beam can mind its moves and still win.

    Tidying the table before a deal costs moves that a bolder line saves, and boldness counts for more than width. So
    the weight of a move goes up after each win and down after each failure, in long strides until the first
    failure. A beam that fails from the deal is tried again from later in the best line.
    """
    weights, width = weights_for(best.variant), 3 * _FIRST_WIDTH
    thrift = stride = _FIRST_STRIDE
    for run in count():
        if best.seconds_left <= 0:
            return
        began = best.seconds
        move = weights.move + int(thrift * weights.loose)
        bold = weights._replace(move=move, receives=-int(move * _RECEIVING_SHARE))
        won = best.try_beam(0, bold, width)
        affordable = int(width * best.budget / _RUNS / max(best.seconds - began, 1e-6))
        if not won and best.seconds_left > 0:
            best.try_beam(_RETRY_CUTS[run % len(_RETRY_CUTS)], bold, width)
        if won:
            thrift += stride
        else:
            thrift, stride = max(thrift - _RETREAT * stride, 0), max(stride / 2, _LEAST_STRIDE)
        width = max(min(width * 2, affordable, beam.widest()), 1)
