"""The general family's verdicts. A wrong `unwinnable` is the worst fault, so most of this compares with brute force."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from games.engine import VARIANTS, Position, deal, replay
from games.engine.variants import Gap
from games.solver import freecell, general, search
from games.solver.answers import Verdict
from games.solver.family import Budget
from games.solver.general import beam, best_first
from games.solver.general.weights import weights_for
from games.solver.hash_table import MEMORY_SETTING
from tests.engine.playing import SMALL, explore, walk
from tests.solver.general_declarations import invented
from tests.vectors import verdicts

FREECELL = VARIANTS["freecell"]


@pytest.fixture
def one_megabyte(monkeypatch):
    """With a pool of hash tables of its own, so that no later test borrows a small one."""
    monkeypatch.setenv(MEMORY_SETTING, "1")
    monkeypatch.setattr("games.solver.hash_table._idle", [])


def verdict_of(variant, position, *, prune=True, budget=20):
    solution = general.solve(variant, position, Budget(budget), prune=prune)
    if solution.verdict is Verdict.WINNABLE:
        assert replay(variant, position, solution.line).won, position.encode()
    return solution.verdict


def compare_with_brute_force(variants, seeds):
    met = Counter()
    for variant in variants:
        for seed in seeds:
            positions, winnable = explore(variant, walk(variant, seed, 4)[-1], most=400)
            for position in random.Random(seed).sample(positions, min(len(positions), 12)):
                expected = Verdict.WINNABLE if position in winnable else Verdict.UNWINNABLE
                for prune in True, False:
                    assert verdict_of(variant, position, prune=prune) is expected, (variant, position.encode())
                met[expected] += 1
    return min(met[Verdict.WINNABLE], met[Verdict.UNWINNABLE])


def test_verdicts_on_small_packs_are_those_of_brute_force():
    assert compare_with_brute_force(SMALL.values(), "abcdefgh") > 50


def test_verdicts_on_invented_rules_are_those_of_brute_force():
    assert compare_with_brute_force(map(invented, range(120)), "a") > 100


@pytest.mark.parametrize("key", ["freecell", "klondike-1", "yukon"])
def test_a_proof_meets_every_position_once_up_to_the_order_of_columns(key):
    variant, proofs = SMALL[key], 0
    for seed in range(25):
        start = deal(variant, str(seed))
        solution = general.solve(variant, start, Budget(20), prune=False)
        if solution.verdict is Verdict.UNWINNABLE and (positions := explore(variant, start, most=400)[0]):
            shapes = {(tuple(sorted(zip(*position[:2], strict=True))), *position[2:]) for position in positions}
            assert solution.nodes == len(shapes), start.encode()
            proofs += 1
    assert proofs >= 3


def test_pruning_changes_no_verdict_on_invented_rules():
    met = Counter()
    for variant in map(invented, range(200)):
        for seed in "bcdef":
            position = walk(variant, seed, 3)[-1]
            verdict = verdict_of(variant, position)
            assert verdict is verdict_of(variant, position, prune=False), (variant, position.encode())
            met[verdict] += 1
    assert set(met) == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@pytest.mark.parametrize(("key", "steps"), [("freecell", 6), ("spider-4", 400), ("klondike-3", 150), ("yukon", 15)])
def test_pruning_changes_no_verdict_in_mid_game(key, steps):
    variant, compared = VARIANTS[key], 0
    for seed in range(10):
        position = walk(variant, f"mid{seed}", steps)[-1]
        pruned, unpruned = (
            best_first.run(variant, position, Budget(20), weights_for(variant), nodes=5000, prune=prune).verdict
            for prune in (True, False)
        )
        if Verdict.UNKNOWN not in (pruned, unpruned):
            assert pruned is unpruned, position.encode()
            compared += 1
    assert compared >= 3


@pytest.mark.parametrize("key", ["russian", "yukon", "scorpion", "purple", "purple-hard", "klondike-1", "klondike-3"])
def test_no_verdict_contradicts_the_vectors(key):
    variant, agreed = VARIANTS[key], 0
    for row in verdicts(key)[:30]:
        weights = weights_for(variant)
        found = best_first.run(variant, deal(variant, row["seed"]), Budget(20), weights, nodes=3000, prune=True).verdict
        if Verdict.UNKNOWN not in (found, row["verdict"]):
            assert found == row["verdict"], row
            agreed += 1
    assert agreed >= 5


def test_freecell_11982_is_proven_unwinnable_and_its_neighbours_are_won():
    lost = [
        seed for seed in range(11900, 12000) if not search.solve(FREECELL, deal(FREECELL, str(seed)), budget=20).line
    ]
    assert lost == [11982]
    assert verdict_of(FREECELL, deal(FREECELL, "11982")) is Verdict.UNWINNABLE


@pytest.mark.parametrize("cells", [2, 4])
def test_freecells_attempts_win_from_mid_game_positions(cells):
    variant, won = replace(FREECELL, cells=cells), 0
    for seed in range(12):
        line = freecell.solve(variant, deal(variant, f"s{seed}"), Budget(0.05)).line or ()
        for position in replay(variant, deal(variant, f"s{seed}"), line).positions[::-15]:
            assert freecell.fits(variant, position)
            if (rest := freecell.try_attempts(position, Budget(20)).line) is not None:
                assert replay(variant, position, rest).won, position.encode()
                won += 1
    assert won > 30


def test_a_freecell_deal_with_a_million_positions_is_proven_lost_in_the_default_memory():
    solution = search.solve(FREECELL, deal(FREECELL, "2852003"), budget=60)
    assert solution.verdict is Verdict.UNWINNABLE
    assert solution.nodes > best_first.most_nodes()


@pytest.mark.parametrize(("cells", "steps"), [(1, 0), (2, 10), (4, 25)])
def test_freecells_proof_agrees_with_the_general_search(cells, steps):
    variant, met = replace(FREECELL, cells=cells), Counter()
    for seed in range(25):
        position = walk(variant, f"proof{seed}", steps)[-1]
        verdict = verdict_of(variant, position)
        proven = freecell.try_proof(position, Budget(20, most_nodes=200_000)).verdict is Verdict.UNWINNABLE
        assert proven == (verdict is Verdict.UNWINNABLE), position.encode()
        met[verdict] += 1
    assert min(met[Verdict.WINNABLE], met[Verdict.UNWINNABLE]) > 0


def test_freecells_proof_knows_when_its_memory_has_run_out(one_megabyte):
    assert freecell.try_proof(deal(FREECELL, "11982"), Budget(20)).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("key", ["spider-1", "spider-2", "spider-4"])
def test_spider_is_won(key):
    variant = VARIANTS[key]
    assert verdict_of(variant, deal(variant, "1")) is Verdict.WINNABLE


def test_a_variant_that_is_not_shipped_is_won():
    variant = replace(VARIANTS["klondike-3"], key="roomy", cells=1, gap=Gap.ANY)
    assert verdict_of(variant, deal(variant, "1")) is Verdict.WINNABLE


@pytest.mark.parametrize("key", ["freecell", "spider-4"])
def test_a_won_position_needs_no_moves(key):
    variant = VARIANTS[key]
    start = deal(variant, "1")
    end = replay(variant, start, general.solve(variant, start, Budget(20)).line).end
    assert general.solve(variant, end, Budget(1)).line == ()


def test_a_run_that_is_laid_out_complete_leaves_after_a_pointless_move():
    variant = replace(SMALL["spider-2"], gap=Gap.HIGHEST)
    position = Position((("4H", "3H", "2H", "AH"), (), ()), (0, 0, 0), (4, 4, 0), (), (), ())
    assert verdict_of(variant, position) is Verdict.WINNABLE


def test_running_out_of_time_is_unknown():
    assert verdict_of(FREECELL, deal(FREECELL, "11982"), budget=0.002) is Verdict.UNKNOWN


def test_running_out_of_memory_is_unknown(one_megabyte):
    assert verdict_of(FREECELL, deal(FREECELL, "11982")) is Verdict.UNKNOWN


def test_threads_do_not_disturb_each_other():
    def line_of(job):
        variant = VARIANTS[("freecell", "spider-1")[job % 2]]
        return search.solve(variant, deal(variant, str(job + 1)), budget=20).line

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(line_of, range(12))) == list(map(line_of, range(12)))


def test_node_count_signature():
    """Changes whenever the searches do. If that was meant, check the benchmarks and put in the new figures."""
    spider = VARIANTS["spider-4"]
    lost = deal(FREECELL, "11982")
    signature = {
        "attempts": sum(freecell.try_attempts(deal(FREECELL, str(seed)), Budget(20)).nodes for seed in range(1, 101)),
        "proof": best_first.run(FREECELL, lost, Budget(20), weights_for(FREECELL), nodes=10**5, prune=True).nodes,
        "beam": beam.run(spider, deal(spider, "1"), Budget(20), weights_for(spider), width=50).nodes,
    }
    assert signature == {"attempts": 11566, "proof": 71775, "beam": 9982}
