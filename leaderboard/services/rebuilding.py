"""Working out results, standings and ratings afresh, in short transactions, so that a running server carries on."""

from collections import Counter

from django.db import transaction
from django.db.models import Exists, OuterRef

from common.queue import pause_between_steps
from games.engine import VARIANTS
from leaderboard.models import Placing, Rating
from players.models import Player

from . import ratings, results

PLAYERS_A_STEP = 20


def all_results() -> Counter[str]:
    """Returns how many `results` and `standings` were wrong."""
    wrong: Counter[str] = Counter()
    accounts, last = Player.objects.filter(username__isnull=False).order_by("pk").select_for_update(no_key=True), 0
    while True:
        with transaction.atomic():
            if not (players := list(accounts.filter(pk__gt=last)[:PLAYERS_A_STEP])):
                return wrong
            wrong, last = sum(map(results.rebuild, players), wrong), players[-1].pk
        pause_between_steps()


def all_ratings() -> None:
    placed = Placing.objects.filter(player=OuterRef("player"), variant=OuterRef("variant"))
    Rating.objects.filter(~Exists(placed)).delete()
    for variant in VARIANTS:
        ratings.mark_stale(variant)
        while ratings.step(variant):
            pause_between_steps()
