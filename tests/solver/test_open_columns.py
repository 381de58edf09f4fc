from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from games.engine import VARIANTS, Position, deal, replay
from games.engine.cards import Pack
from games.solver import open_columns, search
from games.solver.answers import Verdict
from games.solver.family import Budget
from games.solver.hash_table import BorrowedHashTable, new_hash_table
from games.solver.open_columns.moves import LOST, UNDECIDED
from games.solver.open_columns.scheduler import Scheduler
from tests.vectors import verdicts

RUSSIAN, YUKON, SCORPION = VARIANTS["russian"], VARIANTS["yukon"], VARIANTS["scorpion"]


def test_the_family_takes_open_columns_and_leaves_the_rest():
    taken = {key for key, variant in VARIANTS.items() if open_columns.FAMILY.fits(variant, deal(variant, "1"))}
    assert taken == {"russian", "yukon", "scorpion"}
    for other in (
        replace(YUKON, cells=2),
        replace(YUKON, take_back=True),
        replace(YUKON, pack=Pack(YUKON.pack.ranks, "HSHS")),
    ):
        assert not open_columns.FAMILY.fits(other, deal(other, "1"))


@pytest.mark.parametrize("variant", [RUSSIAN, YUKON, SCORPION], ids=lambda variant: variant.key)
def test_every_decided_vector_gets_the_same_verdict(variant):
    expected = {row["seed"]: row["verdict"] for row in verdicts(variant.key) if row["verdict"] != "unknown"}
    assert {seed: search.solve(variant, deal(variant, seed), budget=10).verdict for seed in expected} == expected


def test_a_card_is_kept_down_while_an_ace_may_need_it():
    assert search.solve(YUKON, deal(YUKON, "2133"), budget=10).verdict is Verdict.WINNABLE


def test_russian_par_is_the_proven_minimum():
    expected = {row["seed"]: (int(row["shortest"]), True) for row in verdicts("russian") if row["shortest"]}
    found = {seed: search.shortest(RUSSIAN, deal(RUSSIAN, seed), budget=10) for seed in expected}
    assert {seed: (len(best.line), best.par_proven) for seed, best in found.items()} == expected


def test_a_line_that_the_budget_could_not_prove_is_not_called_minimal():
    start = deal(SCORPION, "2")
    best = search.shortest(SCORPION, start, budget=0.005)
    assert replay(SCORPION, start, best.line).won
    assert not best.par_proven


def test_the_last_run_leaves_as_the_stock_completes_it():
    position = Position.decode("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S,,,,,,|0 0 0 0 0 0 0|13 13 13 0|AS||")
    assert list(map(str, search.shortest(SCORPION, position, budget=10).line)) == ["draw"]


def test_a_search_that_fills_its_table_never_calls_a_winnable_deal_lost():
    start = deal(YUKON, "a556")
    scheduler = Scheduler(YUKON, start, new_hash_table(0), Budget(0.3), prune=True)
    assert LOST not in [scheduler.search(5000) for _ in range(10)]
    assert scheduler.decide() != LOST
    assert scheduler.nodes > 2000
    assert search.solve(YUKON, start, budget=10).verdict is Verdict.WINNABLE


@pytest.mark.parametrize(
    ("seed", "verdict"),
    [("y1157", "winnable"), ("y2716", "winnable"), ("y1257", "unwinnable"), ("y425", "unwinnable")],
)
def test_the_counting_game_settles_yukon_deals_that_outlast_the_plain_search(seed, verdict):
    start = deal(YUKON, seed)
    assert open_columns.solve(YUKON, start, Budget(10, most_nodes=50_000)).verdict == verdict
    with BorrowedHashTable() as visited:
        assert Scheduler(YUKON, start, visited, Budget(10), prune=True).search(50_000) == UNDECIDED


def test_threads_get_the_answers_that_they_would_alone():
    def answer(seed):
        solution = open_columns.solve(YUKON, deal(YUKON, str(seed)), Budget(10))
        return solution.line, solution.nodes

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, range(60))) == list(map(answer, range(60)))


def test_node_count_signature():
    """Changes whenever the search does, and is the same on every machine."""

    def nodes(variant, deals):
        return sum(open_columns.solve(variant, deal(variant, str(seed)), Budget(10)).nodes for seed in range(deals))

    assert (nodes(RUSSIAN, 200), nodes(YUKON, 40), nodes(SCORPION, 200)) == (9414, 19660, 9019)
