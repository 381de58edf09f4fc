import pytest

from live import hub
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import call, column, name_of, read


@pytest.fixture
def ended(api, running, clock):
    """Three guests, and their finished race."""
    players = [api.guest() for _ in range(3)]
    race = running(*players)
    clock.shift(900)
    plant_stock(number=1)
    return players, read(api, race)


def test_guests_keep_their_names_in_a_rematch_whatever_seats_they_take(api, ended):
    players, race = ended
    expect(players[0].request("PATCH", "/me", json={"nickname": "Red Queen"}), 200)
    for player in reversed(players):
        rematch = expect(call(player, race, "rematch"), 200)
    assert column(rematch, "player")[::-1] == column(read(api, race), "player")
    assert column(rematch, "player")[-1] == "Red Queen (guest)"


def test_both_races_say_who_the_rematch_waits_for_and_one_who_missed_it_is_told_where_it_is(api, ended):
    (first, second, late), race = ended
    rematch = expect(call(second, race, "rematch"), 200)
    assert rematch["waiting_for"] == [name_of(first), name_of(late)]
    assert column(read(late, race), "in_rematch") == [False, True, False]
    expect(call(first, race, "rematch"), 200)
    assert not read(late, race)["rematch_started"]
    assert expect(call(second, rematch, "start"), 200)["waiting_for"] == []
    assert read(late, race)["rematch_started"]
    assert expect(call(late, race, "rematch"), 409, "race_started")["race"] == rematch["id"]


def test_the_old_race_hears_at_once_of_each_change_to_its_rematch(api, ended, monkeypatch):
    (first, second, _), race = ended
    events = []
    monkeypatch.setattr(hub, "publish", events.append)

    def heard(player, of, verb):
        events.clear()
        assert call(player, of, verb).is_success
        return f"race.{race['id'].replace('-', '')}" in {event.topic for event in events}

    rematch = expect(call(first, race, "rematch"), 200)
    assert heard(first, rematch, "leave")
    assert read(second, race)["rematch"] is None
    rematch = expect(call(first, race, "rematch"), 200)
    assert heard(second, rematch, "join")
    assert heard(first, rematch, "start")
