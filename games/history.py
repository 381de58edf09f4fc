"""How actions change a game. No database here: earlier states come from a function that the caller gives."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from .engine import IllegalMoveError, Move, Position, Unseen, Variant, parse_move, play, still_unseen

UNDO, RESTART = "undo", "restart"
MOST_ACTIONS = 20_000


class State(NamedTuple):
    version: int
    position: Position
    unseen: Unseen
    moves: int = 0
    last_move: str = ""
    before: int = 0
    """The version whose state has the line without its last move, which makes an undo one look-up."""
    dead_end: bool = False
    """A search has found that no moves lead to progress from here, or from earlier in the line."""

    @classmethod
    def dealt(cls, position: Position) -> Self:
        return cls(0, position, still_unseen(position))

    def encode(self) -> str:
        unseen = " ".join(map(str, self.unseen))
        text = f"{self.moves};{self.last_move};{self.before};{unseen};{self.position.encode()}"
        return f"{text};dead" if self.dead_end else text

    @classmethod
    def decode(cls, version: int, text: str) -> Self:
        moves, last_move, before, unseen, position, *dead = text.split(";")
        counts = tuple(map(int, unseen.split()))
        return cls(version, Position.decode(position), counts, int(moves), last_move, int(before), bool(dead))


def canonical(action: str) -> str:
    """The action as it is stored. Raises `MalformedError`."""
    return action if action in (UNDO, RESTART) else str(parse_move(action))


def advance(variant: Variant, state: State, action: str, state_at: Callable[[int], State]) -> State:
    """The state after one more action. Going back forgets no card that was seen."""
    if action == UNDO and not state.moves:
        raise IllegalMoveError("There is no move to undo")
    if action in (UNDO, RESTART):
        earlier = state_at(state.before if action == UNDO else 0)
        return earlier._replace(version=state.version + 1, unseen=state.unseen)
    position = play(variant, state.position, parse_move(action))
    unseen = still_unseen(position, state.unseen)
    return State(state.version + 1, position, unseen, state.moves + 1, action, state.version, state.dead_end)


def rebuild(variant: Variant, start: Position, actions: Iterable[str]) -> State:
    """The state after these actions, from the record alone."""
    states = [State.dealt(start)]
    for action in actions:
        states.append(advance(variant, states[-1], action, states.__getitem__))
    return states[-1]


def line_of(actions: Iterable[str]) -> list[str]:
    """The moves that still stand after these actions."""
    line: list[str] = []
    for action in actions:
        if action == UNDO:
            line.pop()
        elif action == RESTART:
            line.clear()
        else:
            line.append(action)
    return line


def read_line(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, text.split()))


def write_line(line: Iterable[Move | str]) -> str:
    return " ".join(map(str, line))
