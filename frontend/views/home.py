from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common.api import show
from dailies.lookup import opened_dailies
from dailies.models import KIND, midnight
from dailies.serializers import DailySerializer
from frontend import under_way
from frontend.rulebook.entries import Entry, entries
from games.models import Claim
from leaderboard.services import boards, streaks
from players import services
from players.models import Player

from .play import MODULES

FEATURED = 2


@dataclass
class Tile:
    entry: Entry
    daily: dict[str, Any] | None = None
    """None while the solver is still looking for it."""
    winners: int = 0
    begun: bool = False
    best: int | None = None


@never_cache
def today(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), services.caller(request)
    tiles = _tiles(player, now)
    # A featured daily has a large Continue button of its own.
    featured = {(tile.entry.key, KIND) for tile in tiles[:FEATURED]}
    begun = under_way.of(player, now) if player else []
    context = {
        "today": now.date(),
        "seconds_left": (midnight(now.date() + timedelta(days=1)) - now).total_seconds(),
        "under_way": [each for each in begun if (each.variant, each.what) not in featured],
        "featured": tiles[:FEATURED],
        "others": tiles[FEATURED:],
        "table_modules": [*MODULES, "frontend/js/play.js"],
        "won": sum(tile.best is not None for tile in tiles),
        "streak": streaks.of(player, today=now.date()) if player and not player.is_guest else None,
    }
    return render(request, "frontend/home.html", context)


def _tiles(player: Player | None, now: datetime) -> list[Tile]:
    todays = list(opened_dailies(now).filter(date=now.date()))
    tiles = {entry.key: Tile(entry) for entry in entries()}
    winners = boards.winners(todays, bots=bool(player and player.is_bot))
    for daily in todays:
        tile = tiles[daily.variant]
        tile.daily, tile.winners = show(DailySerializer, daily), winners.get(daily.pk, 0)
    if player:
        # By daily and not by game: once a guest has signed in, a player can have two games of one daily.
        fewest = Min("claims__moves", filter=Q(claims__status=Claim.Status.VERIFIED))
        for key, best in (
            player.games.filter(contest__daily__in=todays).values_list("deal__variant").annotate(best=fewest)
        ):
            tiles[key].begun, tiles[key].best = True, best
    return [tile for key, tile in tiles.items() if tile.daily or key in settings.DAILY_VARIANTS]
