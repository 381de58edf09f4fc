"""A Gymnasium environment. It needs the `gym` extra.

env = gymnasium.make("samesuit.gym:Solitaire-v0", variant="klondike-3")
"""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from games.engine import DRAW, Card, Move, Variant
from games.engine.notation import COLUMN
from games.engine.piles import piles_of
from games.engine.transcript import MOST_MOVES

from .game import Game, rules_of
from .local import LocalGame

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("samesuit.gym needs Gymnasium: install Samesuit with its `gym` extra.") from error

type Observation = dict[str, NDArray[np.int16]]

NO_CARD, FACE_DOWN, FIRST_CARD = 0, 1, 2


class SolitaireEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One game an episode, with no undo. A step's reward is the change in the share of cards that are up."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(self, variant: str = "klondike-3", max_steps: int = 500, render_mode: str | None = None) -> None:
        if not 0 < max_steps <= MOST_MOVES:
            raise ValueError(f"max_steps is from 1 to {MOST_MOVES:,}, the most moves that a line holds.")
        self._rules, self._max_steps, self.render_mode = rules_of(variant), max_steps, render_mode
        self.moves = _every_move(self._rules)
        """The move that each action stands for."""
        self.cards = list(self._rules.pack.rank)
        """In an observation 0 is no card, 1 is a face-down card, and 2 onwards are these."""
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._codes = {card: code for code, card in enumerate(self.cards, FIRST_CARD)}
        self.game, self._steps = LocalGame(variant, allows_undo=False), 0
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        spaces: dict[str, gymnasium.Space[Any]] = {}
        for name, part in self.observe(self.game).items():
            most = len(self._rules.pack.cards) if name == "stock" else max(self._codes.values())
            spaces[name] = gymnasium.spaces.Box(0, most, part.shape, np.int16)
        self.observation_space = cast(gymnasium.Space[Observation], gymnasium.spaces.Dict(spaces))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"deal": "7"}` chooses the deal by its seed. Otherwise it is any deal that does not start stuck."""
        super().reset(seed=seed)
        chosen, self._steps = (options or {}).get("deal"), 0
        while True:
            deal = self.np_random.bytes(16).hex() if chosen is None else chosen
            self.game = LocalGame(self._rules.key, deal, allows_undo=False)
            if chosen is not None or self.game.status == "playing":
                return self.observe(self.game), self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing, and counts as a step."""
        if not 0 <= action < len(self.moves):
            raise ValueError(f"An action is from 0 to {len(self.moves) - 1}, not {action}.")
        move, before = self.moves[action], self._share_up()
        if is_legal := move in self.game.legal_moves:
            self.game.play(move)
        self._steps += 1
        is_over = self.game.status != "playing"
        is_cut_short = self._steps >= self._max_steps and not is_over
        info = self._info() | {"illegal": not is_legal}
        return self.observe(self.game), self._share_up() - before, is_over, is_cut_short, info

    def render(self) -> Any:
        return str(self.game) if self.render_mode else None

    def action_masks(self, game: Game | None = None) -> NDArray[np.bool_]:
        """Which actions are legal in the episode's game, or in any other of this variant."""
        mask = np.zeros(len(self.moves), np.bool_)
        mask[[self._actions[move] for move in (game or self.game).legal_moves]] = True
        return mask

    def observe(self, game: Game) -> Observation:
        """What shows in any game of this variant, so that a trained policy can play online. Piles run bottom first."""
        rules, shown = self._rules, game.position
        columns = np.zeros((len(rules.columns), len(rules.pack.cards)), np.int16)
        for row, column in zip(columns, shown["columns"], strict=True):
            codes = [FACE_DOWN] * column["hidden"] + self._coded(column["cards"])
            row[: len(codes)] = codes
        parts = {
            "foundations": self._coded(shown["foundations"]),
            "cells": self._coded(shown["cells"]),
            "stock": [shown["stock"]] if rules.draw else [],
        }
        if rules.has_waste:
            room = len(rules.pack.cards) - sum(rules.columns) - len(shown["waste"])
            parts["waste"] = self._coded(shown["waste"]) + [NO_CARD] * room
        return {"columns": columns} | {name: np.array(part, np.int16) for name, part in parts.items() if part}

    def _coded(self, cards: Sequence[Card | None]) -> list[int]:
        return [self._codes[card] if card else NO_CARD for card in cards]

    def _share_up(self) -> float:
        pack = self._rules.pack
        return sum(pack.rank[top] + 1 for top in self.game.position["foundations"] if top) / len(pack.cards)

    def _info(self) -> dict[str, Any]:
        # `Discrete.sample` takes a mask only as int8.
        return {"action_mask": self.action_masks().astype(np.int8), "status": self.game.status}


def _every_move(rules: Variant) -> list[str]:
    """Every move that can be legal in some position."""
    largest_group = len(rules.pack.ranks if rules.lifts_only_runs else rules.pack.cards)
    moves = [
        Move(source.kind, source.index, target.kind, target.index, size + 1)
        for source, target in piles_of(rules).routes.values()
        for size in range(largest_group if source.kind == target.kind == COLUMN else 1)
    ]
    return list(map(str, moves + [DRAW] * bool(rules.draw)))


gymnasium.register("Solitaire-v0", entry_point="samesuit.gym:SolitaireEnv")
