"""A line of moves as people and programs write it down."""

import json
import re
from itertools import pairwise

from .errors import MalformedError
from .notation import parse_move

MOST_MOVES = 2000
MOST_TRANSCRIPT_BYTES = 64 * 1024

_NUMBER = re.compile(r"([0-9]{1,4})[.):]?")
# Brackets and quotes separate too, which reads a JSON array, and one in Python's or JavaScript's looser spelling.
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")
# Word processors and phones swap a typed hyphen for one of these.
_HYPHENS = str.maketrans("‐‑–—−", "-----")


def split_moves(text: str) -> list[str]:
    """Each move's text, ready for `parse_move`.

    Moves are separated by spaces, commas or lines, or stand in a JSON array, or in the `line` of a JSON object.
    Numbered moves, as `solve` prints them, are taken by their numbers, and the words around them are passed over.
    """
    if text.lstrip().startswith("{"):
        words = list(map(_spelled, _line_of_object(text)))
    else:
        rows = [_WORD.findall(_spelled(row.partition("#")[0])) for row in text.splitlines()]
        words = _by_number(rows) or [word for row in rows for word in row]
    if len(words) > MOST_MOVES:
        raise MalformedError(f"A line has at most {MOST_MOVES:,} moves, and this one has {len(words):,}")
    return words


def _spelled(text: str) -> str:
    return text.strip().lower().translate(_HYPHENS)


def _is_move(word: str) -> bool:
    try:
        parse_move(word)
    except MalformedError:
        return False
    return True


def _by_number(rows: list[list[str]]) -> list[str]:
    """The moves in the order of their numbers, or none if no move is numbered. Numbering only some is an error."""
    numbered: list[tuple[int, str]] = []
    bare: list[str] = []
    for line, row in enumerate(rows, 1):
        moves = [(_NUMBER.fullmatch(before), word) for before, word in pairwise(["", *row]) if _is_move(word)]
        numbered += [(int(number[1]), word) for number, word in moves if number]
        # The `draw` in a title such as "Klondike, draw one" is no move.
        if any(number or word != "draw" for number, word in moves) or row[:1] == ["draw"]:
            bare += [f"Line {line}: {word}" for number, word in moves if not number]
    if numbered and bare:
        raise MalformedError(f"{bare[0]} has no number, and other moves have. Number all of them or none")
    numbered.sort()
    for expected, (number, _) in enumerate(numbered, 1):
        if number != expected:
            fault = f"move {expected} is missing or is no move" if number > expected else f"{number} is out of turn"
            raise MalformedError(f"The moves are numbered, from 1, but {fault}")
    return [word for _, word in numbered]


def _line_of_object(text: str) -> list[str]:
    try:
        line = json.loads(text).get("line")
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"This starts like one JSON object but is not: {error}") from None
    if not isinstance(line, list) or not all(isinstance(move, str) for move in line):
        raise MalformedError('A JSON object needs a "line" that is an array of moves, such as ["t3-t5:4", "t7-f"]')
    return line
