"""The parts of benchmarks/season.py, on a few seeded games."""

from random import Random

import numpy as np
import pytest

from benchmarks import season
from games.engine import VARIANTS, deal
from games.solver.answers import Level
from leaderboard.fair_play.checks import luck, pace
from tests.support.deals import known_win


def steps_of(key, actions=None):
    seed, line = known_win(key)
    return pace.steps_of(VARIANTS[key], deal(VARIANTS[key], seed), ((action, 0) for action in actions or line))


def test_pace_counts_neither_automatic_moves_nor_undo_and_redo():
    rules, line = VARIANTS["freecell"], known_win("freecell")[1]
    chosen = pace.chosen_moves(rules, steps_of("freecell"))
    assert 10 < chosen < len(line) - 25
    assert pace.chosen_moves(rules, steps_of("freecell", [*line[:20], "restart", line[0], "undo", *line])) == chosen
    assert (pace.is_too_fast(80, 10), pace.is_too_fast(81, 10), pace.is_too_fast(1, 0)) == (False, True, True)


@pytest.mark.parametrize("key", ["russian", "klondike-1", "freecell", "spider-1"])
def test_a_hurried_person_with_queued_input_is_well_under_the_limit(key):
    steps = season.at_a_persons_pace(VARIANTS[key], steps_of(key), min(season.SECONDS_A_MOVE), Random(1))
    assert pace.chosen_moves(VARIANTS[key], steps) / steps[-1].seconds < pace.MOST_MOVES_A_SECOND / 2


def test_honest_classes_repeat_each_other_and_none_is_held():
    tally = season.play_crowds(VARIANTS["purple-hard"], deals=2, crowd=40)
    assert tally.counts["wins"] > 20
    assert tally.counts["repeats"] > 0
    assert tally.counts["pace"] == tally.counts["copied"] == 0


@pytest.mark.parametrize("fair_game", [[0, 2], [0, 0, 0, 4], [0, *[10 / 9] * 9], [0.5, 1.5]])
def test_any_luck_that_averages_one_is_held_in_under_one_year_in_a_thousand(fair_game):
    held = np.isfinite(season.days_until_held([dict.fromkeys(Level, fair_game)] * 7, 7_000))
    assert held.mean() <= 0.001


def test_a_scout_of_three_variants_is_held_within_two_weeks():
    pools = [season.weigh(VARIANTS[key], 12, [])[season.SCOUT] for key in ("russian", "scorpion", "klondike-3")]
    assert np.median(season.days_until_held(pools, 210, days=30)) <= 14


def test_playing_only_on_easy_days_is_no_luck():
    # A good player's luck on easy deals, in which sensible moves seldom lose.
    year = [1.0, 1.05, 1.1, 1.2, 1.5] * 150
    assert luck.over_dailies((each, Level.EASY) for each in year) < 10
    assert luck.over_dailies((each, Level.EXPERT) for each in year) > luck.MOST_LUCK


def test_thrown_games_buy_little_cover():
    thrown, scouted = [(0, Level.EXPERT)], [(2, Level.EXPERT)]
    assert luck.over_dailies(thrown * 1000 + scouted * 30) > luck.MOST_LUCK > luck.over_dailies(scouted * 14)
