"""Each legal move's chance of winning, on the cards seen."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import repeat
from math import log
from statistics import fmean
from typing import NamedTuple

from games.engine import DRAW, Move, legal_moves, play_unchecked, replay, safe_moves
from games.engine.layout import UNSEEN

from ..answers import Verdict
from . import hindsight
from .estimates import logistic, playout_results, winnable_share
from .methods import fitted_for, method_for
from .planner import Option, planner_for
from .samples import draw_samples, seed_of, shuffles
from .seen import Seen, filled
from .survival import Survival, winnable_samples

QUICK, THOROUGH = 1, 16
"""Efforts. The time taken grows about in step, and the noise falls with the square root."""

_STOCK_GUESSES, _GUESS_WIDTH = 12, 12
_PROMISE_SAMPLES, _SURVIVAL_SAMPLES = 96, 48
_PLAYOUT_EFFORT = 8
"""Below this effort there is time for so few playouts that the network alone does better."""
_SURVIVAL_OPTIONS = 12
_ENDGAME_NODES = 2000
_SUREST = 0.999
"""Only a win that has been worked out to its end is called certain."""


class MoveChance(NamedTuple):
    move: Move
    chance: float


@dataclass(frozen=True)
class Chances:
    chance: float
    """That the expert wins from here with no undo: its best move's, 1 if the game is won and 0 with no move left."""
    moves: tuple[MoveChance, ...]
    """Every legal move, best first. Among equals, the one that gets somewhere soonest comes first."""


class _Outlook(NamedTuple):
    """What lies beyond a move, if the player goes on as well as it can."""

    worth: float
    moves: float
    """Until the next card shows or the game is won."""
    is_exact: bool = False


_DEAD_END = _Outlook(0.0, 0)


def chances(seen: Seen, effort: int = QUICK) -> Chances:
    """The same cards seen and the same effort always give the same answer."""
    if effort < 1:
        raise ValueError(f"The effort is a whole number from 1, not {effort}")
    legal = legal_moves(seen.variant, seen.position)
    if seen.position.won or not legal:
        return Chances(float(seen.position.won), ())
    guesses = _with_stock_guessed(seen, _STOCK_GUESSES * effort)
    outlooks: dict[Move, list[_Outlook]] = defaultdict(list)
    judges = [_Judge(guess, effort, number, len(guesses)) for number, guess in enumerate(guesses)]
    for judge in judges:
        for move, outlook in judge.outlooks(legal).items():
            outlooks[move].append(outlook)
    rows = _chances(outlooks, judges)

    earlier = set(replay(seen.variant, seen.start, seen.line).positions)

    def order(row: MoveChance) -> tuple[float, bool, float]:
        goes_back = row.move != DRAW and play_unchecked(seen.variant, seen.position, row.move) in earlier
        return -row.chance, goes_back, sum(outlook.moves for outlook in outlooks[row.move])

    rows.sort(key=order)
    return Chances(rows[0].chance, tuple(rows))


def _chances(outlooks: dict[Move, list[_Outlook]], judges: list[_Judge]) -> list[MoveChance]:
    """From what each judge expects of each move."""
    seen, fitted = judges[0].seen, fitted_for(judges[0].seen.variant)
    exact, estimated = {}, {}
    for move, each in outlooks.items():
        worth = fmean(outlook.worth for outlook in each)
        if not worth or (len(each) == 1 and each[0].is_exact):
            exact[move] = worth
        else:
            worth = min(worth, _SUREST)
            estimated[move] = logistic(fitted.slope * log(worth / (1 - worth)) + fitted.shift)

    # Every win is on a layout that can be won, so the promise divides a chance by the share of those.
    winnable, scale = fmean(judge.winnable for judge in judges), 1.0
    if judges[0].survival and not seen.promised:
        scale = winnable
    elif seen.promised and not judges[0].survival:
        # That share is somewhat above the best chance. Where sampling says otherwise, every move would look certain.
        scale = 1 / max(winnable, max(estimated.values(), default=0.0) ** 0.9)
    rounded = {move: round(min(chance * scale, _SUREST), 3) for move, chance in estimated.items()}
    return [MoveChance(move, (exact | rounded)[move]) for move in outlooks]


def _with_stock_guessed(seen: Seen, count: int) -> list[Seen]:
    """Looking through a stock with a waste costs nothing, so each guess at it is played as if it were known."""
    position = seen.position
    if not seen.variant.has_waste or UNSEEN not in position.stock + position.waste:
        return [seen]
    cards, in_columns = seen.unseen_cards, sum(column.count(UNSEEN) for column in position.columns)
    guesses = []
    for order in shuffles(len(cards), count, seed_of(cards)).tolist():
        guess = [*repeat(UNSEEN, in_columns), *map(cards.__getitem__, order)]
        guesses.append(replace(seen, position=filled(position, guess), start=filled(seen.start, guess)))
    return guesses


