"""No pruning rule and no easier game may lose a win."""

from collections import Counter
from dataclasses import replace
from heapq import heappop, heappush
from random import Random

import pytest

from games.engine import VARIANTS, legal_moves, play, replay
from games.engine.cards import Pack
from games.engine.variants import Build
from games.solver import waste
from games.solver.answers import Verdict
from games.solver.family import Budget
from games.solver.hash_table import BorrowedHashTable
from games.solver.waste.depth_first import LOST
from games.solver.waste.scheduler import Scheduler, workspace
from tests.engine.playing import walk


def shrunk(key, ranks, groups, columns, **changes):
    hidden = tuple(size - 1 for size in columns)
    return replace(VARIANTS[key], pack=Pack(ranks, groups), columns=columns, hidden=hidden, **changes)


TINY = {
    "purple": shrunk("purple", "89TJ", "GZB", (4, 5)),
    "purple-hard": shrunk("purple-hard", "89TJ", "GZB", (2, 3, 4)),
    "klondike-1": shrunk("klondike-1", "A234", "CDHS", (3, 4, 4)),
    "klondike-3": shrunk("klondike-3", "A234", "CDHS", (3, 4)),
    "any suit": shrunk("klondike-3", "A234", "CDH", (4, 5), build=Build.ANY, draw=2),
}
SMALL = {
    "purple": shrunk("purple", "89TJQ", "GZVYB", (3, 4, 5, 6)),
    "purple-hard": shrunk("purple-hard", "89TJQ", "GZVYB", (2, 3, 4, 5)),
    "klondike-1": shrunk("klondike-1", "A23456", "CDHS", (3, 4, 5, 6)),
    "klondike-3": shrunk("klondike-3", "A23456", "CDHS", (3, 4, 5)),
    "klondike-3 with nothing back": shrunk("klondike-3", "A23456", "CDHS", (3, 4, 5), take_back=False),
    "purple by twos with cards back": shrunk("purple", "89TJQ", "GZVYB", (4, 5, 6), draw=2, take_back=True),
    "purple by threes": shrunk("purple", "89TJQ", "GZVYB", (2, 3, 4, 5), draw=3),
    "three blacks to two reds": shrunk("klondike-3", "89TJQ", "GZVYB", (4, 5, 6)),
    "any suit": shrunk("klondike-1", "A23456", "CDH", (4, 5, 6), build=Build.ANY),
}


def wins_by_force(variant, start, most=600):
    """Tries every legal move of the engine, fullest foundations first. None past `most` positions."""
    met, untried = {start}, [(0, start)]
    while untried and len(met) < most:
        _, position = heappop(untried)
        if position.won:
            return True
        for after in {play(variant, position, move) for move in legal_moves(variant, position)} - met:
            met.add(after)
            heappush(untried, (sum(after.hidden) - sum(after.foundations), after))
    return None if untried else False


def is_winnable(variant, position, *, prune=True):
    assert waste.fits(variant, position)
    solution = waste.solve(variant, position, Budget(30), prune=prune)
    assert solution.verdict != Verdict.UNKNOWN, position.encode()
    assert solution.line is None or replay(variant, position, solution.line).won, position.encode()
    return solution.verdict == Verdict.WINNABLE


def is_lost(variant, position, in_turn):
    """One search with the digging game from its first node, which `solve` reaches only on hard positions."""
    with BorrowedHashTable() as table:
        scheduler = Scheduler(variant, position, table, Budget(30), prune=True)
        return (
            scheduler.search(workspace.real, table, min(in_turn, scheduler.in_turn), 10**9, bias_seed=in_turn) == LOST
        )


def mid_game(variant, seed, most_moves):
    return walk(variant, str(seed), Random(seed).randint(0, most_moves))[-1]


def check_pruning(variant, position, winnable):
    assert is_winnable(variant, position) == winnable, position.encode()
    assert is_lost(variant, position, len(variant.pack.cards)) != winnable, position.encode()
    for in_turn in range(0, 10, variant.draw) if winnable and variant.draw > 1 else ():
        assert not is_lost(variant, position, in_turn), position.encode()


@pytest.mark.parametrize("variant", TINY.values(), ids=TINY)
def test_verdicts_match_a_search_of_the_engines_own_moves(variant):
    verdicts = Counter()
    for seed in range(100):
        position = mid_game(variant, seed, 12)
        if (winnable := wins_by_force(variant, position)) is not None:
            assert is_winnable(variant, position, prune=False) == winnable, position.encode()
            check_pruning(variant, position, winnable)
            verdicts[winnable] += 1
    assert min(verdicts[True], verdicts[False]) >= 10


@pytest.mark.parametrize("variant", SMALL.values(), ids=SMALL)
def test_pruning_changes_no_verdict_on_small_packs(variant):
    verdicts = Counter()
    for seed in range(250):
        position = mid_game(variant, seed, 20)
        winnable = is_winnable(variant, position, prune=False)
        check_pruning(variant, position, winnable)
        verdicts[winnable] += 1
    assert min(verdicts[True], verdicts[False]) >= 25


@pytest.mark.parametrize("key", ["purple", "purple-hard", "klondike-1", "klondike-3"])
def test_pruning_changes_no_verdict_in_the_middle_of_real_games(key):
    variant, verdicts = VARIANTS[key], Counter()
    for seed in range(50):
        position = mid_game(variant, seed, 200)
        with BorrowedHashTable() as table:
            scheduler = Scheduler(variant, position, table, Budget(30), prune=False)
            outcome = scheduler.search(workspace.real, table, scheduler.in_turn, 100_000, dig=False)
        if outcome >= LOST:
            check_pruning(variant, position, outcome != LOST)
            verdicts[outcome != LOST] += 1
    assert min(verdicts[True], verdicts[False]) >= 5
