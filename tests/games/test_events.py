"""The event socket and the inbox."""

import json

from live import notices
from players.models import Player
from tests.support.api import expect
from tests.support.races import call, game_of, lobby, race_server


def test_the_socket_tells_of_a_game_as_it_begins_and_a_new_socket_misses_nothing(tmp_path):
    with race_server(tmp_path) as server:
        host, other = server.api.guest(), server.api.guest()
        race = lobby(host, other)
        with other.socket("/events") as events:
            assert events.next() == {"type": "hello", "games": [], "notices": []}
            expect(call(host, race, "start"), 200)
            started = events.next()
        # Before the countdown's end the race would not name the game, and `game_of` would fail.
        game = game_of(other, race)
        assert (started["type"], started["game"]["id"], started["game"]["seed"]) == ("game_started", game["id"], None)
        assert started["game"]["position"] == game["position"]
        with other.socket("/events") as events:
            assert [each["id"] for each in events.next("hello")["games"]] == [game["id"]]


def test_a_game_whose_event_was_lost_is_told_of_long_before_the_routine_check(server):
    with server.api.account("unwoken").socket("/events") as events:
        events.next("hello")
        server.python(
            "from games.models import Contest, Game; from players.models import Player\n"
            "now, deal = datetime.now(UTC), plant_stock(seed='lost', line=['draw'], use='contest')\n"
            "times = {'opens_at': now, 'closes_at': now + timedelta(hours=1)}\n"
            "contest = Contest.objects.create(kind='tournament', key=str(Game().pk), deal=deal, **times)\n"
            "Game.objects.create(contest=contest, deal=deal, player=Player.objects.get(username='unwoken'))"
        )
        # The first routine check is at least 30 seconds after the socket opened.
        assert json.loads(events.connection.recv(timeout=15))["type"] == "game_started"


def test_an_inbox_is_its_owners_alone_and_follows_a_guest_who_signs_in(api):
    guest, ada = api.guest(), api.account("ada")
    for text in "First", "Second":
        notices.send(Player.objects.get(username=None).pk, text, "/somewhere")
    assert expect(ada.get("/notices"), 200)["results"] == []
    second, first = expect(guest.get("/notices"), 200)["results"]
    expect(ada.post("/notices/read", up_to=second["id"]), 204)
    expect(guest.post("/notices/read", up_to=first["id"]), 204)
    inbox = expect(guest.sign_in("ada").get("/notices"), 200)["results"]
    assert [(notice["text"], notice["is_read"]) for notice in inbox] == [("Second", False), ("First", True)]
