"""The solver for games with a waste, on real deals."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from games.engine import DRAW, VARIANTS, Position, deal, play, replay
from games.engine.notation import FOUNDATION
from games.engine.variants import Build, Gap, Lift
from games.solver import search, waste
from games.solver.answers import Verdict
from games.solver.family import Budget
from games.solver.hash_table import new_hash_table
from games.solver.waste.depth_first import LOST, STOPPED
from games.solver.waste.scheduler import Scheduler
from tests.vectors import verdicts

KEYS = ["purple", "purple-hard", "klondike-1", "klondike-3"]
KLONDIKE_1, KLONDIKE_3 = VARIANTS["klondike-1"], VARIANTS["klondike-3"]

# The nodes searched over seeds 1 to 100. A change means that the search behaves differently.
SIGNATURE = {"purple": 13_215, "purple-hard": 850, "klondike-1": 386_343, "klondike-3": 1_508_531}


def solved(variant, seed, budget=30):
    return search.solve(variant, deal(variant, str(seed)), budget=budget)


@pytest.mark.parametrize("key", KEYS)
def test_verdicts_match_the_vectors(key):
    for row in verdicts(key)[:300]:
        verdict = solved(VARIANTS[key], row["seed"]).verdict
        assert verdict != Verdict.UNKNOWN, row
        assert row["verdict"] in (verdict, Verdict.UNKNOWN), row


def test_node_counts_match_the_signature():
    assert {key: sum(solved(VARIANTS[key], seed).nodes for seed in range(1, 101)) for key in KEYS} == SIGNATURE


def test_it_fits_exactly_the_variants_with_a_waste():
    assert {key for key, variant in VARIANTS.items() if waste.fits(variant, deal(variant, "1"))} == set(KEYS)


@pytest.mark.parametrize(
    "change",
    [
        {"gap": Gap.ANY},
        {"lift": Lift.SUIT_RUN},
        {"cells": 1},
        {"runs_leave": True, "build": Build.ANY},
        {"hidden": (0,) * 7},
    ],
)
def test_it_declines_rules_that_its_arguments_do_not_cover(change):
    variant = replace(KLONDIKE_1, **change)
    assert not waste.fits(variant, deal(variant, "1"))


@pytest.mark.parametrize("variant", [KLONDIKE_1, KLONDIKE_3], ids=lambda variant: variant.key)
def test_a_card_comes_back_from_a_foundation_when_nothing_else_wins(variant):
    # Only the Queen of Hearts, back on the King of Spades, lets the Jack of Clubs off the Ten.
    position = Position.decode("QC KC KD QD TC JC,KS,KH,,,,|5 0 0 0 0 0 0|9 11 12 12|||")
    line = search.solve(variant, position, budget=30).line
    assert any(move.source == FOUNDATION for move in line)
    assert search.solve(replace(variant, take_back=False), position, budget=30).verdict == Verdict.UNWINNABLE


@pytest.mark.parametrize("key", KEYS)
def test_every_position_along_a_win_is_won_again(key):
    variant = VARIANTS[key]
    seed = next(row["seed"] for row in verdicts(key) if row["verdict"] == Verdict.WINNABLE)
    positions = replay(variant, deal(variant, seed), solved(variant, seed).line).positions
    lines = [search.solve(variant, position, budget=30).line for position in positions]
    assert None not in lines
    assert lines[-1] == ()


@pytest.mark.parametrize("key", KEYS)
def test_a_line_never_draws_its_way_back_to_where_it_was(key):
    variant = VARIANTS[key]
    for seed in range(1, 21):
        position, met = deal(variant, str(seed)), set()
        for move in solved(variant, seed).line or ():
            met = met | {position} if move == DRAW else set()
            position = play(variant, position, move)
            assert position not in met


def test_a_spent_budget_is_unknown():
    solution = solved(KLONDIKE_3, 523, budget=0.02)
    assert (solution.verdict, solution.line) == (Verdict.UNKNOWN, None)
    assert solution.seconds >= 0.02


def test_a_full_table_proves_nothing():
    position = deal(KLONDIKE_1, "362")
    assert Scheduler(KLONDIKE_1, position, new_hash_table(1 << 14), Budget(0.2), prune=True).decide() == STOPPED
    assert Scheduler(KLONDIKE_1, position, new_hash_table(1 << 24), Budget(30), prune=True).decide() == LOST


def test_threads_get_the_answers_that_one_gets_alone():
    def answer(seed):
        return replace(solved(KLONDIKE_3, seed), seconds=0)

    seeds = range(1, 41)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, seeds)) == list(map(answer, seeds))
