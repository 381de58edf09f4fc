import csv
from datetime import timedelta

import pytest

from competitions.clubs.services.seasons import days_that_count
from games.services import contests
from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_daily, plant_stock
from tests.support.results import plant_wins

from .support import LINE, SEED, Club, stock

DAY = timedelta(days=1)


def test_a_played_win_earns_points_and_is_replayed_once_the_day_ends(api, work, club, clock):
    [bob] = club.add(api.account("bob"))
    plant_stock()
    game = club.owner.play(expect(club.start(club.owner), 201), LINE)
    assert (game["mode"], game["club"], game["seed"]) == ("club", club.id, None)
    bob.play(expect(club.start(bob), 201), LINE[:3])
    work("claims")
    assert club.standings() == [(1, "ada", 10), (2, "bob", 1)]
    today = club.get("/days/today/russian", by=bob)
    assert [(row["status"], row["moves"]) for row in today["results"]] == [("won", len(LINE)), ("playing", None)]
    replays = {name: f"/days/2027-03-01/russian/replays/{club.number(name)}" for name in ("ada", "bob")}
    expect(club.call("GET", replays["ada"], by=bob), 403, "deal_open")

    clock.shift(DAY)
    assert club.get(replays["ada"], by=bob) == {"variant": "russian", "seed": SEED, "line": list(LINE)}
    assert club.get(replays["bob"])["line"] == list(LINE[:3])
    assert club.get("/days/2027-03-01/russian")["results"][1]["status"] == "unfinished"


def test_first_try_allows_no_undo(api, clock):
    club = Club(api.account(), scoring="first_try")
    plant_stock()
    game = club.owner.play(expect(club.start(club.owner), 201), LINE[:1])
    expect(club.owner.act(game, "undo"), 422, "illegal_move")


@pytest.mark.parametrize(("days", "counted"), [(0, 0), (1, 1), (2, 1), (3, 2), (5, 4), (7, 5), (28, 20), (30, 22)])
def test_how_many_days_count(days, counted):
    assert days_that_count(days) == counted


def test_missed_days_do_not_sink_a_week_and_its_champion_is_kept(api, club, clock):
    club.add(api.account("bob"), api.account("cy"))
    for day in range(7):
        club.plant(**{"ada": 80} if day < 5 else {}, bob=90, cy=90 if day == 0 else None)
        clock.shift(DAY)
    # Bob's two firsts and three of his five seconds count. Cy shared second place once.
    assert club.standings("2027-W09") == [(1, "ada", 50), (2, "bob", 44), (3, "cy", 12)]
    assert club.standings() == []
    assert club.standings("month") == [(1, "bob", 60), (2, "ada", 50), (3, "cy", 14)]
    week = club.get("/standings?period=2027-W09")
    assert (week["days"], week["counted_days"], week["earlier"], week["later"]) == (7, 5, None, "2027-W10")
    assert week["summary"] == "Tuesday Club: Week of 1 March 2027\n🥇 ada: 50\n🥈 bob: 44\n🥉 cy: 12"

    club.plant(bob=90, cy=90)
    expect(club.call("PATCH", days=["mon"], scoring="time"), 200)
    clock.shift(21 * DAY)
    seasons = club.get("/champions")["results"]
    assert [(each["period"], [(row["player"], row["points"]) for row in each["champions"]]) for each in seasons] == [
        ("2027-W10", [("bob", 10), ("cy", 10)]),
        ("2027-W09", [("ada", 50)]),
    ]
    assert len(club.get("/champions?before=2027-W10")["results"]) == 1
    expect(club.call("GET", "/standings?period=2028-01"), 404)
    for bad in "2027-13", "2027-W60", "0001-W01", "9999-12", "all":
        expect(club.call("GET", f"/standings?period={bad}"), 400, "malformed")


@pytest.mark.parametrize("how", ["removed", "left"])
def test_whoever_goes_loses_the_open_deal_and_keeps_closed_days(api, club, clock, how):
    [bob] = club.add(api.account("bob"))
    club.plant(ada=90, bob=80)
    clock.shift(DAY)
    club.plant(ada=90, bob=80)
    assert (club.give("bob", how) if how == "removed" else club.call("POST", "/leave", by=bob)).is_success
    assert club.standings() == [(1, "ada", 18), (2, "bob", 10)]
    assert [row["status"] for row in club.get("/days/today/russian")["results"]] == ["won", "left"]

    clock.shift(DAY)
    expect(club.give("bob", "member") if how == "removed" else club.join(bob), 200)
    assert club.standings() == [(1, "ada", 18), (2, "bob", 10)]


def test_a_member_who_comes_back_the_same_day_has_the_same_game(api, club):
    [bob] = club.add(api.account("bob"))
    club.plant(bob=80)
    expect(club.call("POST", "/leave", by=bob), 204)
    club.add(bob)
    expect(club.start(bob), 200)
    assert club.standings() == [(1, "bob", 10)]


def test_a_game_begun_as_its_player_is_removed_does_not_count(api, club, monkeypatch):
    [bob], enter = club.add(api.account("bob")), contests.enter
    stock()
    monkeypatch.setattr(contests, "enter", lambda *args: club.give("bob", "removed") and enter(*args))
    expect(club.start(bob), 201)
    assert [row["status"] for row in club.get("/days/today/russian")["results"]] == ["left"]


def test_a_void_moves_the_others_up_and_outlasts_leaving(api, club):
    [bob] = club.add(api.account("bob"))
    club.plant(ada=90, bob=80)
    void = f"/days/today/russian/voids/{club.number('bob')}"
    expect(club.call("PUT", void), 204), expect(club.call("PUT", void), 204)
    [notice] = expect(bob.get("/notices"), 200)["results"]
    assert notice["text"] == "An organiser of Tuesday Club voided your result of 1 March."
    expect(club.call("POST", "/leave", by=bob), 204)
    club.add(bob)
    assert club.standings() == [(1, "ada", 10)]
    assert club.get(by=bob)["deals"][0]["result"]["status"] == "voided"
    expect(club.call("DELETE", void), 204)
    assert club.standings() == [(1, "bob", 10), (2, "ada", 8)]


def test_names_stay_text_in_the_csv(api, club, clock):
    club.add(api.account("-2+3"), api.account("007", is_bot=True))
    club.plant(**{"ada": 90, "-2+3": 80})
    clock.shift(DAY)
    club.plant(**{"007": 70})
    assert list(csv.reader(club.call("GET", "/standings/csv").content.decode("utf-8-sig").splitlines())) == [
        ["rank", "player", "bot", "points", "wins", "2027-03-01", "2027-03-02"],
        ["1", "'-2+3", "0", "10", "1", "10", ""],
        ["1", "'007", "1", "10", "1", "", "10"],
        ["3", "ada", "0", "8", "1", "8", ""],
    ]


def test_a_public_daily_is_ranked_among_the_members(api, club):
    club.add(api.account("bob")), api.account("outsider")
    players = {player.username: player for player in Player.objects.all()}
    plant_wins(plant_daily(), {players["outsider"]: 100, players["bob"]: 110, players["ada"]: 120})
    rows = club.get("/leaderboards/russian/today")["results"]
    assert [(row["rank"], row["player"]) for row in rows] == [(1, "bob"), (2, "ada")]
