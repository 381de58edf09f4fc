"""The race pages. Neither changes anything: their scripts use the same API as any other client."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.api import show
from competitions.races.api.serializers import RaceSerializer, summaries
from competitions.races.models import USUAL_TIME_LIMIT, Reaction, Strength
from competitions.races.services import reading
from frontend.rulebook.entries import entries, entry
from games.engine import VARIANTS
from games.services.variants import variant_named
from players import names

MOST_RECENT = 10
# In minutes.
TIME_LIMITS = (5, 10, USUAL_TIME_LIMIT // 60, 30, 60)


@require_safe
@cache_control(private=True, no_cache=True)
def index(request: HttpRequest) -> HttpResponse:
    now, viewer_id, choices = timezone.now(), request.user.pk, entries()
    own = reading.races_of(viewer_id).order_by("-created_at")[:MOST_RECENT] if viewer_id else []
    context = {
        "entries": choices,
        "variant": variant_named(request.GET.get("variant", choices[0].key)),
        "own": summaries(own, viewer_id, now),
        "live": summaries(reading.live(now), viewer_id, now),
        "time_limits": TIME_LIMITS,
        "usual_time_limit": USUAL_TIME_LIMIT // 60,
        "strengths": Strength.choices,
    }
    return render(request, "frontend/races/index.html", context)


@require_safe
@cache_control(private=True, no_store=True)
def one(request: HttpRequest, race_id: UUID) -> HttpResponse:
    race = show(RaceSerializer, reading.load(race_id, request.user.pk, timezone.now()))
    context = {
        "race": race,
        "entry": entry(VARIANTS[race["variant"]]),
        "nickname_length": names.MAX_LENGTH,
        "reactions": Reaction.choices,
        "link": request.build_absolute_uri(request.path),
        "strengths": Strength.choices,
    }
    return render(request, "frontend/races/race.html", context)
