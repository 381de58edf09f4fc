import csv
import json
import re
import subprocess
import sys

import pytest

from leaderboard.services import exports, results
from tests.leaderboard.support import BOARD, account, client, line_of, marked_seed, win
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily
from tests.support.server import ROOT


@pytest.fixture
def closed(daily, clock, monkeypatch):
    """The address of a closed daily with three people's results and two bots', whose exports take several chunks."""
    monkeypatch.setattr(exports, "ROWS_A_CHUNK", 2)
    ada, cheat = account("Ada"), account("cheat")
    win(ada, daily, over=4, seconds=10, how="clean")
    win(ada, daily, seconds=20)
    for name, over in [("Bob", 0), ("Cy", 2), ("bot1", 0), ("bot2", 6), (None, 0)]:
        win(account(name, is_bot=name in ("bot1", "bot2")), daily, over=over)
    win(cheat, daily)
    results.void(player_id=cheat.pk, daily=daily)
    clock.move_to(daily.closes_at)
    return f"/dailies/scorpion/{daily.date}"


def json_lines(response):
    assert response.status_code == 200, response.text
    return [json.loads(line) for line in response.text.splitlines()]


@pytest.mark.parametrize("size", [2, 3])
def test_a_closed_daily_shows_every_ranked_line(api, daily, closed, size):
    page = expect(api.get(f"{closed}/replays", size=size), 200)
    rows = page["results"]
    while page["next"]:
        page = expect(api.http.get(page["next"]), 200)
        rows += page["results"]

    assert [(row["rank"], row["player"]) for row in rows] == [
        (1, "Ada"),
        (1, "Bob"),
        (3, "Cy"),
        (1, "bot1"),
        (2, "bot2"),
    ]
    assert rows[0]["line"] == line_of(daily)
    assert rows[0]["timed"] == {"line": line_of(daily, 4), "seconds": 10, "clean": True}
    assert expect(api.get(f"{closed}/replays/BOT2"), 200) == rows[-1]
    expect(api.get(f"{closed}/replays/cheat"), 404, "not_found")
    assert json_lines(api.get(f"{closed}/export")) == [expect(api.get(closed), 200), *rows]


def test_the_documented_recipe_checks_a_closed_daily_and_catches_tampering(api, closed, tmp_path):
    recipe = re.search(r"```python\n(.*?)```", (ROOT / "docs/scoring.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    daily, ada, *others = json_lines(api.get(f"{closed}/export"))

    def check(*rows):
        (tmp_path / "daily.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        command = [sys.executable, "-c", recipe, tmp_path / "daily.jsonl"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).strip()

    assert check(daily, ada, *others) == (0, f"All 5 results hold for commitment {daily['commitment']}")
    assert check(daily | {"seed": "other"}, ada, *others) == (1, "The seed does not match the commitment")
    assert check(daily, ada | {"line": ada["line"][:-1]}, *others) == (1, "Ada's line does not win")
    assert check(daily, ada | {"rank": 2}, *others) == (1, "Ada is ranked wrongly")


def test_names_stay_text_in_a_boards_csv(api, daily, monkeypatch):
    monkeypatch.setattr(exports, "ROWS_A_CHUNK", 3)
    risky, plain = ["@SUM", "+1", "-2+3", "007", "1e5", "TRUE", "May5", ".5"], ["Zoë", "Mary", "player1"]
    for number, name in enumerate(risky + plain, 1):
        win(account(name), daily, seconds=number)

    response = api.get(f"{BOARD}/csv")
    assert response.headers["Content-Disposition"] == 'attachment; filename="scorpion-2027-01-30-moves.csv"'
    rows = list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
    assert [row["player"] for row in rows] == [f"'{name}" for name in risky] + plain
    assert rows[-1] == {"rank": "1", "player": "player1", "moves": "50", "seconds": "11.0"}


def test_a_player_exports_their_own_games_without_an_open_seed(api, daily, clock, monkeypatch):
    monkeypatch.setattr("games.services.exports.GAMES_A_CHUNK", 2)
    ada = account("Ada")
    win(account("Bob"), daily)
    win(ada, daily, how="undoing")
    caller, seed = client(api, ada), known_win()[0]
    # The clock is stopped, so every game began at the same moment.
    practice = {caller.start(seed=seed)["id"] for _ in range(4)}

    secret, response = marked_seed(daily.deal), caller.get("/me/export")
    games = json_lines(response)
    (contest,) = [game for game in games if game["id"] not in practice]
    assert sorted(game["seed"] or "" for game in games) == ["", *[seed] * 4]
    assert secret not in response.text
    assert [action["action"] for action in contest["actions"]] == [line_of(daily)[0], "undo", *line_of(daily)]
    assert [(claim["status"], claim["line"]) for claim in contest["claims"]] == [("verified", line_of(daily))]

    clock.move_to(daily.closes_at)
    assert secret in caller.get("/me/export").text


def test_exports_are_rate_limited(api, daily, settings):
    settings.RATES = settings.RATES | {"exports": "1/600"}
    assert api.get(f"{BOARD}/csv").status_code == 200
    expect(api.get(f"{BOARD}/csv"), 429, "rate_limited")


def test_a_range_of_dailies_is_their_exports_in_turn_without_an_open_one(api, daily, closed):
    earlier, open_one = plant_daily("scorpion", 1, days_ago=3), plant_daily("scorpion", 2)
    plant_daily("russian", days_ago=2)
    one_by_one = [
        row for day in (earlier, daily) for row in json_lines(api.get(f"/dailies/scorpion/{day.date}/export"))
    ]
    days = {"from": str(earlier.date), "to": str(open_one.date)}
    assert json_lines(api.get("/dailies/export", variant="scorpion", **days)) == one_by_one
    assert len(one_by_one) == 7


@pytest.mark.parametrize("path", ["/dailies/export", "/races/export"])
def test_an_export_is_of_one_variant_and_at_most_31_days(api, path):
    assert json_lines(api.get(path, variant="russian", **{"from": "2020-01-01", "to": "2020-01-31"})) == []
    assert json_lines(api.get(path, variant="russian", to="9999-12-31")) == []
    refusal = expect(api.get(path, variant="russian", **{"from": "2020-01-01", "to": "2020-02-01"}), 400, "malformed")
    assert "at most 31 days" in refusal["detail"]
    expect(api.get(path), 400, "malformed")
