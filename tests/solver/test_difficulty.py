import json
import random
from dataclasses import replace

import numpy as np
import pytest

from games.engine import VARIANTS, deal, parse_move, replay
from games.engine.variants import Gap
from games.solver import difficulty, search
from games.solver.answers import Level
from games.solver.general import playouts
from games.solver.general.board import decode_line, encode, rules_for
from games.solver.general.moves import MOST_MOVES
from tests.engine.playing import every_variant, games_of, reshuffled, with_unseen
from tests.vectors import rows, verdicts

RUSSIAN = VARIANTS["russian"]


def recorded_win(key):
    row = next(row for row in rows("wins") if row["variant"] == key)
    return VARIANTS[key], deal(VARIANTS[key], row["seed"]), tuple(map(parse_move, row["line"]))


@every_variant
def test_the_player_chooses_without_seeing_hidden_cards(variant):
    def choice(position, seed):
        scratch = np.empty(MOST_MOVES, np.int64), np.zeros(playouts.MEMORY, np.int64)
        move = playouts.choose(rules_for(variant), encode(variant, position), 1, seed, 32, *scratch)
        return decode_line([move] if move else []), playouts.disorder(rules_for(variant), encode(variant, position))

    chance = random.Random(0)
    for game in games_of(variant):
        for seed, (position, unseen) in list(enumerate(with_unseen(game)))[::4]:
            assert choice(position, seed) == choice(reshuffled(position, unseen, chance), seed), position.encode()


def test_the_player_never_wins_an_unwinnable_deal_and_often_wins_the_others():
    shares = {"winnable": [], "unwinnable": []}
    variant = VARIANTS["purple-hard"]
    for row in verdicts(variant.key)[:60]:
        games = playouts.play_out(rules_for(variant), encode(variant, deal(variant, row["seed"])), moves=1000)
        shares[row["verdict"]].append(np.mean(games[:, 0] == 0))
    assert max(shares["unwinnable"]) == 0
    assert np.mean(shares["winnable"]) > 0.5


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
