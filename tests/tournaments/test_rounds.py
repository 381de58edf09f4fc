"""A tournament from its lobby to its end, with the worker and the clock in the test's hands."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from competitions.tournaments.models import Entrant, Round
from games.models import Claim, Deal
from games.services import claims
from tests.support.api import expect
from tests.support.results import plant_players
from tests.support.tournaments import game_of, nicknamed, play, schedule, table, winning_line


def state(player, path, *fields):
    shown = expect(player.get(path), 200)
    return tuple(shown[field] for field in fields)


def inbox(player):
    return [notice["text"] for notice in expect(player.get("/notices"), 200)["results"]]


def test_points_go_by_place_and_the_unfinished_are_placed_by_progress(api, ada, director):
    bob, cy, away = (nicknamed(api, name) for name in ("Bob", "Cy", "Away"))
    path = schedule(ada, bob, cy, away)
    director.wait(9)
    assert state(ada, path, "status", "round", "game") == ("waiting", 0, None)
    assert expect(ada.get("/games"), 200)["results"] == []
    assert inbox(bob) == ["Round 1 of Friday cup is starting."]
    director.wait(1)
    first = game_of(ada, path)
    assert first["position"] == game_of(away, path)["position"]
    play(ada, path), play(bob, path, 30), play(cy, path, 30)
    director.wait(2)
    standing = [("Ada", 1, 3), ("Bob (guest)", 2, 2), ("Cy (guest)", 2, 2), ("Away (guest)", 4, 0)]
    assert table(api, path) == standing
    replay = f"{path}/rounds/1/replays/{expect(ada.get(path), 200)['me']['entrant']}"
    expect(bob.get(replay), 403, "deal_open")

    director.wait(598)
    assert state(api, path, "round", "next_round_at") == (1, "2027-03-19T18:10:40Z")
    assert expect(api.get(replay), 200)["line"] == list(winning_line(first))
    # A game can be played on after its round, to no effect.
    play(away, path)
    director.wait(30)
    assert table(api, path) == standing
    assert game_of(ada, path)["position"] != first["position"]
    play(away, path)
    director.wait(5)
    play(bob, path), play(cy, path, 30, resign=True), play(ada, path, 1, resign=True)
    director.wait(4)
    assert state(api, path, "status", "round", "next_round_at") == ("finished", 2, None)
    assert table(api, path) == [("Bob (guest)", 1, 5), ("Ada", 2, 4), ("Cy (guest)", 2, 4), ("Away (guest)", 2, 4)]
    assert [row["status"] for row in expect(api.get(f"{path}/rounds/2"), 200)["results"]] == [
        *["won"] * 2,
        *["unfinished"] * 2,
    ]
    assert inbox(bob) == ["Friday cup has finished. See the results."]
    expect(api.guest().post(f"{path}/join"), 409, "tournament_over")


def test_late_entrants_and_those_who_come_back_play_the_rounds_that_remain(api, ada, director):
    bob, late, later = api.guest(), api.guest(), api.guest()
    path = schedule(ada, bob, rounds=3, time_limit=20, scoring="first_try")
    director.wait(10)
    expect(bob.act(play(bob, path, 1), "undo"), 422, "illegal_move")
    assert expect(late.post(f"{path}/join"), 200)["game"] is None
    assert expect(bob.post(f"{path}/leave"), 200)["me"]["withdrawn"]
    director.wait(25)
    expect(later.post(f"{path}/join"), 200)
    director.wait(25)
    assert game_of(late, path)["started_at"] == game_of(later, path)["started_at"] == game_of(ada, path)["started_at"]
    assert state(bob, path, "round", "game") == (2, None)
    assert expect(bob.post(f"{path}/join"), 200)["me"]["points"] == 1
    director.wait(25)
    assert expect(late.post(f"{path}/leave"), 200)["me"]["withdrawn"]
    director.wait(25)
    assert game_of(bob, path)["version"] == 0
    assert state(late, path, "round", "game") == (3, None)


def test_no_round_is_lost_to_an_outage(ada, director):
    path = schedule(ada)
    director.wait(5)
    unseen = Round.objects.get(number=1).contest.deal.seed
    director.outage(3600)
    director.wait(31)
    assert state(ada, path, "status", "round") == ("running", 1)
    assert Round.objects.get(number=1).contest.deal.seed != unseen
    play(ada, path)
    director.outage(3600)
    director.wait(0)
    assert state(ada, path, "round", "next_round_at") == (1, "2027-03-19T20:01:06.010000Z")
    # The task that verifies the win was lost too. The round stays unsettled until a sweep has found it.
    assert not expect(ada.get(path), 200)["schedule"][0]["settled"]
    claims.verify(Claim.objects.get().pk)
    director.wait(31)
    shown = expect(ada.get(path), 200)
    assert (shown["round"], shown["schedule"][0]["settled"], shown["me"]["results"][0]["status"]) == (2, True, "won")


def test_a_win_that_was_stored_after_its_round_was_settled_counts(api, ada, director):
    path = schedule(ada, rounds=1, time_limit=5)
    director.wait(18)
    assert state(api, path, "status") == ("finished",)
    director.clock.shift(-4)
    play(ada, path)
    director.clock.shift(4)
    director.wait(0)
    assert table(api, path) == [("Ada", 1, 1)]


def test_a_round_waits_a_little_for_its_level(ada, director):
    path = schedule(ada, level="expert", pause=1)
    director.wait(39)
    assert state(ada, path, "status") == ("waiting",)
    director.wait(3)
    assert game_of(ada, path)["difficulty"] == "medium"
    Deal.objects.filter(pk=Deal.objects.filter(use="supply").first().pk).update(difficulty="expert")
    play(ada, path, 1, resign=True)
    director.wait(4)
    assert game_of(ada, path)["difficulty"] == "expert"


def test_an_answer_and_its_queries_do_not_grow_with_the_field(ada, director):
    path = schedule(ada)
    measures = []
    for names in (range(100, 200), range(200, 900)):
        players = plant_players(*(f"bot{number}" for number in names))
        Entrant.objects.bulk_create(Entrant(tournament_id=path.rpartition("/")[2], player=each) for each in players)
        with CaptureQueriesContext(connection) as queries:
            measures.append((len(ada.get(path).content), len(queries)))
    assert measures[0] == measures[1]
    shown = expect(ada.get(path), 200)
    rest = expect(ada.get(f"{path}/standings", cursor=shown["next"]), 200)
    assert (shown["total"], shown["players"][-1]["player"], rest["results"][0]["player"]) == (801, "bot118", "bot119")
