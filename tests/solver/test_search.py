import pytest

from games.engine import DRAW, VARIANTS, deal, parse_move, replay
from games.solver import search
from games.solver.answers import Solution, Verdict
from tests.vectors import rows

WINS = {row["variant"]: row for row in rows("wins")}


def won_game(key):
    variant, line = VARIANTS[key], [parse_move(text) for text in WINS[key]["line"]]
    return variant, replay(variant, deal(variant, WINS[key]["seed"]), line).positions, line


@pytest.mark.parametrize("key", WINS)
def test_every_variant_is_solved_from_mid_game(key):
    variant, positions, _ = won_game(key)
    solution = search.solve(variant, positions[-20], budget=10)
    assert solution.verdict is Verdict.WINNABLE
    assert replay(variant, positions[-20], solution.line).won


@pytest.mark.parametrize("key", WINS)
def test_a_won_game_needs_no_moves(key):
    variant, positions, _ = won_game(key)
    solution = search.solve(variant, positions[-1], budget=10)
    assert (solution.verdict, solution.line) == (Verdict.WINNABLE, ())


@pytest.mark.parametrize("key", ["yukon", "spider-4"])
def test_shortest_declines_rules_that_it_cannot_prove(key):
    assert search.shortest(VARIANTS[key], deal(VARIANTS[key], "1"), budget=10) is None


def test_shortest_reports_a_lost_deal():
    russian = VARIANTS["russian"]
    assert search.shortest(russian, deal(russian, "1"), budget=10).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize(("ending", "reason"), [((), "cards are left"), ((DRAW,), "stops after 10 moves")])
def test_a_line_that_does_not_win_is_never_reported(ending, reason):
    variant, positions, line = won_game("russian")
    with pytest.raises(search.UnsoundLineError, match=reason):
        search.replayed(variant, positions[0], Solution(Verdict.WINNABLE, (*line[:10], *ending)))
