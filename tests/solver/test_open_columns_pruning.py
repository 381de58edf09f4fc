"""No pruning rule may lose a win or lengthen the shortest."""

import math
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.engine import VARIANTS, Position, deal, legal_moves, play, replay
from games.engine.cards import Pack
from games.engine.variants import Build, Gap, Stock
from games.solver import open_columns, search
from games.solver.answers import Verdict
from games.solver.family import Budget
from games.solver.hash_table import BorrowedHashTable
from games.solver.open_columns.counting import WAITS, WON, play_counting
from games.solver.open_columns.moves import LOST, UNDECIDED
from games.solver.open_columns.scheduler import Scheduler

RUSSIAN, YUKON, SCORPION = VARIANTS["russian"], VARIANTS["yukon"], VARIANTS["scorpion"]


def shrunk(variant, ranks, columns, hidden, groups="CDHS", **changes):
    return replace(variant, pack=Pack(ranks, groups), columns=columns, hidden=hidden, **changes)


TINY = {
    "russian": shrunk(RUSSIAN, "A2345", (2, 6, 7), (0, 1, 1), "CDH"),
    "yukon": shrunk(YUKON, "A234", (7, 9), (2, 3)),
    "scorpion": shrunk(SCORPION, "A234", (4, 3, 3), (1, 0, 0), "CDH", draw=2),
    "any gap": shrunk(YUKON, "A23", (3, 4, 5), (1, 2, 3), gap=Gap.ANY),
    "any suit": shrunk(YUKON, "A234", (6, 6), (2, 3), "CDH", build=Build.ANY),
    "two colours a suit": shrunk(RUSSIAN, "89TJ", (2, 5, 5), (1, 2, 3), "GZV"),
    "stock and foundations": shrunk(YUKON, "A234", (3, 3, 3), (1, 2, 2), "CDH", stock=Stock.COLUMNS, draw=2),
    "two deals onto full columns": shrunk(
        SCORPION, "A23", (2, 2, 2), (1, 0, 0), "CDH", draw=2, draw_needs_full_columns=True
    ),
    "runs among mixed suits": shrunk(SCORPION, "A23", (4, 4), (1, 0), "CDH", build=Build.ANY, draw=1),
}
SMALL = {
    "russian": shrunk(RUSSIAN, "A234567", (1, 5, 6, 8, 8), (0, 1, 2, 3, 3)),
    "yukon": shrunk(YUKON, "A23456", (3, 6, 7, 8), (0, 2, 3, 4)),
    "scorpion": shrunk(SCORPION, "A23456", (5, 4, 4, 4, 4), (2, 1, 0, 0, 0)),
    "any suit": shrunk(YUKON, "A2345", (6, 7, 7), (3, 4, 5), build=Build.ANY),
    "two colours a suit": shrunk(RUSSIAN, "89TJQ", (3, 6, 8, 8), (0, 2, 3, 4), "GZVYB"),
}


def fewest_moves(variant, start):
    """Breadth first over every legal move of the engine. None if no line wins."""
    seen, level, moves = {start}, {start}, 0
    while level:
        if any(position.won for position in level):
            return moves
        level = {play(variant, at, move) for at in level for move in legal_moves(variant, at)} - seen
        seen |= level
        moves += 1
    return None


def wander(variant, position, chance, most_moves):
    for _ in range(chance.randint(0, most_moves)):
        if moves := legal_moves(variant, position):
            position = play(variant, position, chance.choice(moves))
    return position


def positions(variant, count, most_moves, prefix=""):
    chance = Random(prefix)
    return [wander(variant, deal(variant, f"{prefix}{seed}"), chance, most_moves) for seed in range(count)]


def near_wins(variant, seeds):
    """Positions a few careless moves away from a winning line: where a verdict is closest."""
    chance = Random(0)
    for start in (deal(variant, str(seed)) for seed in seeds):
        if line := open_columns.solve(variant, start, Budget(10)).line:
            yield from (wander(variant, at, chance, 12) for at in replay(variant, start, line).positions[8:50:6])


