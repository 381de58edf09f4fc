"""The pages of challenges. Their scripts make and join them, so that a link's preview starts nobody's clock."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from competitions.challenges.services import ending, reading, records
from competitions.scoring import Scoring
from frontend.rulebook.entries import entries, entry
from games.models import LEVELS
from games.services.variants import variant_named
from players import services

MOST_LISTED = 20


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player = services.caller(request)
    context = {
        "entries": entries(),
        "variant": variant_named(request.GET.get("variant", entries()[0].key)),
        "opponent": request.GET.get("opponent", ""),
        "levels": [level for level, _ in LEVELS],
        "scorings": Scoring.choices,
        "own": reading.of_player(player.pk)[:MOST_LISTED] if player else [],
        "records": records.of(player)[:MOST_LISTED] if player else [],
    }
    return render(request, "frontend/challenges/index.html", context)


@require_safe
@never_cache
def one(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    now = timezone.now()
    view = ending.load(challenge_id, request.user.pk, now)
    contest = view.challenge.contest
    context = {
        "view": view,
        "challenge": view.challenge,
        "entry": entry(contest.deal.rules),
        "ended": contest.is_closed(now),
        "address": request.build_absolute_uri(view.challenge.link),
        # A preview cannot know the reader's time zone, so it names a day on which there is still time everywhere.
        "last_day": max(contest.closes_at - timedelta(days=1), now),
        "is_far_off": contest.closes_at - now > timedelta(days=7),
    }
    return render(request, "frontend/challenges/challenge.html", context)
