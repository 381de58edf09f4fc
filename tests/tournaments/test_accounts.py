"""Signing in, renaming, suspending, exporting and deleting."""

import json

from django.utils import timezone

from frontend import personal_data
from players import services
from players.models import Player
from tests.support.api import expect
from tests.support.tournaments import game_of, nicknamed, play, schedule, table


def change(name, **fields):
    player = Player.objects.get(username=name)
    vars(player).update(fields)
    services.save_changes(player)


def test_a_guests_entry_goes_to_the_account(api, ada, director):
    api.account("Bob")
    guest, twin = api.guest(), api.guest()
    path = schedule(ada, guest, twin)
    director.wait(10)
    play(guest, path, 1), play(ada, path, 2)
    further = play(twin, path, 30)
    director.wait(2)
    bob, ada = guest.sign_in("Bob"), twin.sign_in("Ada")
    director.wait(2)
    assert table(api, path) == [("Ada", 1, 2), ("Bob", 2, 1)]
    assert (game_of(ada, path)["id"], game_of(bob, path)["version"]) == (further["id"], 1)


def test_two_entries_with_points_both_stand_and_the_better_goes_on(api, ada, director):
    twin = api.guest()
    path = schedule(ada, twin)
    director.wait(10)
    play(twin, path, 30, resign=True), play(ada, path, 1, resign=True)
    director.wait(4)
    ada = twin.sign_in("Ada")
    director.wait(30)
    play(ada, path, 1)
    director.wait(2)
    assert table(api, path) == [("Ada", 1, 3), ("Ada", 2, 1)]
    assert expect(ada.get(path), 200)["me"]["points"] == 3


def test_renaming_suspending_exporting_and_deleting(api, ada, director):
    bob = nicknamed(api, "Bob")
    path = schedule(ada, bob, weekly=True, listed=True)
    director.wait(10)
    play(ada, path, 30, resign=True), play(bob, path, 1, resign=True)
    director.wait(4)
    replay = f"{path}/rounds/1/replays/{expect(ada.get(path), 200)['me']['entrant']}"
    change("Ada", username="Adele")
    assert table(api, path) == [("Adele", 1, 2), ("Bob (guest)", 2, 1)]

    change("Adele", is_active=False)
    assert table(api, path) == [("Bob (guest)", 1, 1)]
    assert "Adele" not in api.get(path).text + api.get(f"{path}/rounds/1").text + api.get(replay).text
    assert expect(api.get("/tournaments", list="public"), 200)["results"] == []
    change("Adele", is_active=True)
    expect(api.get(replay), 200)

    adele = Player.objects.get(username="Adele")
    lines = "".join(personal_data.lines(adele, timezone.now())).splitlines()
    records = {key: record for line in lines for key, record in json.loads(line).items()}
    assert records["tournament_made"]["name"] == "Friday cup"
    assert [result["place"] for result in records["tournament_entry"]["results"]] == [1]

    services.delete_player(adele)
    director.work("upkeep")
    expect(api.get(replay), 404, "not_found")
    director.wait(30)
    play(bob, path, 1, resign=True)
    director.wait(4)
    shown = expect(api.get(path), 200)
    assert (shown["status"], shown["maker"], shown["next_week"]) == ("finished", None, None)
    assert table(api, path) == [("Bob (guest)", 1, 2)]
