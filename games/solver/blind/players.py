"""Simulated players of four strengths, none of whom sees a hidden card."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from random import Random

from games.engine import DRAW, Card, Move, Position, Variant, legal_moves, play_unchecked, safe_moves
from games.engine import deal as deal_of
from games.engine.layout import UNSEEN

from . import hindsight, planning
from .estimates import best_by_playouts
from .methods import fitted_for, method_for
from .planner import planner_for
from .planning import Style
from .samples import draw_samples, seed_of
from .seen import RESTART, UNDO, Action, Dealer, Seen, filled, opening
from .survival import best_by_survival

MOST_ACTIONS = 1500
"""A player gives up after this many, which keeps every game within the length of a line that can be claimed."""

_ENDGAME_NODES = 200_000
_LAST_RESORT_NODES = 5000
_EXPERT_WHIM = 0.03
"""With a seed, the expert picks at random among plans this close in log-odds."""
_MOST_IN_VAIN = 40
"""Of a plan that leads nowhere, a player makes this many steps before seeing that."""

_SLIP_CHANCE, _RESTART_CHANCE, _MOST_RETRIES, _MOST_UNDOS = 0.02, 0.15, 4, 20


class Strength(IntEnum):
    BEGINNER = 1
    CASUAL = 2
    STRONG = 3
    EXPERT = 4


def sloppy_style(sloppiness: float) -> Style:
    """A player who looks one move ahead. At 0 it always takes the network's advice."""
    return 1, 5.0 * sloppiness, 0.4 * sloppiness**2


def style_of(variant: Variant, strength: Strength) -> Style:
    """For a strength below the expert's."""
    return sloppy_style(fitted_for(variant).sloppiness[strength - 1])


class Player:
    """Plays one game, an action at a time. The same seed and the same cards seen give the same actions.

    With `habits` it plays as people do: it now and then makes a move and takes it back, and at a dead end it undoes
    some moves or restarts and tries another way, remembering the cards that it saw.
    """

    def __init__(self, strength: Strength = Strength.EXPERT, seed: int = 0, *, habits: bool = False) -> None:
        self.strength, self.seed, self.habits = strength, seed, habits
        self._chance = Random(seed)
        self._plan: list[Move] = []
        self._expected: Position | None = None
        self._is_doomed = False
        """The plan ends in a dead end, where the player will give up or go back."""
        self._undos = self._retries = self._actions = 0

    def next_action(self, seen: Seen) -> Action | None:
        """None when the game is won or the player gives up. Without habits, an action is always a move."""
        self._actions += 1
        if seen.position.won or self._actions > MOST_ACTIONS:
            return None
        if self._undos and seen.line:
            self._undos -= 1
            return UNDO
        if seen.position != self._expected or not (self._plan or self._is_doomed):
            self._plan, self._expected = self._new_plan(seen)[::-1], seen.position
        if not self._plan:
            return self._retry(seen) if self.habits else None
        if self.habits and self._chance.random() < _SLIP_CHANCE:
            self._undos = 1
            return self._chance.choice(legal_moves(seen.variant, seen.position))
        # A card that this move shows is `??` here, so the next position will differ and a new plan will be made.
        self._expected = play_unchecked(seen.variant, seen.position, self._plan[-1])
        return self._plan.pop()

    def _retry(self, seen: Seen) -> Action | None:
        self._retries += 1
        if self._retries > _MOST_RETRIES:
            return None
        self._expected = None
        if not seen.line:
            return self.next_action(seen)
        if self._chance.random() < _RESTART_CHANCE:
            return RESTART
        self._undos = self._chance.randrange(min(len(seen.line), _MOST_UNDOS * self._retries))
        return UNDO

    def _new_plan(self, seen: Seen) -> list[Move]:
        variant, position, self._is_doomed = seen.variant, seen.position, False
        if variant.has_waste and UNSEEN in position.stock + position.waste:
            return safe_moves(variant, position, legal_moves(variant, position))[:1] or [DRAW]
        planner, unseen_cards = planner_for(variant), seen.unseen_cards
        seed = seed_of(self.seed, self._retries, len(unseen_cards))
        planner.load(position, unseen_cards)
        if self.strength is Strength.EXPERT:
            return _expert_plan(seen, unseen_cards, seed, _EXPERT_WHIM * bool(self.seed or self._retries))
        self._is_doomed = not planner.plan(style_of(variant, self.strength), seed)
        return planner.moves(planner.planned_steps()[: _MOST_IN_VAIN if self._is_doomed else None])


def _expert_plan(seen: Seen, unseen_cards: list[Card], seed: int, whim: float) -> list[Move]:
    """For the position that the variant's planner holds."""
    variant, planner, method = seen.variant, planner_for(seen.variant), method_for(seen.variant)
    options = planner.options(method.width, method.options, whim, seed, lean=True)
    if len(options) > 1 and unseen_cards and not options[0].wins:
        options = [(best_by_survival if method.by_survival else best_by_playouts)(seen, options, seed)]
    if options:
        return planner.moves(options[0].steps)
    if not unseen_cards:
        return list(hindsight.solve_known(variant, seen.position, _ENDGAME_NODES).line or ())
    # The way to the next card may be too long for the planner. A win for any guess at the unseen cards starts with one.
    guess = filled(seen.position, unseen_cards)
    return list(hindsight.solve_known(variant, guess, _LAST_RESORT_NODES).line or ())


@dataclass(frozen=True)
class Played:
    won: bool
    line: tuple[Move, ...]
    """The moves that stand at the end."""
    actions: tuple[Action, ...]
    """All that the player did. Without habits it is the line."""


def play_blind(
    variant: Variant, deal: Position, strength: Strength = Strength.EXPERT, seed: int = 0, *, habits: bool = False
) -> Played:
    """A whole game. The dealer keeps the cards, and the player gets only what has shown."""
    dealer, player, actions = Dealer(variant, deal), Player(strength, seed, habits=habits), []
    while (action := player.next_action(dealer.seen)) is not None:
        dealer.act(action)
        actions.append(action)
    return Played(dealer.position.won, tuple(dealer.line), tuple(actions))


@cache
def warm_up(variant: Variant) -> None:
    """Compile or load every kernel that a game of this variant can need, so that none is timed with it."""
    cards = deal_of(variant, "warm-up")
    seen, planner = opening(variant, cards), planner_for(variant)
    root = planner.load(seen.position, seen.unseen_cards)
    planner.play_out(root, draw_samples(seen, 1), sloppy_style(0), 0, 1)
    for option in planner.options(1, 1):
        planner.moves(option.steps)
    planner.plan(sloppy_style(0), 0)
    planning.evaluate(planner.work, root)
    planning.walk_to(planner.work, planner.nodes, 0)
    hindsight.solve_known(variant, cards, _LAST_RESORT_NODES)
    play_blind(variant, cards)