def agreed_verdict(variant, position):
    pruned = search.solve(variant, position, budget=10).verdict
    assert pruned is open_columns.solve(variant, position, Budget(10), prune=False).verdict, position.encode()
    return pruned


def counting_outcome(variant, position):
    """Small packs are decided before `solve` would play the counting game."""
    with BorrowedHashTable() as table:
        scheduler = Scheduler(variant, position, table, Budget(10), prune=True)
        scheduler.search(1)
    return play_counting(scheduler.space.rules, scheduler.space.rows[0], np.zeros(1, WAITS)[0], 10**5, math.inf)[0]


def guided_outcome(variant, position):
    with BorrowedHashTable() as table:
        return Scheduler(variant, position, table, Budget(10), prune=True).search(10**7, np.zeros(1, WAITS)[0])


@pytest.mark.parametrize("variant", TINY.values(), ids=TINY)
def test_verdicts_and_pars_match_a_brute_force_search_of_the_engine(variant):
    found = set()
    for position in positions(variant, 30, 6):
        fewest = fewest_moves(variant, position)
        found.add(verdict := agreed_verdict(variant, position))
        assert verdict is (Verdict.UNWINNABLE if fewest is None else Verdict.WINNABLE), position.encode()
        if fewest is not None and (best := search.shortest(variant, position, budget=10)):
            assert (len(best.line), best.par_proven) == (fewest, True), position.encode()
    assert found == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def test_a_card_in_the_stock_is_not_mistaken_for_one_that_is_home():
    position = Position.decode(",,4H|0 0 0|4 4 2|3H||")
    assert agreed_verdict(TINY["stock and foundations"], position) is Verdict.WINNABLE


@pytest.mark.parametrize("variant", SMALL.values(), ids=SMALL)
def test_pruning_changes_no_verdict_on_small_packs(variant):
    found = {agreed_verdict(variant, position) for position in positions(variant, 300, 8)}
    assert found == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@pytest.mark.parametrize(
    ("variant", "deals"), [(RUSSIAN, 150), (SCORPION, 80), (YUKON, 5)], ids=["russian", "scorpion", "yukon"]
)
def test_pruning_changes_no_verdict_in_mid_game(variant, deals):
    found = {agreed_verdict(variant, position) for position in near_wins(variant, range(deals))}
    assert found == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def verdict_in_slices(variant, position, chance):
    """Each slice ends in a restart, far more often than `solve` would make one."""
    with BorrowedHashTable() as table:
        scheduler = Scheduler(variant, position, table, Budget(10), prune=False)
        while (outcome := scheduler.search(chance.randint(2, 60))) == UNDECIDED and scheduler.budget.left > 0:
            pass
    return {LOST: Verdict.UNWINNABLE, UNDECIDED: Verdict.UNKNOWN}.get(outcome, Verdict.WINNABLE)


def test_restarts_lose_no_win():
    variant, chance = SMALL["yukon"], Random(3)
    for position in positions(variant, 200, 4):
        assert verdict_in_slices(variant, position, chance) is search.solve(variant, position, budget=10).verdict


@pytest.mark.parametrize("name", ["yukon", "any suit", "two colours a suit"])
def test_the_counting_game_is_lost_only_where_the_real_one_is(name):
    variant, met = SMALL[name], Counter()
    for position in positions(variant, 400, 8):
        lost = open_columns.solve(variant, position, Budget(10), prune=False).verdict is Verdict.UNWINNABLE
        counting = counting_outcome(variant, position)
        assert lost or counting == WON, position.encode()
        assert (guided_outcome(variant, position) == LOST) == lost, position.encode()
        met[counting] += 1
    assert min(met[WON], met[LOST]) > 20


def test_no_counting_game_is_lost_along_a_winning_yukon_line():
    checked = 0
    for start in (deal(YUKON, str(seed)) for seed in range(25)):
        if line := open_columns.solve(YUKON, start, Budget(10)).line:
            for position in replay(YUKON, start, line).positions[::5]:
                assert counting_outcome(YUKON, position) == WON, position.encode()
                checked += 1
    assert checked > 300
