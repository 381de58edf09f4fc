from datetime import timedelta

from games.models import Claim
from leaderboard.services import results
from players.models import Player
from tests.leaderboard.support import account, client, listed, win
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

    results.void(player_id=ada.pk, daily=daily)
    assert place(caller, daily) == ("voided", None, 1, None, None)


def test_a_guest_has_a_place_on_offer_and_is_told_if_it_took_a_name_too_late(api, daily, clock):
    guest = api.guest()
    win(Player.objects.get(), daily)
    assert place(guest, daily) == ("guest", 1, 0, 50, None)

    clock.shift(timedelta(days=1))
    signed_up = guest.account()

    assert place(signed_up, daily) == ("late", None, 0, 50, None)


def test_a_held_claim_keeps_all_its_players_wins_off_the_daily_until_it_is_released(api, daily, clock):
    ada = account("ada")
    caller, board = client(api, ada), f"/leaderboards/scorpion/{daily.date}"
    first = win(ada, daily, over=2)

    def hold(reason):
        Claim.objects.filter(pk=first.pk).update(held=reason)
        results.refresh(player_id=ada.pk, daily=daily)

    hold("pace")
    win(ada, daily)
    assert listed(api) == listed(api, "/standings/overall/all") == []
    assert place(caller, daily) == ("held", None, 0, None, None)
    assert caller.get(f"{board}/me").json()["held"] == "pace"

    clock.shift(timedelta(days=1))
    hold("")
    assert listed(api, board, "player", "moves") == [("ada", 50)]
    assert listed(api, "/standings/overall/all", "points", "wins") == [(100, 1)]
