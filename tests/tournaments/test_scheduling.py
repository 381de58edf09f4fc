"""Who may schedule, join and cancel, the limits, clubs' tournaments, and repeating every week."""

import pytest
from django.test import Client

from competitions.tournaments.models import Tournament
from competitions.tournaments.services import entering, scheduling
from games.models import Contest, Game
from players.models import Player
from tests.support.api import expect
from tests.support.tournaments import ask, game_of, play, schedule, table


def test_a_mistaken_request_is_refused_with_its_reason(api, ada):
    expect(ask(api.guest()), 403, "account_needed")
    mistakes = [
        ({"seconds_ahead": -61}, "passed"),
        ({"starts_at": "9999-12-31T23:59:59-12:00"}, "a year"),
        ({"starts_at": "0001-01-01T00:00", "time_zone": "Asia/Tokyo"}, "passed"),
        ({"rounds": 11}, "rounds"),
        ({"pause": 0}, "pause"),
        ({"time_zone": "Mars/Olympus"}, "time zone"),
        ({"name": "<b>Cup</b>"}, "A name"),
        ({"clubs": "x"}, "no field"),
    ]
    for terms, words in mistakes:
        assert words in expect(ask(ada, **terms), 400, "malformed")["detail"]
    assert not Tournament.objects.exists()


def test_each_count_has_a_limit_and_bots_need_leave(api, ada, monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_SCHEDULED", 2)
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 2)
    bot, bob = api.account(is_bot=True), api.guest()
    people, anyone = schedule(ada), schedule(ada, bot, bot, bots=True)
    expect(ask(ada), 409, "too_many_tournaments")
    expect(bot.post(f"{people}/join"), 403, "people_only")
    expect(bob.post(f"{anyone}/join"), 409, "tournament_full")
    monkeypatch.setattr(entering, "MOST_ENTERED", 1)
    expect(bot.post(f"{anyone}/leave"), 200)
    expect(bob.post(f"{anyone}/join"), 200)
    expect(bob.post(f"{people}/join"), 409, "too_many_tournaments")


def test_only_the_host_cancels_and_only_before_the_start(api, ada, director):
    bob = api.guest()
    path = schedule(ada, bob, listed=True)
    director.wait(5)
    expect(bob.request("DELETE", path), 403, "not_host")
    assert len(expect(api.get("/tournaments", list="public"), 200)["results"]) == 1
    expect(ada.request("DELETE", path), 204)
    assert (Game.objects.count(), Contest.objects.count()) == (0, 0)
    assert expect(bob.get("/notices"), 200)["results"][0]["text"] == "Friday cup was cancelled."
    path = schedule(ada)
    assert expect(api.get("/tournaments", list="public"), 200)["results"] == []
    director.wait(10)
    expect(ada.request("DELETE", path), 409, "tournament_started")


def test_a_clubs_tournament_does_not_exist_for_outsiders(api, ada, director):
    club = expect(ada.post("/clubs", name="Chess", variants=["purple"], time_zone="Europe/Paris"), 201)
    member, outsider = api.account("Bob"), api.account("Eve")
    expect(member.post(f"/clubs/{club['id']}/join", invite=club["invite"]), 200)
    expect(ask(member, club=club["id"]), 403, "not_organiser")
    expect(ask(outsider, club=club["id"]), 404, "not_found")
    path = schedule(ada, member, club=club["id"], listed=True, time_limit=5)
    director.wait(10)
    play(member, path, 3)
    director.wait(7)
    entrant = expect(member.get(path), 200)["me"]["entrant"]
    calls = [path + end for end in ("", "/standings", "/rounds/1", f"/rounds/1/replays/{entrant}")]
    pages = [path + end for end in ("", "/projector", "/rounds/1", "/calendar.ics")]
    pages.append(f"/clubs/{club['id']}/tournaments")

    def statuses(player):
        browser = Client()
        if player.name:
            browser.force_login(Player.objects.get(username=player.name))
        listed = [
            row for which in ("own", "public") for row in player.get("/tournaments", list=which).json()["results"]
        ]
        assert bool(listed) == ("Friday cup" in browser.get("/tournaments").text)
        found = {player.get(call).status_code for call in calls} | {browser.get(page).status_code for page in pages}
        return found, len(listed)

    assert statuses(member) == ({200}, 1)
    expect(member.post(f"/clubs/{club['id']}/leave"), 204)
    for player in (api, outsider, member):
        assert statuses(player) == ({404}, 0)
    for method, end in (("POST", "/join"), ("POST", "/leave"), ("DELETE", "")):
        expect(outsider.request(method, path + end), 404, "not_found")
    assert table(ada, path)[0] == ("Bob", 1, 1)
    # The club goes with its last member, and so does the round that was about to open.
    expect(ada.post(f"/clubs/{club['id']}/leave"), 204)
    assert (Tournament.objects.count(), Contest.objects.count()) == (0, 1)


@pytest.mark.parametrize(
    ("first", "starts"),
    [
        ("2027-03-19T19:01", ["03-19T18:01", "03-26T18:01", "04-02T17:01"]),
        # On 28 March the clocks skip from 02:00 to 03:00.
        ("2027-03-21T02:30", ["03-21T01:30", "03-28T01:30", "04-04T00:30"]),
    ],
)
def test_a_weekly_one_keeps_its_local_time_until_nobody_comes(ada, director, first, starts):
    path = first_week = schedule(ada, starts_at=first, time_zone="europe/paris", weekly=True, rounds=1, time_limit=5)
    for start in starts:
        assert expect(ada.get(path), 200)["starts_at"] == f"2027-{start}:00Z"
        director.clock.move_to(f"2027-{start}Z")
        director.wait(2)
        assert game_of(ada, path)
        director.wait(6)
        path = f"/tournaments/{expect(ada.get(first_week), 200)['next_week']}"
    assert list(Tournament.objects.values_list("due_at", flat=True)) == [None] * 3
