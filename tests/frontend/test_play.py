import json
import re

import pytest
from django.utils import timezone

from games.services import starting
from players.models import Player
from tests.support.deals import known_win, plant_daily

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client):
    player = Player.objects.create(username="ada")
    client.force_login(player)
    return player


def start(player, **choice):
    return starting.start(player=player, variant="russian", now=timezone.now(), **choice)[0]


def wish(response):
    return json.loads(re.search(r'id="wish"[^>]*>(.*?)</script>', response.text).group(1))


def test_opening_a_table_makes_no_guest_and_asks_the_database_nothing(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = client.get("/play/russian/daily")

    asked = wish(page)
    assert asked.pop("faceDown")["columns"][-1] == {"hidden": 11, "cards": []}
    assert asked == {"gameId": None, "signedIn": False, "start": {"variant": "russian", "daily": "today"}}


def test_a_seed_resumes_the_players_own_latest_game_on_it(client, player, django_assert_num_queries):
    _, latest = start(player, seed="7"), start(player, seed="7")
    start(Player.objects.create(username="bob"), seed="7")

    with django_assert_num_queries(3):
        assert wish(client.get("/play/russian?seed=+7+"))["gameId"] == str(latest.pk)
    assert wish(client.get("/play/yukon?seed=7"))["gameId"] is None
    assert client.get("/play/russian?seed=7%00").status_code == 400


def test_an_open_daily_gives_away_no_seed_and_no_review(client, player, django_assert_num_queries):
    seed = "a-secret-seed"
    plant_daily(seed=seed, line=known_win()[1])
    game = start(player, daily="today")

    with django_assert_num_queries(6):
        table, review = client.get(f"/games/{game.pk}"), client.get(f"/games/{game.pk}/review")

    assert wish(table)["gameId"] == str(game.pk)
    assert "This review opens at 00:00 UTC" in review.text
    assert seed not in table.text + review.text
    assert wish(client.get(f"/play/russian?seed={seed}"))["gameId"] is None


def test_another_players_game_and_an_unknown_variant_are_not_found(client, player):
    game = start(Player.objects.create(username="bob"), seed="7")

    for path in f"/games/{game.pk}", f"/games/{game.pk}/review", "/play/canfield", "/play/canfield/daily":
        assert client.get(path).status_code == 404


def test_only_an_address_that_would_begin_a_ranked_game_waits_for_start(client, player):
    today, yesterday = plant_daily().date, plant_daily(number=1, days_ago=1).date
    addresses = [
        "/play/russian/daily",
        f"/play/russian?daily={today}",
        f"/play/russian?daily={yesterday}",
        "/play/russian",
    ]

    def waits():
        return [bool(wish(client.get(address))["faceDown"]) for address in addresses]

    assert waits() == [True, True, False, False]
    game = start(player, daily="today")
    assert not any(waits())
    # Were the page to ask for "today", the browser's Back button could enter tomorrow's daily with it.
    assert wish(client.get(addresses[0]))["gameId"] == str(game.pk)


def test_the_page_names_every_module_that_a_first_move_needs_and_no_other(client):
    named = re.findall(r'"modulepreload" href="[^"]*/frontend/js/([^"]*)"', client.get("/play/russian/daily").text)

    assert {"api.js", "table/start.js", "table/layout.js", "table/contests/terms.js"} <= set(named)
    assert "table/contests/daily.js" in named
    assert "table/contests/daily.js" not in client.get("/play/russian").text
    assert not {"table/result.js", "table/coach.js", "table/replay.js", "table/contests/club.js"} & set(named)
    assert "table/arrows.js" not in named
    assert len(named) == len(set(named))
