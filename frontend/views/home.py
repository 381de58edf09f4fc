from datetime import timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common.api import show
from dailies.favourites import Offer
from dailies.models import KIND, midnight
from dailies.serializers import DailySerializer
from frontend import under_way
from frontend.rulebook.entries import Entry, entry
from games.engine import VARIANTS
from leaderboard.services import boards, my_day
from players import services

from .play import MODULES


class Tile(NamedTuple):
    entry: Entry
    daily: dict[str, Any] | None
    winners: int
    begun: bool
    best: int | None


@never_cache
def today(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), services.caller(request)
    day = my_day.Today(player, now)
    featured = day.featured
    winners = boards.winners([offer.daily for offer in day.offers if offer.daily], bots=bool(player and player.is_bot))

    def tile(offer: Offer) -> Tile:
        daily, count = (show(DailySerializer, offer.daily), winners[offer.daily.pk]) if offer.daily else (None, 0)
        return Tile(entry(VARIANTS[offer.variant]), daily, count, offer.begun, offer.best)

    # A featured daily has a large Continue button of its own.
    has_a_button = {(VARIANTS[offer.variant].title, KIND) for offer in featured}
    begun = under_way.of(player, now) if player else []
    context = {
        "today": now.date(),
        "seconds_left": (midnight(now.date() + timedelta(days=1)) - now).total_seconds(),
        "day": day,
        "is_newcomer": not (player and player.games.exists()),
        "yesterday": player and my_day.yesterday(player, now.date()),
        "under_way": [each for each in begun if (each.title, each.what) not in has_a_button],
        "featured": [tile(offer) for offer in featured],
        "others": [tile(offer) for offer in day.offers if offer not in featured],
        "table_modules": MODULES,
    }
    return render(request, "frontend/home.html", context)
