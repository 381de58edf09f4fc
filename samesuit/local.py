"""A game with no server."""

import secrets
from typing import Any

from games.engine import (
    THOROUGH_STUCK_SEARCH,
    MalformedError,
    Move,
    VisiblePosition,
    deal,
    finish,
    is_stuck,
    parse_move,
    safe_moves,
    visible,
)
from games.engine.actions import (
    FIRST_LIMIT,
    RESIGNED,
    State,
    Status,
    advance_all,
    advance_unchecked,
    read_actions,
    status_of,
)
from games.engine.errors import RefusedError
from games.engine.move_lists import MoveLists

from .game import Game, require_text, rules_of


class LocalGame(Game):
    """Plays as a practice game on a server does. With no seed it is any deal, which may not be winnable.

    `allows_undo=False` gives the ladder's terms.
    """

    def __init__(self, variant: str, seed: str | int | None = None, *, allows_undo: bool = True) -> None:
        self._rules, self._allows_undo = rules_of(variant), allows_undo
        self._seed = secrets.token_hex(16) if seed is None else str(seed)
        try:
            self._state = State.dealt(deal(self._rules, self._seed))
        except MalformedError as error:
            raise RefusedError("malformed", f"{error}.") from None
        self._states = [self._state]
        """By version."""
        self._move_lists = MoveLists(self._rules)
        self._listed: list[str] | None = None
        """The legal moves, if they have been asked for since the last action."""
        self._resigned = False
        self._searched = -1
        """The latest version that was searched for a dead end."""
        self._is_stuck = False

    def __repr__(self) -> str:
        return f"<LocalGame {self.variant}, seed {self.seed}, {self.moves} moves>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, or a game that is sent to another process, has a history of its own and shares the rules."""
        own = {name: value for name, value in vars(self).items() if name not in ("_rules", "_move_lists")}
        return type(self), (self.variant, self.seed), own | {"_states": [*self._states]}

    @property
    def variant(self) -> str:
        return self._rules.key

    @property
    def seed(self) -> str:
        return self._seed

    @property
    def allows_undo(self) -> bool:
        return self._allows_undo

    @property
    def status(self) -> Status:
        return status_of(self._state, resigned=self._resigned, is_stuck=self._search_for_a_dead_end)

    @property
    def position(self) -> VisiblePosition:
        return visible(self._rules, self._state.position)

    @property
    def legal_moves(self) -> list[str]:
        if self._listed is None:
            self._listed = self._move_lists.at(self._state.position)
        return [*self._listed]

    @property
    def safe_moves(self) -> list[str]:
        return list(map(str, safe_moves(self._rules, self._state.position, self._legal())))

    @property
    def finish(self) -> list[str] | None:
        rest = finish(self._rules, self._state.position, self._state.unseen, self._legal())
        return None if rest is None else list(map(str, rest))

    @property
    def version(self) -> int:
        return self._state.version

    @property
    def moves(self) -> int:
        return self._state.moves

    @property
    def last_move(self) -> str | None:
        return self._state.last_move or None

    def line(self) -> list[str]:
        line, state = [], self._state
        while state.moves:
            line.append(state.last_move)
            state = self._states[state.before]
        return line[::-1]

    def play(self, *actions: str) -> None:
        state, listed, self._listed = self._state, self._listed, None
        # The usual call is one move that was just listed, and checking it again would take as long as playing it.
        if listed and len(actions) == 1 and actions[0] in listed and state.version < FIRST_LIMIT and not self._resigned:
            self._state = state = advance_unchecked(self._rules, state, actions[0])
            self._states.append(state)
            return
        try:
            batch = read_actions(actions)
        except TypeError:
            require_text(actions)
            raise
        if self._resigned and batch:
            raise RefusedError("game_over", RESIGNED)
        states = self._states
        states += advance_all(self._rules, state, batch, states.__getitem__, allows_undo=self._allows_undo)
        self._state = states[-1]

    def resign(self) -> None:
        self._resigned = not any(state.position.won for state in self._states)

    def _legal(self) -> list[Move]:
        return [*map(parse_move, self.legal_moves)]

    def _search_for_a_dead_end(self) -> bool:
        """The quick search that a server makes with a move, and then the long one that it leaves to a worker."""
        state = self._state
        if self._searched != state.version:
            question = self._rules, state.position, state.unseen, self._legal()
            answer = is_stuck(*question)
            if answer is None and (answer := is_stuck(*question, THOROUGH_STUCK_SEARCH)):
                self._state = self._states[-1] = state._replace(dead_end=True)
            self._searched, self._is_stuck = state.version, bool(answer)
        return self._is_stuck