class _Judge:
    """Judges the moves of one position, all on the same samples. It is one of `guesses` that share the effort."""

    def __init__(self, seen: Seen, effort: int, number: int, guesses: int) -> None:
        variant = seen.variant
        self.seen, self.effort, self.unseen_cards = seen, effort, seen.unseen_cards
        self.method, self.planner = method_for(variant), planner_for(variant)
        self.width = min(self.method.quick_width * effort, self.method.width) if guesses == 1 else _GUESS_WIDTH
        self.worths: dict[int, float] = {}
        self.winnable = 1.0
        """The share of layouts in which the deal can be won, where that matters."""
        self.survival: Survival | None = None
        """With this, a worth takes for granted that the deal can be won."""
        self.samples = draw_samples(seen, 0)
        if not self.unseen_cards:
            return
        if self.method.by_survival:
            samples, tried = winnable_samples(variant, seen.start, _SURVIVAL_SAMPLES * effort)
            self.winnable = max(len(samples), 1) / tried
            self.survival = Survival(seen, samples) if len(samples) else None
            return
        if guesses == 1:
            self.samples = draw_samples(seen, self.method.samples * (effort // _PLAYOUT_EFFORT))
        if seen.promised and hindsight.is_quick(variant):
            share = winnable_share(variant, seen.start, _PROMISE_SAMPLES * effort // guesses, number)
            # The real deal is one more sample, and a winnable one.
            self.winnable = share + (1 - share) / (_PROMISE_SAMPLES * effort + 1)

    def outlooks(self, legal: list[Move]) -> dict[Move, _Outlook]:
        outlooks = {move: self._after(move) for move in legal}
        # A search that starts a move further on can miss the plan that one from here finds.
        if self.unseen_cards:
            self.planner.load(self.seen.position, self.unseen_cards)
            outlook, line = self._best_plan()
            if line and outlook.worth >= outlooks[line[0]].worth:
                outlooks[line[0]] = outlook._replace(moves=len(line) - 1)
        # These moves cannot cost anything, whatever noise the estimates have. A safe card is the first to suggest.
        variant, best = self.seen.variant, max(outlooks.values())
        for move in safe_moves(variant, self.seen.position, legal):
            outlooks[move] = best._replace(moves=-1)
        if variant.has_waste and variant.draw == 1 and DRAW in outlooks and outlooks[DRAW].worth < best.worth:
            outlooks[DRAW] = best._replace(moves=best.moves + 1)
        return outlooks

    def _after(self, move: Move) -> _Outlook:
        variant, position = self.seen.variant, self.seen.position
        if move == DRAW and UNSEEN in position.stock[: variant.draw]:
            self.planner.load(position, self.unseen_cards, deals=True)
            return self._best_plan(move)[0]
        after = play_unchecked(variant, position, move)
        if after.won:
            return _Outlook(1.0, 0, is_exact=True)
        if not self.unseen_cards:
            solution = hindsight.solve_known(variant, after, _ENDGAME_NODES * self.effort)
            if solution.verdict is not Verdict.UNKNOWN:
                return _Outlook(float(solution.verdict is Verdict.WINNABLE), len(solution.line or ()), is_exact=True)
        self.planner.load(after, self.unseen_cards)
        outlook = self._best_plan(move)[0]
        turns_card = any(column[-1:] == (UNSEEN,) for column in after.columns)
        return outlook._replace(moves=0) if turns_card else outlook

    def _best_plan(self, *first: Move) -> tuple[_Outlook, list[Move]]:
        """From the position that the planner holds, which the `first` moves lead to."""
        most = _SURVIVAL_OPTIONS if self.survival else self.method.options if len(self.samples) else 1
        options = self.planner.options(self.width, most)
        if not options:
            return _DEAD_END, []
        if options[0].wins:
            best, worth = options[0], 1.0
        elif self.survival:
            best = self.survival.rank(options, first)[0]
            worth = float(self.survival.of(best, first).mean()) * self._wins_if_winnable(best)
        else:
            best = max(options, key=self._worth)
            worth = self._worth(best)
        line = self.planner.moves(best.steps)
        return _Outlook(worth, len(line), is_exact=best.wins), line

    def _wins_if_winnable(self, option: Option) -> float:
        """How often the expert goes on to win a layout that survives the plan. A rough fit, which is calibrated."""
        seen_share = 1 - len(self.unseen_cards) / (sum(self.seen.variant.hidden) + self.seen.variant.draw)
        return logistic(2.4 + 0.4 * option.end["value"] + 2 * seen_share)

    def _worth(self, option: Option) -> float:
        if not len(self.samples):
            return logistic(option.end["value"])
        if (key := int(option.end["key"])) not in self.worths:
            self.worths[key] = float(playout_results(self.seen.variant, option, self.samples).mean())
        return self.worths[key]
