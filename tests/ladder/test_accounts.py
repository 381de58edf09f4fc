"""The leaderboard, and what signing in and changes to an account do to it."""

import json

from django.test import Client

from competitions.ladder.models import LadderGame, LadderRating
from players import services
from players.models import Player
from tests.support.api import expect
from tests.support.ladder import listed, lose, me, result, start, win
from tests.support.results import plant_players


def change(name, **fields):
    player = Player.objects.get(username=name)
    for field, value in fields.items():
        setattr(player, field, value)
    services.save_changes(player)


def test_provisional_ratings_come_last_and_equal_ones_share_a_rank_across_pages(api):
    rows = {"lucky": (2100, True), "ada": (1700, False), "bob": (1600, False), "cy": (1600, False), "di": (900, False)}
    for player, (rating, provisional) in zip(plant_players(*rows), rows.values(), strict=True):
        LadderRating.objects.create(
            player=player, variant="russian", rating=rating, games=9, games_to_go=int(provisional)
        )
    page = expect(api.get("/ladder/russian", size=2), 200)
    assert (page["total"], page["me"]) == (5, None)
    found = page["results"]
    while page["next"]:
        page = expect(api.http.get(page["next"]), 200)
        found += page["results"]
    assert [row["rank"] for row in found] == [1, 2, 2, 4, 5]
    assert [row["player"] for row in found if row["rank"] != 2] == ["ada", "di", "lucky"]
    assert listed(api, "purple") == []


def test_a_rating_is_provisional_for_ten_games(api):
    ada = api.account()
    assert [lose(ada) and me(ada)["provisional"] for _ in range(10)] == [True] * 9 + [False]


def test_a_guest_is_listed_once_named_with_the_same_rating(api, work):
    guest = api.guest()
    rating = win(guest, work)["rating"]
    assert (me(guest)["rating"], me(guest)["rank"], listed(api)) == (rating, None, [])
    assert (me(guest.account("Ada"))["rating"], listed(api)) == (rating, ["Ada"])


def test_an_account_with_no_rating_takes_the_guests_and_has_to_confirm_it(api):
    api.account("Ada")
    guest = api.guest()
    rating, game = lose(guest)["rating"], start(guest)
    LadderRating.objects.update(sigma=50, games_to_go=0)
    ada = guest.sign_in("Ada")
    assert me(ada) == {"rank": 1, "player": "Ada", "rating": rating, "games": 1, "provisional": True}
    assert LadderRating.objects.get().sigma == 350
    assert expect(ada.post("/ladder", variant="russian"), 200)["id"] == game["id"]
    expect(ada.post(f"/games/{game['id']}/resign"), 200)
    assert me(ada)["games"] == 2


def test_no_guest_moves_a_rating_that_the_account_has(api, work):
    ada, lucky, unlucky = api.account("Ada"), api.guest(), api.guest()
    lose(ada)
    before, own = me(ada), start(ada)
    won, promising = win(lucky, work), start(lucky)
    lose(unlucky), lose(unlucky, "purple")
    lucky.sign_in("Ada"), unlucky.sign_in("Ada")

    assert me(ada) == before
    assert me(ada, "purple")["games"] == 1
    brought = result(ada, {"id": won["game"]})
    assert (brought["result"], brought["change"]) == ("won", None)
    assert result(ada, promising)["result"] == "cancelled"
    assert expect(ada.post("/ladder", variant="russian"), 200)["id"] == own["id"]


def test_a_guest_cannot_bring_a_rating_and_leave_a_losing_game_behind(api, work):
    ada, guest = api.account("Ada"), api.guest()
    own = start(ada)
    win(guest, work), start(guest)
    guest.sign_in("Ada")
    assert (me(ada)["rating"], me(ada)["games"]) == (1500, 0)
    assert expect(ada.post("/ladder", variant="russian"), 200)["id"] == own["id"]


def test_the_board_follows_renaming_moving_to_the_bots_and_suspension(api):
    lose(api.account("Ada")), lose(api.account("Robot", is_bot=True))
    assert (listed(api), listed(api, bots="true")) == (["Ada"], ["Robot"])
    change("Ada", username="Eve")
    assert listed(api) == ["Eve"]
    change("Eve", is_bot=True)
    assert (listed(api), sorted(listed(api, bots="true"))) == ([], ["Eve", "Robot"])
    change("Eve", is_active=False)
    assert listed(api, bots="true") == ["Robot"]


def test_the_download_has_every_ladder_game_and_deleting_leaves_none(api):
    ada = api.account("Ada")
    lost, game = lose(ada), start(ada)
    browser, player = Client(), Player.objects.get(username="Ada")
    browser.force_login(player)
    lines = [json.loads(line) for line in browser.get("/account/data").getvalue().splitlines()]
    assert [line["ladder_rating"]["rating"] for line in lines if "ladder_rating" in line] == [lost["rating"]]
    games = {line["ladder_game"]["game"]: line["ladder_game"]["win_shares"] for line in lines if "ladder_game" in line}
    assert games == {lost["game"]: lost["win_shares"], game["id"]: None}

    services.delete_player(player)
    assert (listed(api), LadderGame.objects.count(), LadderRating.objects.count()) == ([], 0, 0)
