from dataclasses import replace

import pytest

from games.engine import VARIANTS, IllegalMoveError, Position, deal, legal_moves, parse_move, play

FREECELL = VARIANTS["freecell"]
RUN = ("QS", "JH", "TS", "9H", "8S", "7H", "6S", "5H", "4S", "3H", "2S")


@pytest.mark.parametrize(
    ("number", "first_row"),
    [("1", "JD 2D 9H JC 5D 7H 7C 5H"), ("617", "7D AD 5C 3S 5S 8C 2D AH"), ("11982", "AH AS 4H AC 2D 6S TS JS")],
)
def test_numbered_deals_are_microsofts(number, first_row):
    assert " ".join(column[0] for column in deal(FREECELL, number).columns) == first_row


@pytest.mark.parametrize(
    ("seed", "numbered"),
    [("1", True), ("2147483647", True), ("2147483648", False), ("0", False), ("01", False), ("-1", False)],
)
def test_only_plain_numbers_in_range_are_numbered_deals(seed, numbered):
    assert (deal(FREECELL, seed) != deal(replace(FREECELL, numbered_deals=False), seed)) == numbered


def room(free_cells, gaps, second_column):
    """A long run in column 1, with as much room to move it as asked for. `gaps` does not count column 2."""
    others = [()] * gaps + [("AC",), ("AD",), ("2C",), ("2D",), ("KC",), ("KD",)][gaps:]
    cells = (None,) * free_cells + ("3C", "3D", "4C", "4D")[free_cells:]
    return Position((RUN, second_column, *others), (0,) * 8, (0,) * 4, (), (), cells)


ROOM = [(0, 0, 1), (1, 0, 2), (4, 0, 5), (0, 1, 2), (0, 2, 4), (0, 3, 8), (2, 1, 6), (4, 1, 10)]


@pytest.mark.parametrize(("free_cells", "gaps", "most"), ROOM)
def test_a_run_moves_onto_a_card_up_to_the_supermove_limit(free_cells, gaps, most):
    def move(size):
        card = RUN[-size]
        base = FREECELL.pack.ranks[FREECELL.pack.rank[card] + 1] + ("D" if card[1] == "S" else "C")
        return play(FREECELL, room(free_cells, gaps, (base,)), parse_move(f"t1-t2:{size}"))

    assert move(most).columns[1][1:] == RUN[-most:]
    with pytest.raises(IllegalMoveError, match=f"let only {most} card"):
        move(most + 1)


@pytest.mark.parametrize(("free_cells", "gaps", "most"), ROOM)
def test_an_empty_target_does_not_count_toward_the_limit(free_cells, gaps, most):
    position = room(free_cells, gaps, ())
    sizes = [move.size for move in legal_moves(FREECELL, position) if str(move).startswith("t1-t2")]
    assert sorted(sizes) == list(range(1, most + 1))
    with pytest.raises(IllegalMoveError, match=f"let only {most} card"):
        play(FREECELL, position, parse_move(f"t1-t2:{most + 1}"))


def test_a_card_may_move_from_cell_to_cell():
    assert play(FREECELL, room(1, 0, ()), parse_move("c2-c1")).cells == ("3D", None, "4C", "4D")
