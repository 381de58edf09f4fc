"""Each legal move's chance of winning, on the cards seen."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain, repeat
from math import exp, log
from typing import NamedTuple

from games.engine import DRAW, Move, Position, legal_moves, play_unchecked, replay
from games.engine.layout import UNSEEN

from ..answers import Verdict
from . import hindsight
from .estimates import network_chance, playout_results, winnable_samples
from .methods import fitted_for, method_for
from .planner import planner_for
from .records import WON, Node
from .samples import draw_samples, seed_of, shuffles
from .seen import Seen, filled

QUICK, THOROUGH = 1, 16
"""Efforts. The time taken grows about in step, and the noise falls with the square root."""

_STOCK_GUESSES = 12
_PROMISE_SAMPLES = 48
_ENDGAME_NODES = 2000
_MOST_WIDTH = 200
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


_DEAD_END = _Outlook(0.0, 0, is_exact=False)


def chances(seen: Seen, effort: int = QUICK) -> Chances:
    """The same cards seen and the same effort always give the same answer."""
    if effort < 1:
        raise ValueError(f"The effort is a whole number from 1, not {effort}")
    legal = legal_moves(seen.variant, seen.position)
    if seen.position.won or not legal:
        return Chances(float(seen.position.won), ())
    guesses = _with_stock_guessed(seen, _STOCK_GUESSES * effort)
    outlooks: dict[Move, list[_Outlook]] = defaultdict(list)
    winnable = 0.0
    for number, guess in enumerate(guesses):
        judge = _Judge(guess, effort, number, len(guesses))
        winnable += judge.winnable / len(guesses)
        for move, outlook in judge.outlooks(legal).items():
            outlooks[move].append(outlook)
    rows = [MoveChance(move, _chance(seen, outlooks[move], winnable)) for move in legal]

    earlier = set(replay(seen.variant, seen.start, seen.line).positions)

    def order(row: MoveChance) -> tuple[float, bool, float]:
        goes_back = row.move != DRAW and play_unchecked(seen.variant, seen.position, row.move) in earlier
        return -row.chance, goes_back, sum(outlook.moves for outlook in outlooks[row.move])

    rows.sort(key=order)
    return Chances(rows[0].chance, tuple(rows))


def _chance(seen: Seen, outlooks: list[_Outlook], winnable: float) -> float:
    """`winnable` is the share of layouts in which the deal can be won. Every win is among those."""
    worth = sum(outlook.worth for outlook in outlooks) / len(outlooks)
    if not worth or (len(outlooks) == 1 and outlooks[0].is_exact):
        return worth
    fitted = fitted_for(seen.variant)
    # Where samples are sifted, a worth already takes the promise for granted.
    sifted = method_for(seen.variant).sifts and any(UNSEEN in pile for pile in _piles(seen.position))
    worth = min(worth, _SUREST)
    chance = 1 / (1 + exp(-fitted.slope * log(worth / (1 - worth)) - fitted.shift))
    if sifted != seen.promised:
        chance = chance * winnable if sifted else chance / winnable
    return round(min(chance, _SUREST), 3)


def _piles(position: Position) -> tuple[tuple[str, ...], ...]:
    return *position.columns, position.stock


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
    """Judges the moves of one position, all on the same samples. `guesses` of these share the effort."""

    def __init__(self, seen: Seen, effort: int, number: int, guesses: int) -> None:
        self.seen, self.effort, self.unseen_cards = seen, effort, seen.unseen_cards
        self.method = method = method_for(seen.variant)
        self.planner = planner_for(seen.variant)
        self.width = min(method.quick_width * effort, _MOST_WIDTH) if guesses == 1 else method.quick_width // 2
        playouts = method.quick_playouts * effort if method.quick_playouts else method.playouts * (effort // 4) // 2
        playouts *= guesses == 1 and bool(self.unseen_cards)
        self.winnable = 1.0
        if method.sifts and playouts:
            self.samples, tried = winnable_samples(seen.variant, seen.start, playouts)
            self.winnable = len(self.samples) / tried
        else:
            self.samples = draw_samples(seen, playouts)
            if seen.promised and self.unseen_cards:
                wanted = _PROMISE_SAMPLES * effort // guesses
                found, tried = winnable_samples(seen.variant, seen.start, wanted, number, 1)
                # The real deal is one more sample, and a winnable one.
                self.winnable = (len(found) + 1 / guesses) / (tried + 1 / guesses)
        self.worths: dict[int, float] = {}

    def outlooks(self, legal: list[Move]) -> dict[Move, _Outlook]:
        outlooks = {move: self._after(move) for move in legal}
        # A search that starts a move further on can miss the plan that one from here finds.
        if self.unseen_cards:
            self.planner.load(self.seen.position, self.unseen_cards)
            outlook, line = self._best_plan()
            if line and outlook.worth >= outlooks[line[0]].worth:
                outlooks[line[0]] = outlook._replace(moves=len(line) - 1)
        return outlooks

    def _after(self, move: Move) -> _Outlook:
        variant, position = self.seen.variant, self.seen.position
        if move == DRAW and UNSEEN in position.stock[: variant.draw]:
            self.planner.load(position, self.unseen_cards, deals=True)
            return self._best_plan()[0]
        after = play_unchecked(variant, position, move)
        if after.won:
            return _Outlook(1.0, 0, is_exact=True)
        if not self.unseen_cards:
            solution = hindsight.solve_known(variant, after, _ENDGAME_NODES * self.effort)
            if solution.verdict is not Verdict.UNKNOWN:
                return _Outlook(float(solution.verdict is Verdict.WINNABLE), len(solution.line or ()), is_exact=True)
        self.planner.load(after, self.unseen_cards)
        outlook = self._best_plan()[0]
        return outlook._replace(moves=0) if UNSEEN in chain(*(column[-1:] for column in after.columns)) else outlook

    def _best_plan(self) -> tuple[_Outlook, list[Move]]:
        options = self.planner.options(self.width, self.method.options if len(self.samples) else 1)
        if not options:
            return _DEAD_END, []
        end, steps = max(options, key=lambda option: self._worth(option[0]))
        line = self.planner.moves(steps)
        return _Outlook(self._worth(end), len(line), is_exact=bool(end["kind"] == WON)), line

    def _worth(self, end: Node) -> float:
        if not len(self.samples):
            return network_chance(end)
        if (key := int(end["key"])) not in self.worths:
            self.worths[key] = float(playout_results(self.planner, self.method, end, self.samples).mean())
        return self.worths[key]
