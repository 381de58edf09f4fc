import re

from django.test import Client

from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_daily
from tests.support.races import LINE, call, game_of, lobby


def under_way(player):
    """Where the home page's list of unfinished games leads."""
    browser = Client()
    browser.force_login(Player.objects.get(username=player.name))
    section = re.search(r'<section[^>]* id="under-way".*?</section>', browser.get("/").text, re.DOTALL)
    return set(re.findall(r'<a [^>]*href="([^"]+)"', section[0])) if section else set()


def test_home_lists_lobbies_and_unfinished_games_in_open_contests(api, running, clock):
    player = api.account()
    player.start(seed="5")
    assert under_way(player) == set()
    race, waiting = running(player, api.guest()), lobby(player)
    variants = ["russian", "purple", "yukon", "scorpion"]
    for variant in variants:
        plant_daily(variant, 1)
    # The first three dailies have large buttons of their own.
    *_, daily = [player.start(variant) for variant in variants]
    racing, others = game_of(player, race), {f"/races/{waiting['id']}", f"/games/{daily['id']}"}
    assert under_way(player) == others | {f"/games/{racing['id']}"}
    expect(call(player, race, "resign"), 200)
    assert under_way(player) == others
    expect(call(player, waiting, "leave"), 204)
    clock.shift(86_400)
    assert under_way(player) == set()


def test_home_does_not_list_a_game_that_is_won(api, running):
    player = api.account()
    player.play(game_of(player, running(player, api.guest())), LINE)
    assert under_way(player) == set()


def test_signing_in_from_a_race_leads_back_to_it(api):
    address = f"/races/{lobby(api.guest())['id']}"
    assert f'href="/account/sign-in?next={address}"' in Client().get(address).text
