"""How two players get into each kind of contest, for the secrecy test. A new kind needs a function here.

Each gets the one deal in the supply, the two players and a clock that stands still. It returns the player's game, the
rival's game (None if the kind has no room for one), and the ids of whatever else it made, to be tried in every address.
"""

from datetime import timedelta

from django.utils import timezone

from dailies.models import Daily
from games.services import supply
from tests.support import races, tournaments
from tests.support.api import expect
from tests.support.ladder import plant_measured


def daily(deal, player, rival, clock):
    supply.withdraw(deal)
    Daily.create(deal, timezone.now().date())
    return player.start(deal.variant), rival.start(deal.variant), []


def race(deal, player, rival, clock):
    race = races.lobby(player, rival, variant=deal.variant)
    clock.move_to(races.moment(expect(races.call(player, race, "start"), 200), "starts_at"))
    return races.game_of(player, race), races.game_of(rival, race), [race["id"]]


def ladder(deal, player, rival, clock):
    plant_measured(deal.variant, seed=deal.seed, line=deal.line.split())
    return expect(player.post("/ladder", variant=deal.variant), 201), None, []


def club(deal, player, rival, clock):
    made = expect(player.post("/clubs", name="Club", variants=[deal.variant], time_zone="UTC"), 201)
    member = expect(rival.post(f"/clubs/{made['id']}/join", invite=made["invite"]), 200)
    games = [each.start(deal.variant, club=made["id"]) for each in (player, rival)]
    numbers = [row["id"] for row in expect(player.get(f"/clubs/{member['id']}/members"), 200)["results"]]
    return *games, [made["id"], numbers[1]]


def challenge(deal, player, rival, clock):
    made = expect(rival.post("/challenges", variant=deal.variant), 201)
    joined = [(each, expect(each.post(f"/challenges/{made['id']}/join"), 200)) for each in (player, rival)]
    return *(expect(each.get(f"/games/{view['game']}"), 200) for each, view in joined), [made["id"]]


def tournament(deal, player, rival, clock):
    path = tournaments.schedule(player, rival, variant=deal.variant, listed=True)
    tournaments.advance()
    clock.shift(timedelta(seconds=10))
    games = [tournaments.game_of(each, path) for each in (player, rival)]
    return *games, [path.rpartition("/")[2], expect(rival.get(path), 200)["me"]["entrant"]]


ENTER = {
    "challenge": challenge,
    "club": club,
    "daily": daily,
    "race": race,
    "ladder": ladder,
    "tournament": tournament,
}
