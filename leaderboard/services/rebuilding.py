"""Working out everything derived again, in short transactions, so that a running server carries on."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef

from common.queue import pause_between_steps
from dailies.models import Daily
from games.engine import VARIANTS
from leaderboard.models import Placing, Pool, Rating
from players.models import Player

from . import ladders, ranking, ratings
from .ladders import Ladder
from .scoring import BOARDS, SCOPES, STANDINGS, periods

PLAYERS_A_STEP = 50


def results() -> int:
    """Results, standings and streaks. Returns how many rows were wrong."""
    wrong, last = 0, 0
    accounts = Player.objects.filter(username__isnull=False).order_by("pk").values_list("pk", flat=True)
    while player_ids := list(accounts.filter(pk__gt=last)[:PLAYERS_A_STEP]):
        wrong, last = wrong + ranking.refresh(player_ids), player_ids[-1]
        pause_between_steps()
    return wrong


def tallies() -> int:
    """Returns how many were wrong."""
    wrong = 0
    for ladder in _every_ladder():
        drift = ladder.drift()
        if count := sum(map(bool, drift.values())):
            wrong += count
            with transaction.atomic():
                ladders.count(drift)
    return wrong


def all_ratings() -> None:
    placed = Placing.objects.filter(player=OuterRef("player"), variant=OuterRef("variant"))
    Rating.objects.filter(~Exists(placed)).delete()
    for variant in VARIANTS:
        ratings.mark_stale(variant)
        while ratings.step(variant):
            pause_between_steps()


def _every_ladder() -> Iterator[Ladder]:
    dailies = dict(Daily.objects.values_list("pk", "date"))
    for pool in Pool.values:
        yield from (Ladder(order, (daily_id, pool)) for daily_id in dailies for order in BOARDS.values())
        for period in {period for day in dailies.values() for period in periods(day)}:
            yield from (Ladder(STANDINGS, (period, scope, pool)) for scope in SCOPES)
