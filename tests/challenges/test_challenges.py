import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from competitions.challenges import tasks
from competitions.challenges.services import entering
from frontend import personal_data
from games.services import supply
from players import services
from players.models import Player
from tests.support.api import expect
from tests.support.deals import known_win, plant_stock

SEED, LINE = known_win()


@pytest.fixture(autouse=True)
def clock(api):
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        plant_stock()
        yield clock


def make(host, **choices):
    return "/challenges/" + expect(host.post("/challenges", variant="russian", **choices), 201)["id"]


def join(player, path):
    return expect(player.get(f"/games/{expect(player.post(f'{path}/join'), 200)['game']}"), 200)


def places(client, path):
    return [(each["place"], each["player"], each["moves"]) for each in expect(client.get(path), 200)["players"]]


def inbox(player):
    return [notice["text"] for notice in expect(player.get("/notices"), 200)["results"]]


def record(player):
    return [tuple(row.values()) for row in expect(player.get("/me/head-to-head"), 200)["results"]]


def test_a_named_challenge_is_played_hours_apart_and_ends_when_both_have_finished(api, work, clock):
    ada, bob = api.account("ada"), api.account("bob")
    path = make(ada, opponent="BOB", scoring="time")
    assert inbox(bob) == ["ada challenges you to Russian Solitaire."]
    expect(api.guest().post(f"{path}/join"), 409, "challenge_full")
    game = ada.play(join(ada, path), LINE[:20])
    assert (game["mode"], game["seed"]) == ("challenge", None)
    clock.shift(100)
    ada.play(game, LINE[20:])
    work("claims")
    expect(bob.get(f"{path}/ghosts"), 403, "forbidden")
    expect(api.get(f"{path}/replays"), 403, "deal_open")
    expect(ada.get(f"/games/{game['id']}/hint"), 403, "deal_open")

    clock.shift(timedelta(hours=5))
    game = join(bob, path)
    assert join(bob, path) == game
    [ghost] = expect(bob.get(f"{path}/ghosts"), 200)["results"]
    assert (ghost["player"], ghost["steps"][-1]) == ("ada", {"seconds": 100, "progress": 1, "cards_up": 52})
    clock.shift(60)
    bob.play(game, LINE)
    clock.shift(1)
    work("claims")

    assert inbox(ada)[::-1] == [
        f"bob answered your Russian Solitaire challenge with a win in {len(LINE)} moves.",
        "Your Russian Solitaire challenge has ended. See the places and the replays.",
    ]
    assert places(api, path) == [(1, "bob", len(LINE)), (2, "ada", len(LINE))]
    replays = expect(api.get(f"{path}/replays"), 200)
    assert (replays["seed"], [each["line"] for each in replays["players"]]) == (SEED, [list(LINE)] * 2)
    assert (record(ada), record(bob)) == ([("bob", 0, 1, 0)], [("ada", 1, 0, 0)])

    plant_stock(number=1)
    back = expect(ada.post(f"{path}/back"), 201)
    assert (back["opponent"], back["scoring"], inbox(bob)[0]) == ("bob", "time", inbox(bob)[-1])


def test_at_the_deadline_the_unfinished_are_placed_by_progress_and_a_late_win_does_not_count(api, work, clock):
    ada, bob = api.account("ada"), api.account("bob")
    path = make(ada, scoring="first_try")
    behind, ahead = ada.play(join(ada, path), LINE[:1]), bob.play(join(bob, path), LINE[:30])
    expect(bob.act(ahead, "undo"), 422, "illegal_move")
    expect(ada.post(f"{path}/end"), 409, "still_playing")
    expect(ada.post(f"{path}/back"), 409, "still_playing")
    clock.shift(entering.USUAL_TIME)
    ada.play(behind, LINE[1:])
    work("claims")
    tasks.sweep()
    assert record(bob) == [("ada", 1, 0, 0)]
    assert places(api, path) == [(1, "bob", None), (2, "ada", None)]
    expect(api.guest().post(f"{path}/join"), 409, "challenge_ended")


def test_the_hosts_seat_is_kept_and_only_the_host_ends_it_early(api, work):
    host, friend, other = api.guest(), api.guest(), api.guest()
    path = make(host, seats=2)
    friend.post(f"/games/{join(friend, path)['id']}/resign")
    expect(other.post(f"{path}/join"), 409, "challenge_full")
    expect(friend.post(f"{path}/end"), 403, "forbidden")
    assert expect(other.get("/challenges"), 200)["results"] == []
    assert len(expect(friend.get("/challenges"), 200)["results"]) == 1
    for _ in range(2):
        assert expect(host.post(f"{path}/end"), 200)["finished"]


def test_signing_in_suspending_exporting_and_deleting_cover_a_challenge(api, work):
    guest, bob, _ = api.guest(), api.account("bob"), api.account("ada")
    path = make(guest)
    guest.play(join(guest, path), LINE)
    bob.post(f"/games/{join(bob, path)['id']}/resign")
    work("claims")
    ada = guest.sign_in("ada")
    assert expect(ada.post(f"{path}/end"), 200)["host"] == "ada"
    assert record(bob) == [("ada", 0, 1, 0)]
    account = Player.objects.get(username="ada")
    exported = map(json.loads, "".join(personal_data.lines(account, timezone.now())).splitlines())
    assert [row["challenge"]["link"] for row in exported if "challenge" in row] == [path]

    Player.objects.filter(username="ada").update(is_active=False)
    assert (places(bob, path), record(bob)) == ([(1, "bob", None)], [])
    services.delete_player(account)
    assert expect(bob.get(path), 200)["host"] is None


def test_limits_and_wrong_choices_are_refused_in_words(api, work, monkeypatch):
    ada = api.account("ada")
    # Ignoring a misspelt opponent would open the challenge to anyone with its link.
    expect(ada.post("/challenges", variant="russian", oponent="bob"), 400, "malformed")
    for name in "ada", "nobody":
        expect(ada.post("/challenges", variant="russian", opponent=name), 422, "no_opponent")
    for wrong in {"seats": 51}, {"closes_at": "2027-06-01T00:00Z"}, {"closes_at": "2027-03-01T11:00Z"}:
        expect(ada.post("/challenges", variant="russian", **wrong), 400, "malformed")
    make(ada)
    expect(ada.post("/challenges", variant="russian"), 503, "dealing")
    monkeypatch.setattr(supply, "top_up", lambda variant: not plant_stock(variant, number=1))
    work("solver")
    make(ada)
    monkeypatch.setattr(entering, "MOST_OPEN", 2)
    expect(ada.post("/challenges", variant="russian"), 409, "too_many_challenges")


def test_the_links_preview_gives_the_score_to_beat_and_a_name_stays_text(api, work, client):
    host = api.guest()
    path = make(host)
    host.play(join(host, path), LINE)
    work("claims")
    Player.objects.update(chosen_nickname='"><img src=x>')
    page = client.get(path).text
    assert f"(guest) won in {len(LINE)} moves. Beat that by Wednesday." in " ".join(page.split()).replace(" .", ".")
    assert "<img src=x>" not in page
    picture = page.partition('og:image" content="http://testserver')[2].partition('"')[0]
    assert client.get(picture)["Content-Type"] == "image/png"


def test_a_deleted_accounts_name_leaves_other_inboxes(api):
    bob = api.account("bob")
    make(api.account("ada"), opponent="bob")
    assert len(inbox(bob)) == 1
    services.delete_player(Player.objects.get(username="ada"))
    assert inbox(bob) == []
