"""Par: the shortest win that a bounded search can find, given some win to start from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from time import thread_time

from games.engine import Move, Position, Variant, replay

from . import search
from .answers import Solution, Verdict
from .family import Budget
from .general import beam, minimal, thinning
from .general.weights import Weights, weights_for

_PROOF_SHARE, _THINNING_SHARE = 0.7, 0.2
_BEAMS_THEN_PROOF = (0.005, 0.05), (0.1, 1)
"""Shares of the budget in Purple. The shorter the line that a proof has to beat, the sooner it ends."""
_FIRST_WIDTH, _GROWTH = 20, 4
_CUTS = (0, 1 / 12, 1 / 5, 1 / 3, 1 / 2, 3 / 4)
"""How far along the best line a beam may start. One from the deal may walk into a dead end that the line avoids."""
_RETRY_CUTS = (0.2, 0.35, 0.1, 0.5)
_RUNS = 8
"""In Spider, a beam may be as wide as lets this many of them fit in the budget."""
_FIRST_STEP, _LEAST_STEP, _STEP_BACK = 0.3, 0.1, 0.6
"""A win adds a step to a move's weight, measured in misplaced cards. A failure takes part of one back and halves it."""
_RECEIVING_SHARE = 0.5
"""What a column that is ready for the next deal's card is worth, as a share of the move that this would save."""


def shorten(variant: Variant, position: Position, line: Sequence[Move], *, budget: float) -> Solution:
    """A win no longer than `line`, within `budget` seconds of this thread's CPU time. Every draw counts as a move."""
    outcome = replay(variant, position, line)
    if not outcome.won:
        raise ValueError(f"Only a winning line can be shortened: {outcome.refusal or 'cards are left'}")
    if not line:
        return Solution(Verdict.WINNABLE, (), par_proven=True)

    best = _Best(variant, position, tuple(line), Budget(budget))
    with best.budget.share(_PROOF_SHARE):
        proof = search.family_for(variant, position).shortest(variant, position, best.budget)
    if proof and proof.par_proven:
        return search.replayed(variant, position, proof)
    best.offer(proof.line if proof and proof.line else best.line)
    for beam_share, proof_share in _BEAMS_THEN_PROOF if minimal.fits(variant, position) else ():
        with best.budget.share(beam_share):
            _widen(best)
        with best.budget.share(proof_share):
            proof = minimal.run(variant, position, best.line, best.budget)
        if proof.par_proven:
            return search.replayed(variant, position, proof)
        best.line = proof.line or best.line
    (_vary_move_weight if beam.deals_in_stages(variant) else _widen)(best)
    return search.replayed(variant, position, best.budget.won(best.line))


@dataclass
class _Best:
    """The shortest line so far, and the budget for finding a shorter one."""

    variant: Variant
    position: Position
    line: tuple[Move, ...]
    budget: Budget

    def offer(self, line: tuple[Move, ...]) -> None:
        """Keep the shorter of this line and the best, without the moves that it does not need."""
        with self.budget.share(_THINNING_SHARE):
            self.line = thinning.run(self.variant, self.position, min(self.line, line, key=len), self.budget)

    def try_beam(self, cut: float, weights: Weights, width: int) -> bool:
        """Keep the first `cut` of the line, and search on from there. True if that wins, in however many moves."""
        began, kept = thread_time(), self.line[: int(cut * len(self.line))]
        start = replay(self.variant, self.position, kept).end
        self.budget.charge(0, thread_time() - began)
        rest = beam.run(self.variant, start, self.budget, weights, width=width).line
        if rest and len(kept + rest) < len(self.line):
            self.offer(kept + rest)
        return rest is not None


def _widen(best: _Best) -> None:
    """Run ever wider beams, the last as wide as the time that is left allows."""
    weights, width = weights_for(best.variant), _FIRST_WIDTH
    while best.budget.left > 0:
        began = best.budget.spent
        for cut in _CUTS:
            if best.budget.left <= 0 or best.try_beam(cut, weights, width):
                break
        affordable = int(0.85 * width * best.budget.left / max(best.budget.spent - began, 1e-6))
        wider = min(affordable if affordable < width * _GROWTH * 3 else width * _GROWTH, beam.widest())
        if wider <= width:
            return
        width = wider


def _vary_move_weight(best: _Best) -> None:
    """For Spider: find how costly a beam can think each move and still win.

    A beam that thinks moves cheap tidies the columns before each deal, which wins more often but in more moves. This
    matters more than width, so a move's weight rises after each win and falls after each failure. A beam that fails
    from the deal is tried again from later in the best line.
    """
    weights, width = weights_for(best.variant), 3 * _FIRST_WIDTH
    surcharge = step = _FIRST_STEP
    for run in count():
        if best.budget.left <= 0:
            return
        began = best.budget.spent
        move = weights.move + int(surcharge * weights.loose)
        bold = weights._replace(move=move, receives=-int(move * _RECEIVING_SHARE))
        won = best.try_beam(0, bold, width)
        affordable = int(width * best.budget.seconds / _RUNS / max(best.budget.spent - began, 1e-6))
        if not won and best.budget.left > 0:
            best.try_beam(_RETRY_CUTS[run % len(_RETRY_CUTS)], bold, width)
        if won:
            surcharge += step
        else:
            surcharge, step = max(surcharge - _STEP_BACK * step, 0), max(step / 2, _LEAST_STEP)
        width = max(min(width * 2, affordable, beam.widest()), 1)
