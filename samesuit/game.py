"""What a game at home and a game on a server have in common."""

from collections.abc import Iterable
from typing import Protocol

from games.engine import VARIANTS, Position, Variant, VisiblePosition
from games.engine.actions import Status
from games.engine.errors import RefusedError
from games.engine.layout import UNSEEN, format_layout


class Game(Protocol):
    """A bot that uses only this plays a `LocalGame` and an `OnlineGame` alike."""

    @property
    def variant(self) -> str:
        """A key of `VARIANTS`."""

    @property
    def seed(self) -> str | None:
        """None while the deal is secret."""

    @property
    def allows_undo(self) -> bool:
        """Whether `undo` and `restart` are taken."""

    @property
    def status(self) -> Status:
        """A game that is `won` or `stuck` still takes actions, and one that is `resigned` does not."""

    @property
    def position(self) -> VisiblePosition:
        """The cards that show."""

    @property
    def legal_moves(self) -> list[str]:
        """Every legal move, pointless ones too."""

    @property
    def safe_moves(self) -> list[str]:
        """The moves to a foundation that cannot cost the win."""

    @property
    def finish(self) -> list[str] | None:
        """The moves that end the game, once only clearing up is left."""

    @property
    def version(self) -> int:
        """How many actions the game has taken."""

    @property
    def moves(self) -> int:
        """The length of the line."""

    @property
    def last_move(self) -> str | None:
        """The move that ends the line."""

    def line(self) -> list[str]:
        """The moves from the deal, without those that were undone."""

    def play(self, *actions: str) -> None:
        """Take moves, `undo` and `restart`, all or none. A refusal raises `RefusedError`."""

    def resign(self) -> None:
        """End the game for good. One that has been won stays as it is."""

    def __str__(self) -> str:
        """The cards that show, as a layout that `samesuit chances` reads."""
        rules = rules_of(self.variant)
        return format_layout(rules, with_unseen(rules, self.position))


def with_unseen(rules: Variant, shown: VisiblePosition) -> Position:
    """A position as the engine holds it, with `??` for each card that does not show."""
    return Position(
        columns=tuple((UNSEEN,) * column["hidden"] + tuple(column["cards"]) for column in shown["columns"]),
        hidden=tuple(column["hidden"] for column in shown["columns"]),
        foundations=tuple(rules.pack.rank[top] + 1 if top else 0 for top in shown["foundations"]),
        stock=(UNSEEN,) * shown["stock"],
        waste=tuple(shown["waste"]),
        cells=tuple(shown["cells"]),
    )


def rules_of(variant: str) -> Variant:
    if variant not in VARIANTS:
        raise RefusedError("malformed", f"There is no variant {variant!r:.30}. Choose among {', '.join(VARIANTS)}.")
    return VARIANTS[variant]


def require_text(actions: Iterable[object]) -> None:
    for action in actions:
        if not isinstance(action, str):
            message = f'An action is text such as "t7-f", not {action!r}. For a list of them, write play(*actions).'
            raise TypeError(message) from None
