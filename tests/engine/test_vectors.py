import pytest

from games.engine import VARIANTS, deal, legal_moves, parse_move, play, replay
from tests.vectors import label, rows


def count_lines(variant, position, depth, counts, level=0):
    moves = legal_moves(variant, position)
    counts[level] += len(moves)
    if level + 1 < depth:
        for move in moves:
            count_lines(variant, play(variant, position, move), depth, counts, level + 1)
    return counts


@pytest.mark.parametrize("row", rows("deals"), ids=label)
def test_deal_and_move_tree_match(row):
    variant = VARIANTS[row["variant"]]
    position = deal(variant, row["seed"])
    assert [" ".join(column) for column in position.columns] == row["columns"]
    assert list(position.hidden) == row["hidden"]
    assert " ".join(position.stock) == row["stock"]
    depth = len(row["perft"])
    assert count_lines(variant, position, depth, [0] * depth) == row["perft"]


@pytest.mark.parametrize("row", rows("walks"), ids=label)
def test_legal_moves_match_along_a_walk(row):
    variant = VARIANTS[row["variant"]]
    position = deal(variant, row["seed"])
    for step in row["steps"]:
        assert sorted(map(str, legal_moves(variant, position))) == sorted(step["legal"].split())
        position = play(variant, position, parse_move(step["play"]))
    assert [" ".join(column) for column in position.columns] == row["columns"]
    assert list(position.hidden) == row["hidden"]


@pytest.mark.parametrize("row", rows("wins"), ids=label)
def test_winning_line_wins(row):
    variant = VARIANTS[row["variant"]]
    assert replay(variant, deal(variant, row["seed"]), map(parse_move, row["line"])).won
