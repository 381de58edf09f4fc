import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import MalformedError
from games.engine.transcript import MOST_MOVES, split_moves
from tests.engine.playing import quick

LINE = ["t3-t5:4", "draw", "t10-f"]


@pytest.mark.parametrize(
    "text",
    [
        "t3-t5:4 draw t10-f",
        "t3-t5:4, draw,t10-f,",
        "\r\nT3-T5:4\r\n\r\nDraw\r\nT10-F\r\n",
        "# opening\nt3–t5:4\tdraw # the last one\n't10-f'",
        json.dumps(LINE, indent=2).upper(),
        "# from Python\n['t3-t5:4', 'draw', 't10-f',]",
        json.dumps({"seed": "7", "line": LINE}),
        "1. t3-t5:4 2. draw\n3) t10-f",
        "number,move\n1,t3-t5:4\n2,draw\n3,t10-f",
        "Klondike, draw one, seed 7\n\n1 t3-t5:4  5H on 6S   3 t10-f  AS up\n2 draw  turn 9C\n\nWinnable in 3 moves.",
    ],
)
def test_the_way_moves_are_written_makes_no_difference(text):
    assert split_moves(text) == LINE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param('{"line": ["t1-f",\n"t2-f"', "JSON.*line 2", id="cut short"),
        pytest.param('{"line":' + "[" * 50_000, "JSON", id="nested"),
        pytest.param('{"line": ["t1-f", 2]}', "array of moves", id="number"),
        pytest.param('{"line": null}', "array of moves", id="no line"),
        pytest.param("1. t1-f t2-f 2. t3-f", "Line 1: t2-f has no number", id="two under one number"),
        pytest.param("1. t1-f\ndraw\n2. t3-f", "Line 2: draw has no number", id="a bare draw"),
        pytest.param("1. t1-f 2. t2f 3. t3-f", "move 2 is missing or is no move", id="garbled"),
        pytest.param("1. t1-f 1. t2-f", "1 is out of turn", id="a number twice"),
        pytest.param("draw " * (MOST_MOVES + 1), "at most 2,000 moves, and this one has 2,001", id="too long"),
    ],
)
def test_what_is_no_line_is_refused_with_the_cause(text, message):
    with pytest.raises(MalformedError, match=message):
        split_moves(text)


def test_the_longest_line_is_read():
    assert len(split_moves("draw " * MOST_MOVES)) == MOST_MOVES


@quick
@given(st.text() | st.text('[]{}",:line1 '))
def test_any_text_is_refused_or_splits_into_words(text):
    with contextlib.suppress(MalformedError):
        assert all(word == word.strip() for word in split_moves(text))
