from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
import time_machine
from django.db import connection, connections, transaction
from django.utils import timezone
from openskill.models import PlackettLuce

from common.api import show
from leaderboard.models import Placing
from leaderboard.serializers import PlayerRatingSerializer
from leaderboard.services import ratings, rebuilding
from players import services
from players.models import Player
from tests.leaderboard.support import account, change, derived, together
from tests.support.api import expect
from tests.support.results import plant_players, plant_race


def race(*in_order, race_id=None):
    race_id = race_id or uuid4()
    places = {player.pk: place for place, player in enumerate(in_order, 1)}
    ratings.record(race_id=race_id, variant="russian", places=places, at=timezone.now())
    return race_id


def values(*players):
    return [ratings.of(player.pk, "russian").rating for player in players]


def test_a_race_moves_ratings_as_openskill_does_and_only_once(api):
    ada, bob, cy = map(account, ("Ada", "Bob", "Cy"))
    assert show(PlayerRatingSerializer, ratings.of(ada.pk, "russian")) == {
        "rating": 1500,
        "provisional": True,
        "races": 0,
    }
    race_id = race(ada, bob, cy)
    race(ada, bob, cy, race_id=race_id)

    model = PlackettLuce()
    expected = [round(1500 + 40 * (team[0].mu - 25)) for team in model.rate([[model.rating()] for _ in range(3)])]
    assert values(ada, bob, cy) == expected
    assert expected[0] > 1500 > expected[2]
    assert ratings.changes(race_id)[cy.pk].change == expected[2] - 1500
    assert ratings.of(ada.pk, "yukon").races == 0


def test_a_tie_between_equals_moves_nobody_and_corrected_places_replace_the_first(api):
    ada, bob, race_id = account("Ada"), account("Bob"), uuid4()
    ratings.record(race_id=race_id, variant="russian", places={ada.pk: 1, bob.pk: 1}, at=timezone.now())
    assert values(ada, bob) == [1500, 1500]

    race(bob, ada, race_id=race_id)
    assert values(bob) > [1500] > values(ada)
    assert ratings.of(ada.pk, "russian").races == 1


def test_a_race_with_one_account_rates_nobody(api):
    race(account("Ada"), account(None))
    assert not Placing.objects.exists()


def test_a_rating_is_provisional_and_unlisted_for_ten_races(api):
    ada, bob = account("Ada"), account("Bob")
    for _ in range(9):
        race(ada, bob)
    assert expect(api.get("/ratings/russian"), 200) == []
    race(bob, ada)

    history = expect(api.get("/players/Ada/ratings/russian"), 200)
    assert [(point["place"], point["provisional"]) for point in history] == [(1, True)] * 9 + [(2, False)]
    assert history[-1]["rating"] == 1500 + sum(point["change"] for point in history) == values(ada)[0]
    assert expect(api.get("/players/Ada"), 200)["variants"][0]["rating"] == show(
        PlayerRatingSerializer, ratings.of(ada.pk, "russian")
    )

    def top(**query):
        return [(row["rank"], row["player"]) for row in expect(api.get("/ratings/russian", **query), 200)]

    assert top() == [(1, "Ada"), (2, "Bob")]
    change(ada, is_bot=True)
    change(bob, is_active=False)
    assert (top(), top(bots=True)) == ([], [(1, "Ada")])


def test_a_deleted_accounts_placings_stay_without_its_name(api):
    ada, bob, cy = map(account, ("Ada", "Bob", "Cy"))
    race(ada, bob)
    race(ada, cy)
    before, old_id = values(bob, cy), ada.pk
    services.delete_player(ada)
    rebuilding.all_ratings()

    assert values(bob, cy) == before
    assert before[0] != before[1]
    assert Placing.objects.filter(player=None).exclude(entrant=old_id).count() == 2


def test_after_a_void_every_later_race_is_rated_again_while_new_ones_go_on(work, monkeypatch):
    monkeypatch.setattr(ratings, "PLACINGS_A_STEP", 5)
    cheat, tested, control = account("cheat"), list(map(account, "abc")), list(map(account, "xyz"))
    spoiled = Placing.objects.get(race=race(cheat, tested[0]), player=cheat)
    for a, b, c in (tested, control):
        for order in [(a, b), (c, a, b), (b, c), (a, c)]:
            race(*order)
    assert values(*tested) != values(*control)

    ratings.set_voided(spoiled, voided=True)
    assert ratings.stale_variants() == ["russian"]
    race(*tested)
    race(*control)
    work("upkeep")

    assert values(*tested) == values(*control)
    assert ratings.of(cheat.pk, "russian").races == 0
    assert ratings.changes(spoiled.race) == {}


def test_races_that_end_at_once_are_each_rated_once(api):
    ada, bob, cy = map(account, ("Ada", "Bob", "Cy"))
    twice = partial(race, ada, bob, race_id=uuid4())
    together(twice, twice, partial(race, bob, cy), partial(race, cy, ada))
    live = derived()
    rebuilding.all_ratings()

    assert [ratings.of(player.pk, "russian").races for player in (ada, bob, cy)] == [2, 2, 2]
    assert derived() == live


def test_each_meeting_of_one_pair_within_a_month_counts_for_half_of_the_last(api):
    ada, bob, cy = map(account, ("Ada", "Bob", "Cy"))
    races = [race(ada, bob) for _ in range(10)] + [race(ada, cy)]
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        races.append(race(ada, bob))
    weights = Placing.objects.filter(player=ada).order_by("pk").values_list("weight", flat=True)
    assert list(weights) == [0.5**meetings for meetings in range(10)] + [1, 1]
    gains = [ratings.changes(race_id)[ada.pk].change for race_id in races]
    assert sum(gains[:10]) < 2 * gains[0]
    assert gains[9] == 0 < min(gains[10:])


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for the whole database")
def test_rating_a_race_does_not_wait_for_a_worker_that_holds_one_of_its_players(api):
    """That worker is verifying the player's win, and will ask for the race's lock next."""
    ada, bob = plant_players("ada", "bob")

    def rate():
        with closing(connections["default"]) as own, own.cursor() as cursor:
            cursor.execute("SET lock_timeout = '2s'")
            plant_race("russian", ada, bob)

    with transaction.atomic(), ThreadPoolExecutor() as other_worker:
        Player.objects.select_for_update(no_key=True).get(pk=bob.pk)
        other_worker.submit(rate).result()
    assert ada.ratings.get().rating > bob.ratings.get().rating
