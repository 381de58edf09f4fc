import json
from dataclasses import replace

import numpy as np
import pytest

from games.engine import VARIANTS, deal, parse_move, replay
from games.engine.variants import Gap
from games.solver import difficulty, search
from games.solver.answers import Level
from games.solver.blind.players import Strength, style_of
from games.solver.blind.trials import try_deal
from tests.vectors import rows, verdicts

RUSSIAN = VARIANTS["russian"]


def recorded_win(key):
    row = next(row for row in rows("wins") if row["variant"] == key)
    return VARIANTS[key], deal(VARIANTS[key], row["seed"]), tuple(map(parse_move, row["line"]))


@pytest.mark.parametrize("key", ["purple", "purple-hard"])
def test_purples_easy_deals_are_won_far_more_often_than_its_medium_ones(key):
    variant, shares = VARIANTS[key], {level: [] for level in Level}
    for row in [row for row in verdicts(key) if row["verdict"] == "winnable"][:60]:
        start = deal(variant, row["seed"])
        level = difficulty.rate(variant, start, search.solve(variant, start, budget=20).line).level
        # Another seed, so that these are not the tries that gave the level.
        shares[level].append(try_deal(variant, start, style_of(variant, Strength.CASUAL), 60, 10**6)[:, 0].mean())
    easy, medium, hard, expert = map(np.mean, shares.values())
    assert easy > medium + 0.08
    assert medium > hard > expert


@pytest.mark.parametrize("key", sorted({row["variant"] for row in rows("wins")}))
def test_a_deal_is_harder_than_the_end_of_its_game(key):
    variant, start, line = recorded_win(key)
    late = replay(variant, start, line[:-3]).end
    assert difficulty.hardness(variant, late, line[-3:]) < difficulty.hardness(variant, start, line)


def test_the_same_deal_rates_the_same():
    won = recorded_win("klondike-3")
    assert difficulty.rate(*won) == difficulty.rate(*won)


def test_each_level_holds_about_a_quarter_of_russian_deals():
    """Fails if the player changes and benchmarks/calibrate_difficulty.py is not run again."""
    starts = [deal(RUSSIAN, row["seed"]) for row in verdicts("russian") if row["verdict"] == "winnable"][:60]
    rated = [difficulty.rate(RUSSIAN, start, search.solve(RUSSIAN, start, budget=20).line) for start in starts]
    for index, level in enumerate(Level):
        scores = [each.score for each in rated if each.level is level]
        assert 7 <= len(scores) <= 24
        assert index / 4 <= min(scores) <= max(scores) <= (index + 1) / 4


def test_a_risk_taken_in_the_opening_counts_for_more(monkeypatch):
    variant, start, line = recorded_win("freecell")
    weighted = difficulty.hardness(variant, start, line)
    monkeypatch.setattr(difficulty, "_EARLY_WEIGHT", 0)
    assert difficulty.hardness(variant, start, line) < weighted


def test_every_variant_is_calibrated():
    calibration = json.loads(difficulty.CALIBRATION.read_text())
    assert list(calibration) == list(VARIANTS)
    assert all(np.all(np.diff(quantiles) > 0) for quantiles in calibration.values())


def test_an_uncalibrated_variant_borrows_the_scale_of_the_most_alike():
    variant, start, line = recorded_win("yukon")
    relaxed = replace(variant, key="relaxed", title="Relaxed", gap=Gap.ANY)
    quantiles = json.loads(difficulty.CALIBRATION.read_text())["yukon"]
    easier = np.searchsorted(quantiles, difficulty.hardness(relaxed, start, line)) / (len(quantiles) - 1)
    assert difficulty.rate(relaxed, start, line).score == pytest.approx(easier, abs=0.051)


def test_a_won_position_is_easy():
    variant, start, line = recorded_win("russian")
    assert difficulty.rate(variant, replay(variant, start, line).end, ()).level is Level.EASY


def test_a_line_that_does_not_win_is_refused():
    variant, start, line = recorded_win("russian")
    with pytest.raises(ValueError, match="cards are left"):
        difficulty.rate(variant, start, line[:-1])
