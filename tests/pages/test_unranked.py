"""What the boards show, and what players are told when a win of theirs is not on one."""

import re
from datetime import timedelta

import pytest

from leaderboard.services import results
from tests.leaderboard.support import account, change, win
from tests.support.api import PASSWORD
from tests.support.deals import plant_daily
from tests.support.html import words


@pytest.fixture
def daily(time_machine):
    time_machine.move_to("2027-01-30 23:50Z", tick=False)
    return plant_daily("scorpion")


def test_only_a_voided_player_is_told_of_the_void(daily, ada, browser_of):
    win(ada, daily)
    results.void(player_id=ada.pk, daily=daily, reason="a private note")
    mine, other = browser_of(ada), browser_of(account("Bob"))
    for path in ("/", "/boards/scorpion", "/players/Ada"):
        assert "Staff voided your result in Scorpion on 30 January." in words(mine.get(path))
        assert "private note" not in mine.get(path).text
        assert "voided" not in words(other.get(path))


def test_a_suspended_player_is_told_at_sign_in_but_only_after_the_right_password(ada, client):
    change(ada, is_active=False)

    def said(password):
        return words(client.post("/account/sign-in", {"username": "Ada", "password": password}), 400)

    assert "suspended" not in said("a wrong guess")
    assert "Staff have suspended this account" in said(PASSWORD)
    assert client.get("/api/v1/me").status_code == 401


def test_a_guest_is_told_of_midnight_before_and_after_choosing_a_name(daily, browser_of, time_machine):
    guest = account(None)
    win(guest, daily)
    client = browser_of(guest)
    for path in ("/boards/scorpion", "/account/sign-up", "/account/sign-in"):
        assert re.search(r"win in Scorpion will be ranked only if .* midnight UTC, 10.minutes", words(client.get(path)))

    time_machine.shift(timedelta(minutes=11))
    plant_daily("scorpion", 1)
    missed = "Your win in Scorpion on 30 January is not ranked, because that day ended"
    assert missed in words(client.get("/account/sign-up"))
    assert missed in words(client.post("/account/sign-up", {"username": "Late", "password": PASSWORD}))
    for path in ("/", "/boards/scorpion", "/boards/scorpion/2027-01-30"):
        assert missed in words(client.get(path))


def test_boards_show_points_and_enough_of_each_score_to_explain_its_rank(daily, client):
    for name, over, seconds in [("a", 0, 42.1), ("b", 2, 42.105), ("c", 2, 42.9)]:
        win(account(name), daily, over=over, seconds=seconds, how="undoing")

    assert "1 a 100 points 50 ±0 0:42 2 b 96.15 points 52 +2 0:42" in words(client.get("/boards/scorpion"))
    assert re.findall(r"0:42 ?(\S+)", words(client.get("/boards/scorpion?board=time"))) == [".100", ".105", ".900"]
    standings = client.get("/boards/standings")
    assert "96.15" in words(standings)
    assert 'data-socket="/ws/v1/standings"' in standings.text
