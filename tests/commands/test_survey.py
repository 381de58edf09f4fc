import json
from collections import Counter

import pytest

from games.solver.survey import Tally
from tests.vectors import verdicts


def known_counts(first, deals):
    return Counter(row["verdict"] for row in verdicts("russian") if first <= int(row["seed"]) < first + deals)


def test_a_survey_counts_each_seed_once(run):
    code, out, _ = run("survey", "russian", "--deals", "500", "--first-seed", "101", "--blind", "0", "--json")
    row, known = json.loads(out), known_counts(101, 500)
    assert code == 0
    assert (row["variant"], row["deals"], row["unknown"]) == ("russian", 500, 0)
    assert (row["winnable"], row["unwinnable"]) == (known["winnable"], known["unwinnable"])
    assert row["low"] < row["winnable"] / 500 < row["high"]


def test_a_survey_out_of_time_reports_the_deals_that_it_started(run, monkeypatch):
    monkeypatch.setattr("games.solver.survey.usable_cores", lambda: 1)
    code, out, _ = run("survey", "russian", "--minutes", "0.0001")
    deals = int(out.split()[2])
    assert code == 0
    assert f"seeds 1 to {deals}\n" in out
    assert out.split("Unwinnable")[1].split()[0] == str(known_counts(1, deals)["unwinnable"])
    assert "(95% interval)" in out


def test_a_survey_must_be_told_when_to_stop(run):
    code, _, err = run("survey", "russian")
    assert code == 1
    assert "--deals N or --minutes M" in err


@pytest.mark.parametrize(
    ("tally", "interval"),
    [
        (Tally(50, 50, 0), (0.4038, 0.5962)),
        (Tally(0, 20, 0), (0, 0.1611)),
        (Tally(20, 0, 0), (0.8389, 1)),
        (Tally(50, 30, 20), (0.4038, 0.7811)),
        (Tally(0, 0, 9), (0, 1)),
    ],
)
def test_the_interval_is_wilsons_widened_by_the_undecided_deals(tally, interval):
    assert tally.interval == pytest.approx(interval, abs=1e-4)


def test_a_survey_plays_its_first_deals_blind_as_play_does(run, monkeypatch):
    monkeypatch.setattr("games.solver.survey.usable_cores", lambda: 1)
    row = json.loads(run("survey", "purple-hard", "--deals", "30", "--blind", "12", "--json").out)
    games = run("play", "purple-hard", *map(str, range(1, 13)), "--json").out.splitlines()
    assert (row["deals"], row["blind_deals"]) == (30, 12)
    assert 0 < row["blind_won"] == sum(json.loads(game)["won"] for game in games) <= row["blind_winnable"] < 12
    assert row["blind_low"] < row["blind_won"] / 12 < row["blind_high"]
