import random
import time

import pytest

from games.engine import DRAW, VARIANTS, IllegalMoveError, deal, legal_moves, parse_move, play, replay
from games.solver import review as reviewing
from games.solver.answers import Detour, Review, Solution, Verdict
from games.solver.par import shorten
from games.solver.review import review
from games.solver.search import solve
from tests.engine.playing import SMALL, explore, table
from tests.vectors import rows, verdicts

RUSSIAN = VARIANTS["russian"]
START = deal(RUSSIAN, "320")
LONG_WIN = next(tuple(map(parse_move, row["line"])) for row in rows("wins") if row["seed"] == "320")
PAR = next(int(row["shortest"]) for row in verdicts("russian") if row["seed"] == "320")


def random_line(variant, position, chance, length):
    line = []
    while len(line) < length and (moves := legal_moves(variant, position)):
        line.append(chance.choice(moves))
        position = play(variant, position, line[-1])
    return line


@pytest.fixture(scope="module")
def lost():
    """A Russian game thrown away well after its start and well before its end: its line, positions and losing move."""
    chance = random.Random(1)
    for _ in range(500):
        line = random_line(RUSSIAN, START, chance, 30)
        positions = replay(RUSSIAN, START, line).positions
        alive = sum(solve(RUSSIAN, position, budget=5).verdict is Verdict.WINNABLE for position in positions)
        if 4 < alive < len(line) - 4:
            return line, positions, alive - 1
    pytest.fail("No such game was found")


def undecided_at(monkeypatch, positions, below=float("inf")):
    """Make these positions too hard for any budget under `below`."""

    def hindered(variant, position, *, budget):
        hard = position in positions and budget < below
        return Solution(Verdict.UNKNOWN) if hard else solve(variant, position, budget=budget)

    monkeypatch.setattr(reviewing, "solve", hindered)


@pytest.mark.parametrize(
    ("key", "seed"), [("yukon", "3"), ("klondike-3", "175"), ("freecell", "65"), ("scorpion", "18")]
)
def test_the_losing_move_is_the_one_that_exhaustive_search_names(key, seed):
    variant, chance, blamed = SMALL[key], random.Random(key), 0
    start = deal(variant, seed)
    _, winnable = explore(variant, start)
    for _ in range(200):
        line = random_line(variant, start, chance, 25)
        positions = replay(variant, start, line).positions
        if positions[-1] in winnable:
            continue
        found = review(variant, start, line, budget=0.1)
        assert found.verdict is Verdict.UNWINNABLE
        assert found.losing_move_index == sum(position in winnable for position in positions) - 1
        assert replay(variant, positions[found.losing_move_index], found.rescue).won
        if (blamed := blamed + 1) == 5:
            break
    assert blamed


def test_a_game_that_can_still_be_won_has_no_losing_move():
    assert review(RUSSIAN, START, LONG_WIN[:30], budget=5) == Review(Verdict.WINNABLE)
    assert review(RUSSIAN, START, (), budget=5) == Review(Verdict.WINNABLE)


def test_no_move_is_blamed_on_a_deal_that_was_never_winnable():
    start = deal(RUSSIAN, "2")
    line = random_line(RUSSIAN, start, random.Random(1), 10)
    assert line
    found = review(RUSSIAN, start, line, budget=5)
    assert (found, found.losing_move_index) == (Review(Verdict.UNWINNABLE, first_lost=0), None)


@pytest.mark.parametrize("offset", [0, 1], ids=["before", "after"])
def test_no_move_is_blamed_while_a_position_beside_it_is_undecided(monkeypatch, lost, offset):
    line, positions, losing = lost
    undecided_at(monkeypatch, [positions[losing + offset]])
    found = review(RUSSIAN, START, line, budget=5)
    assert (found.verdict, found.losing_move_index) == (Verdict.UNWINNABLE, None)
    assert (found.last_winnable, found.first_lost) == (losing + offset - 1, losing + offset + 1)
    assert replay(RUSSIAN, positions[found.last_winnable], found.rescue).won


