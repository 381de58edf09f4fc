"""What two accounts that one person controls can and cannot gain."""

from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.races.models import Ticket
from games.models import Contest, Deal
from games.services import supply
from leaderboard.services import ratings, rebuilding
from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import LINE, SEED, call, game_of, moment, read

FIRST_WIN = 105


@pytest.fixture
def match(api, clock):
    """`match(first, second)` is a quick match on `known_win`'s deal, in its countdown."""

    def match(first, second, *, both_ask=True):
        # A seed is dealt only once, so an earlier race gives it up.
        Deal.objects.filter(seed=SEED).update(seed=f"used{Contest.objects.count()}")
        plant_stock()
        clock.shift(supply.LATELY)  # Players who have just had several deals would wait for a spare one.
        expect(first.post("/quick-match", variant="russian"), 200)
        Ticket.objects.update(entered_at=timezone.now() - timedelta(minutes=1))  # Long enough for any gap in rating.
        ticket = expect(second.post("/quick-match", variant="russian"), 200)
        if both_ask:
            expect(first.get("/quick-match"), 200)
        return read(api, {"id": ticket["race"]})

    return match


def rating(player):
    return ratings.of(Player.objects.get(username=player.name).pk, "russian").rating


def play_out(race, clock, *, winner, loser, losers_actions):
    clock.move_to(moment(race, "starts_at"))
    loser.play(game_of(loser, race), losers_actions)
    clock.shift(1)
    expect(call(loser, race, "resign"), 200)
    winner.play(game_of(winner, race), LINE[:-1])
    clock.shift(1)
    return expect(call(winner, race, "resign"), 200)


def test_resigning_in_the_countdown_seven_times_gives_nothing_and_costs_every_time(api, clock, match):
    farmer, helper = api.account(), api.account()
    helpers = [rating(helper)]
    for _ in range(7):
        race = match(farmer, helper)
        for player in (helper, farmer):
            clock.shift(1)
            race = expect(call(player, race, "resign"), 200)
        helpers.append(rating(helper))
    own = race["players"][race["seat"] - 1]
    assert (own["place"], own["rating"]) == (1, {"rating": 1500, "provisional": True, "change": 0, "counted": False})
    assert helpers == sorted(set(helpers), reverse=True)
    rebuilding.all_ratings()
    assert (rating(farmer), rating(helper)) == (1500, helpers[-1])


@pytest.mark.parametrize(
    ("losers_actions", "gain"),
    [(LINE[:5], 0), ([LINE[0], "undo"] * 40, 0), (LINE[:40], FIRST_WIN), ([*LINE[:40], "restart"], FIRST_WIN)],
    ids=["a few moves", "one move many times", "a real game", "a real game, restarted out of spite"],
)
def test_a_win_counts_only_if_the_loser_really_played(api, clock, match, losers_actions, gain):
    winner, loser = api.account(), api.account()
    play_out(match(winner, loser), clock, winner=winner, loser=loser, losers_actions=losers_actions)
    assert (rating(winner), rating(loser)) == (1500 + gain, 1500 - FIRST_WIN)


def test_a_winner_who_hardly_played_gains_nothing(api, clock, match):
    winner, loser = api.account(), api.account()
    race = match(winner, loser)
    clock.move_to(moment(race, "starts_at"))
    loser.play(game_of(loser, race), LINE[:40])
    expect(call(loser, race, "resign"), 200)
    clock.shift(900)
    assert read(api, race)["status"] == "finished"
    assert (rating(winner), rating(loser)) == (1500, 1500 - FIRST_WIN)


def test_one_who_closed_the_tab_before_hearing_of_the_match_is_not_rated(api, clock, work, match):
    gone, present = api.account(), api.account()
    race = match(gone, present, both_ask=False)
    clock.move_to(moment(race, "starts_at"))
    present.play(game_of(present, race), LINE)
    work()
    clock.shift(900)
    assert read(api, race)["status"] == "finished"
    assert (rating(gone), rating(present)) == (1500, 1500)
