from datetime import timedelta

from leaderboard.services import ranking
from players.models import Player
from tests.leaderboard.support import account, client, win
from tests.support.api import expect


def place(caller, daily):
    answer = expect(caller.get(f"/leaderboards/{daily.variant}/{daily.date}/me"), 200)
    return tuple(answer[field] for field in ("status", "rank", "total", "moves", "points"))


def test_a_place_is_given_as_it_stands_now(api, daily):
    ada = account("ada")
    caller = client(api, ada)
    expect(api.get("/leaderboards/scorpion/today/me"), 401)
    assert place(caller, daily) == ("none", None, 0, None, None)

    win(ada, daily, over=50)
    assert place(caller, daily) == ("ranked", 1, 1, 100, 50)

    win(account("bob"), daily)
    assert place(caller, daily) == ("ranked", 2, 2, 100, 50)

    ranking.void(player_id=ada.pk, daily=daily)
    assert place(caller, daily) == ("voided", None, 1, None, None)


def test_a_guest_has_a_place_on_offer_and_is_told_if_it_took_a_name_too_late(api, daily, clock):
    guest = api.guest()
    win(Player.objects.get(), daily)
    assert place(guest, daily) == ("guest", 1, 0, 50, None)

    clock.shift(timedelta(days=1))
    signed_up = guest.account()

    assert place(signed_up, daily) == ("late", None, 0, 50, None)