def test_an_undecided_game_is_rescued_from_where_it_was_last_winnable(monkeypatch, lost):
    line, positions, losing = lost
    undecided_at(monkeypatch, positions[losing + 1 :])
    found = review(RUSSIAN, START, line, budget=5)
    assert (found.verdict, found.last_winnable, found.first_lost) == (Verdict.UNKNOWN, losing, None)
    assert found.losing_move_index is None
    assert replay(RUSSIAN, positions[losing], found.rescue).won


def test_undecided_positions_elsewhere_hide_neither_the_verdict_nor_the_losing_move(monkeypatch, lost):
    line, positions, losing = lost
    undecided_at(monkeypatch, [positions[0], positions[-1]])
    found = review(RUSSIAN, START, line, budget=5)
    assert (found.verdict, found.losing_move_index) == (Verdict.UNWINNABLE, losing)


def test_hard_positions_are_tried_again_with_more_time(monkeypatch, lost):
    line, positions, losing = lost
    undecided_at(monkeypatch, positions, below=2)
    assert review(RUSSIAN, START, line, budget=5).losing_move_index == losing


@pytest.fixture
def granted(monkeypatch):
    """The position and budget of each search, all of which use their whole time and decide nothing."""
    searches = []

    def spend_it_all(variant, position, *, budget):
        searches.append((position, budget))
        return Solution(Verdict.UNKNOWN, seconds=budget)

    monkeypatch.setattr(reviewing, "solve", spend_it_all)
    monkeypatch.setattr(time, "thread_time", lambda: sum(budget for _, budget in searches))
    return searches


def test_one_budget_pays_for_every_search(lost, granted):
    assert review(RUSSIAN, START, lost[0], budget=10) == Review(Verdict.UNKNOWN)
    assert 8 < sum(budget for _, budget in granted) <= 10


def test_the_verdict_gets_half_of_the_budget_first(lost, granted):
    line, positions, _ = lost
    review(RUSSIAN, START, line, budget=10)
    assert granted[0] == (positions[-1], 5)


def test_a_search_is_not_repeated_with_less_time(granted):
    review(RUSSIAN, START, (), budget=10)
    assert granted == [(START, 5)]


def test_compiling_does_not_use_up_a_small_budget(monkeypatch, lost):
    line, _, losing = lost
    seconds_compiling = []

    def compile_and_solve(variant, position, *, budget):
        seconds_compiling.append(10)
        return solve(variant, position, budget=budget)

    monkeypatch.setattr(reviewing, "solve", compile_and_solve)
    monkeypatch.setattr(time, "thread_time", lambda: sum(seconds_compiling))
    assert review(RUSSIAN, START, line, budget=0.1).losing_move_index == losing


def test_the_detours_of_a_win_add_up_to_its_moves_over_par():
    detours = review(RUSSIAN, START, LONG_WIN, budget=20).detours
    assert sum(detour.extra for detour in detours) == len(LONG_WIN) - PAR > 0
    assert [detour.start for detour in detours] == sorted({detour.end - 1 for detour in detours})


def test_a_wasted_move_is_found_where_it_was_played():
    variant, start = table("russian", "Foundations: KC KD KH 9S / KS / QS / JS TS / : / : / : / :")
    line = [parse_move(text) for text in ("t3-f", "t1-t4", "t3-f", "t2-f", "t4-f")]
    assert review(variant, start, line, budget=5) == Review(Verdict.WINNABLE, detours=(Detour(1, 2, 1),))


def test_a_win_at_par_has_no_detours():
    best = shorten(RUSSIAN, START, LONG_WIN, budget=5).line
    assert review(RUSSIAN, START, best, budget=5) == Review(Verdict.WINNABLE)


def test_an_illegal_line_is_not_reviewed():
    with pytest.raises(IllegalMoveError, match="has no stock"):
        review(RUSSIAN, START, [DRAW], budget=1)
