"""The two bounds on a search: CPU time and table memory."""

import math
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine import VARIANTS, deal
from games.solver import search
from games.solver.answers import Verdict
from games.solver.clock import cpu_seconds
from games.solver.family import Budget
from games.solver.hash_table import (
    ABSENT,
    MEMORY_SETTING,
    BorrowedHashTable,
    is_full,
    memory_bytes,
    new_hash_table,
    raise_to,
    random_keys,
    reset,
    value_of,
    visit,
)

YUKON = VARIANTS["yukon"]
STUBBORN = deal(YUKON, "fresh12396")


def empty_table(size_bytes):
    table = new_hash_table(size_bytes)
    reset(table)
    return table


def test_kernels_read_the_threads_cpu_clock():
    cpu_seconds()
    before, reading, after = time.thread_time(), cpu_seconds(), time.thread_time()
    assert before - 1e-6 <= reading <= after + 1e-6


def test_each_thread_spends_its_own_budget_to_within_a_tenth():
    def attempt(budget):
        solution = search.solve(YUKON, STUBBORN, budget=budget)
        return solution.verdict, solution.seconds / budget

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(attempt, [0.2, 0.3])) == [(Verdict.UNKNOWN, pytest.approx(1, abs=0.1))] * 2


@pytest.mark.parametrize(("key", "seed"), [("yukon", "fresh12396"), ("klondike-3", "523"), ("spider-4", "1")])
def test_a_limit_on_nodes_alone_ends_a_search_at_the_same_place_each_time(key, seed):
    variant = VARIANTS[key]
    start = deal(variant, seed)
    budgets = [Budget(math.inf, most_nodes=500) for _ in range(2)]
    verdicts = {search.family_for(variant, start).solve(variant, start, budget).verdict for budget in budgets}
    assert verdicts == {Verdict.UNKNOWN}
    assert 500 <= budgets[0].nodes == budgets[1].nodes < 20_000
    assert 0 < budgets[0].spent < math.inf


def test_no_budget_gives_no_verdict():
    assert search.solve(YUKON, STUBBORN, budget=0).verdict is Verdict.UNKNOWN


def test_a_table_keeps_every_value_as_it_grows():
    table, keys = empty_table(4 << 20), [0, 1, -1, *random_keys(60_000).tolist()]
    assert all(raise_to(table, key, value) for value, key in enumerate(keys))
    assert [value_of(table, key) for key in keys] == list(range(len(keys)))
    assert value_of(table, 2) == ABSENT


def test_a_value_only_rises():
    table = empty_table(0)
    assert [raise_to(table, 7, value) for value in (5, 5, 4, 2**32 - 1)] == [True, False, False, True]
    assert value_of(table, 7) == 2**32 - 1


def test_a_reset_forgets_everything():
    table = empty_table(1 << 20)
    for _ in range(3):
        assert all(visit(table, key) for key in range(2000))
        reset(table)


def test_a_full_table_forgets_nothing_and_claims_nothing_new():
    table, held = empty_table(1 << 16), 0
    while not is_full(table):
        visit(table, held)
        held += 1
    assert table.nbytes <= (1 << 16) + 64
    assert not any(visit(table, key) for key in range(held))
    assert visit(table, held)
    assert value_of(table, held) == ABSENT


def test_a_table_is_lent_to_one_search_at_a_time():
    with BorrowedHashTable() as first, BorrowedHashTable() as second:
        assert first is not second


def test_the_memory_bound_is_a_setting(monkeypatch):
    monkeypatch.delenv(MEMORY_SETTING, raising=False)
    assert memory_bytes() == 256 << 20
    monkeypatch.setenv(MEMORY_SETTING, "3")
    assert memory_bytes() == 3 << 20


@pytest.mark.parametrize("text", ["0", "-1", "1GB", ""])
def test_a_bad_memory_setting_is_named(monkeypatch, text):
    monkeypatch.setenv(MEMORY_SETTING, text)
    with pytest.raises(ValueError, match=MEMORY_SETTING):
        memory_bytes()
