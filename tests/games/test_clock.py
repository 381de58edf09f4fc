import pytest
import time_machine

from tests.support.api import expect
from tests.support.deals import known_win, plant_daily

SEED, LINE = known_win()


@pytest.fixture
def clock():
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        yield clock


@pytest.fixture
def player(api, clock):
    return api.guest()


def call(player, game, name):
    return expect(player.post(f"/games/{game['id']}/{name}"), 200)


def seconds(player, claim):
    return expect(player.get(f"/claims/{claim['id']}"), 200)["seconds"]


def test_pauses_are_left_out_of_a_practice_win_however_often_they_are_asked_for(player, clock):
    game = player.start(seed=SEED)
    for name in "pause", "pause", "resume", "resume":
        clock.shift(10)
        game = call(player, game, name)
        assert game["paused_at"] == ("2027-03-01T12:00:10Z" if name == "pause" else None)
    assert game["clock_started_at"] == "2027-03-01T12:00:20Z"

    assert seconds(player, player.play(game, LINE)["claim"]) == 20


def test_a_move_or_a_claim_ends_a_pause(player, clock):
    game = call(player, player.start(seed=SEED), "pause")
    clock.shift(100)
    assert player.play(game, LINE[:1])["paused_at"] is None
    clock.shift(7)
    call(player, game, "pause")
    clock.shift(100)

    assert seconds(player, player.submit(game, LINE)) == 7
    assert expect(player.get(f"/games/{game['id']}"), 200)["paused_at"] is None


def test_a_restart_sets_the_clock_to_zero_and_leaves_earlier_wins_their_times(player, clock):
    game = player.start(seed=SEED)
    clock.shift(50)
    first = expect(player.act(game, *LINE, "restart"), 200)
    assert (first["started_at"], first["clock_started_at"]) == ("2027-03-01T12:00:00Z", "2027-03-01T12:00:50Z")
    clock.shift(8)
    second = player.play(first, LINE)

    assert [seconds(player, won["claim"]) for won in (first, second)] == [50, 8]


def test_nothing_stops_or_resets_a_contests_clock_even_once_it_has_closed(player, clock):
    plant_daily()
    game = player.start()
    for wait in 30, 86_400:
        clock.shift(wait)
        expect(player.post(f"/games/{game['id']}/pause"), 403, "forbidden")
        game = call(player, player.play(game, [LINE[0], "restart"]), "resume")
        assert (game["clock_started_at"], game["paused_at"]) == (game["started_at"], None)

    assert seconds(player, player.play(game, LINE)["claim"]) == 86_430
