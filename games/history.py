"""A game's stored history: its actions and its line. `engine.actions` says what each action does."""

from collections.abc import Iterable

from .engine import Move, Position, Variant, parse_move
from .engine.actions import RESTART, UNDO, State, advance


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
