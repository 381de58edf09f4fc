"""What a daily's boards show once a guest who had opened it signs in to an account that had too."""

from datetime import timedelta

import pytest
import time_machine

from tests.support.api import expect
from tests.support.deals import known_win, plant_daily

LINE = known_win()[1]


@pytest.fixture
def clock():
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        yield clock


@pytest.fixture
def ada(api, clock):
    plant_daily()
    return api.account("ada")


@pytest.fixture
def win(clock):
    def win(player, game):
        """The rest of the line, a second a move."""
        for move in LINE[game["moves"] :]:
            clock.shift(1)
            game = player.play(game, [move])
        return game

    return win


def boards(api):
    """Ada's seconds on each board that has her."""
    pages = {name: api.get("/leaderboards/russian/2027-03-01", board=name) for name in ("moves", "time", "clean")}
    return {name: row["seconds"] for name, page in pages.items() for row in expect(page, 200)["results"]}


@pytest.mark.parametrize("days_later", [0, 2])
def test_results_that_stand_are_kept(api, ada, work, clock, win, days_later):
    phone = api.guest()
    phone.play(phone.start(), LINE[:3])
    clock.shift(1000)
    won = win(ada, ada.start())
    work()
    assert boards(api) == dict.fromkeys(["moves", "time", "clean"], len(LINE))
    clock.shift(timedelta(days=days_later))
    merged = phone.sign_in("ada")
    assert boards(api) == dict.fromkeys(["moves", "time", "clean"], len(LINE))
    assert [game["id"] for game in expect(merged.get("/games"), 200)["results"]] == [won["id"]]


def test_a_later_win_is_timed_from_the_first_sight_and_is_clean_if_the_other_game_had_no_move(
    api, ada, work, clock, win
):
    phone = api.guest()
    ada.start()
    clock.shift(1000)
    phone.play(phone.start(), LINE[:20])
    merged = phone.sign_in("ada")
    win(merged, merged.start())
    work()
    assert boards(api) == dict.fromkeys(["moves", "time", "clean"], 1000 + len(LINE) - 20)


@pytest.mark.parametrize("verified_first", [True, False])
def test_a_guests_win_answers_for_what_the_account_had_tried(api, ada, work, clock, win, verified_first):
    phone = api.guest()
    ada.play(ada.start(), LINE[:5])
    clock.shift(1000)
    win(phone, phone.start())
    if verified_first:
        work()
    phone.sign_in("ada")
    work()
    assert boards(api) == dict.fromkeys(["moves", "time"], 1000 + len(LINE))


def test_a_guests_faster_win_does_not_replace_the_accounts_timed_one(api, ada, work, clock, win):
    phone, game = api.guest(), ada.start()
    clock.shift(500)
    win(ada, game)
    win(phone, phone.start())
    work()
    phone.sign_in("ada")
    assert boards(api) == dict.fromkeys(["moves", "time", "clean"], 500 + len(LINE))
