"""A line of moves as people and programs write it down."""

import json
import re

from .errors import MalformedError

MOST_MOVES = 2000
MOST_TRANSCRIPT_BYTES = 64 * 1024

_COMMENT = re.compile(r"#[^\r\n]*")
# Brackets and quotes separate too, which reads a JSON array, and one in Python's or JavaScript's looser spelling.
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")
# Word processors and phones swap a typed hyphen for one of these.
_HYPHENS = str.maketrans("‐‑–—−", "-----")


def split_moves(text: str) -> list[str]:
    """Each move's text, ready for `parse_move`.

    Moves are separated by spaces, commas or lines, or stand in a JSON array, or in the `line` of a JSON object.
    """
    words = _line_of_object(text) if text.lstrip().startswith("{") else _WORD.findall(_COMMENT.sub("", text))
    if len(words) > MOST_MOVES:
        raise MalformedError(f"A line has at most {MOST_MOVES:,} moves, and this one has {len(words):,}")
    return [word.strip().lower().translate(_HYPHENS) for word in words]


def _line_of_object(text: str) -> list[str]:
    try:
        line = json.loads(text).get("line")
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"This starts like one JSON object but is not: {error}") from None
    if not isinstance(line, list) or not all(isinstance(move, str) for move in line):
        raise MalformedError('A JSON object needs a "line" that is an array of moves, such as ["t3-t5:4", "t7-f"]')
    return line
