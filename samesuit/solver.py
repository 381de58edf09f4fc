"""The blind solver as a bot: the opponent to beat."""

from typing import Literal

from games.engine import Card, Position, parse_move, play_unchecked

# This loads Numba, which a bot that does without the solver should not wait for.
lazy from games.solver import blind

from .game import Game, rules_of, with_unseen

STRENGTHS = ("beginner", "casual", "strong", "expert")


class BlindSolver:
    """Plays one game, at home or online. It reads only what any bot can read of the game, and never undoes a move."""

    def __init__(self, game: Game, strength: Literal["beginner", "casual", "strong", "expert"] = "expert") -> None:
        if strength not in STRENGTHS:
            raise ValueError(f"There is no strength {strength!r}. Choose among {', '.join(STRENGTHS)}.")
        self.game, self._rules = game, rules_of(game.variant)
        self._player = blind.Player(blind.Strength[strength.upper()])
        self._position: Position | None = None
        self._version = self._moves = -1
        self._choice: tuple[int, str | None] = -1, None

    def next_move(self) -> str | None:
        """The move that it would play now. None if the game is over, or if it finds no way on."""
        if self.game.status != "playing":
            return None
        if self._choice[0] != self.game.version:
            move = self._player.next_action(self._look())
            self._choice = self.game.version, None if move is None else str(move)
        return self._choice[1]

    def play(self) -> bool:
        """Play as far as it can, and say whether it won. It does not resign."""
        while move := self.next_move():
            self.game.play(move)
        return self.game.status == "won"

    def chances(self) -> dict[str, float]:
        """Each legal move's chance of a win with expert play, best first."""
        return {str(row.move): row.chance for row in blind.chances(self._look()).moves}

    def _look(self) -> blind.Seen:
        game = self.game
        if self._position is None or game.version != self._version:
            position = with_unseen(self._rules, game.position)
            self._position = position._replace(stock=self._remembered_stock() or position.stock)
            self._version, self._moves = game.version, game.moves
        return blind.Seen(self._rules, self._position, self._position)

    def _remembered_stock(self) -> tuple[Card, ...]:
        """A waste that is turned over becomes the stock, so its order is known as long as no action is missed."""
        game = self.game
        is_one_move_on = (game.version, game.moves) == (self._version + 1, self._moves + 1)
        if self._position and self._rules.has_waste and is_one_move_on and game.last_move:
            return play_unchecked(self._rules, self._position, parse_move(game.last_move)).stock
        return ()
