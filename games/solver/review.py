"""Where a game went wrong: the move that lost it, or the moves that a win had to spare."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from games.engine import IllegalMoveError, Move, Position, Variant, replay

from .answers import Detour, Review, Solution, Verdict
from .par import shorten
from .search import solve

Line = tuple[Move, ...]

# Shares of the whole budget. Most positions are decided at once, so the first tries are short and then grow.
_FIRST_TRY, _GROWTH = 1 / 128, 4
_VERDICT = 1 / 2
_RESCUE = 1 / 8
_PAR, _PAR_FROM_MID_GAME = 1 / 4, 1 / 40
# A search is charged at most this much more than the time that it reports. Anything beyond that was compiling.
_MOST_OVERHEAD = 1 / 128


def review(variant: Variant, start: Position, line: Sequence[Move], *, budget: float) -> Review:
    """Review a legal line, with every card known, in `budget` CPU seconds for all its searches together."""
    played = replay(variant, start, line)
    if played.refusal:
        raise IllegalMoveError(played.refusal)
    searches = _Searches(variant, played.positions, budget)
    if played.won:
        return Review(Verdict.WINNABLE, detours=_detours(searches, tuple(line)))

    turn = _TurningPoint(searches)
    if turn.last_winnable == len(line):
        return Review(Verdict.WINNABLE)
    first_lost = turn.first_lost if turn.first_lost <= len(line) else None
    verdict = Verdict.UNKNOWN if first_lost is None else Verdict.UNWINNABLE
    if turn.win is None:
        return Review(verdict, first_lost=first_lost)
    return Review(verdict, turn.last_winnable, first_lost, searches.shorten(turn.last_winnable, turn.win, _RESCUE))


class _Searches:
    """Searches from the positions along one line, paid for from one budget."""

    def __init__(self, variant: Variant, positions: list[Position], budget: float) -> None:
        self.variant, self.positions, self.budget = variant, positions, budget
        self.share_left = 1.0 if budget > 0 else 0.0

    def solve(self, index: int, share: float) -> Solution:
        return self._pay(share, lambda budget: solve(self.variant, self.positions[index], budget=budget))

    def shorten(self, index: int, line: Line, share: float) -> Line:
        found = self._pay(share, lambda budget: shorten(self.variant, self.positions[index], line, budget=budget))
        return found.line or line

    def _pay(self, share: float, search: Callable[[float], Solution]) -> Solution:
        share = min(share, self.share_left)
        if share <= 0:
            return Solution(Verdict.UNKNOWN)
        began = time.thread_time()
        solution = search(share * self.budget)
        seconds = min(time.thread_time() - began, solution.seconds + _MOST_OVERHEAD * self.budget)
        self.share_left -= seconds / self.budget
        return solution


class _TurningPoint:
    """The last position proven winnable and the first proven lost, as close together as the budget can bring them.

    Whatever comes before a winnable position is winnable, and whatever follows a lost one is lost, so they are found
    by bisection. An undecided position moves neither bound.
    """

    def __init__(self, searches: _Searches) -> None:
        self.searches = searches
        self.last_winnable, self.first_lost = -1, len(searches.positions)
        self.win: Line | None = None
        self.undecided_after: dict[Position, float] = {}
        # The end decides the verdict, which matters more than where the game turned.
        self._verdict(len(searches.positions) - 1, _VERDICT)
        share = _FIRST_TRY
        while self._between() and self._spare() > 0 and share < _GROWTH:
            self._narrow(share)
            share *= _GROWTH

    def _between(self) -> range:
        return range(self.last_winnable + 1, self.first_lost)

    def _spare(self) -> float:
        return self.searches.share_left - _RESCUE

    def _narrow(self, share: float) -> None:
        """Bisect twice, to move each bound as near to the undecided positions as it will go."""
        bisect_left(self._between(), True, key=lambda index: self._verdict(index, share) is not Verdict.WINNABLE)
        bisect_left(self._between(), True, key=lambda index: self._verdict(index, share) is Verdict.UNWINNABLE)

    def _verdict(self, index: int, share: float) -> Verdict:
        if index not in self._between():
            return Verdict.WINNABLE if index <= self.last_winnable else Verdict.UNWINNABLE
        position, share = self.searches.positions[index], min(share, self._spare())
        # A search takes the same course each time, so only more time can change its answer.
        if share <= self.undecided_after.get(position, 0):
            return Verdict.UNKNOWN
        solution = self.searches.solve(index, share)
        if solution.verdict is Verdict.WINNABLE:
            self.last_winnable, self.win = index, solution.line
        elif solution.verdict is Verdict.UNWINNABLE:
            self.first_lost = index
        else:
            self.undecided_after[position] = share
        return solution.verdict


def _detours(searches: _Searches, line: Line) -> tuple[Detour, ...]:
    """The stretches of a winning line that used more moves than they needed.

    The shortest total still possible starts at par and rises at each wasted move. Stretches over which it rises are
    halved, the longest and most wasteful first, down to single moves if the budget lasts.
    """
    best: dict[int, Line] = {len(line): ()}

    def search_from(index: int, known: int, share: float) -> None:
        found = searches.shorten(index, line[index:known] + best[known], share)
        best[index] = found
        while found and found[0] == line[index] and index + 1 < known:
            index, found = index + 1, found[1:]
            best[index] = found

    def stretches() -> list[Detour]:
        detours = []
        for end, start in pairwise(sorted(best, reverse=True)):
            extra = end - start + len(best[end]) - len(best[start])
            if extra < 0:
                best[start] = line[start:end] + best[end]
            elif extra:
                detours.append(Detour(start, end, extra))
        return detours[::-1]

    if line:
        search_from(0, len(line), _PAR)
    while searches.share_left > 0 and (wide := [detour for detour in stretches() if detour.end - detour.start > 1]):
        detour = max(wide, key=lambda detour: detour.extra * (detour.end - detour.start))
        search_from((detour.start + detour.end) // 2, detour.end, _PAR_FROM_MID_GAME)
    return tuple(stretches())
