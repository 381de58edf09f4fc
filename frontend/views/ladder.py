"""The ladder's page, and its part of a profile. The page's script starts a game, so that a crawler deals no cards."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from competitions.ladder import rating
from competitions.ladder.models import LONGEST_PAUSE, PROVISIONAL_GAMES, LadderGame
from competitions.ladder.services import board, reading
from frontend import charts
from frontend.rulebook.entries import entries, entry
from games.engine import VARIANTS
from games.services.variants import variant_named
from players import services
from players.models import Player

from .boards import ROWS, first_variant

GAMES_SHOWN = 5


@require_safe
@never_cache
def of_variant(request: HttpRequest, variant: str = "") -> HttpResponse:
    now, viewer = timezone.now(), services.caller(request)
    rules = variant_named(variant or _last_played(viewer) or first_variant())
    bots, cursor = request.GET.get("bots") == "true", request.GET.get("cursor", "")
    page = board.page(rules.key, bots=bots, cursor=cursor, size=ROWS, viewer=viewer, now=now)
    games = list(reading.games_of(viewer.pk).filter(variant=rules.key)[: GAMES_SHOWN + 1]) if viewer else []
    under_way = next((game for game in games if game.result == LadderGame.Result.OPEN), None)
    context = {
        "entry": entry(rules),
        "entries": entries(),
        "page": page,
        "under_way": under_way,
        "move_by": under_way and under_way.moved_at + LONGEST_PAUSE,
        "finished": [game for game in games if game is not under_way][:GAMES_SHOWN],
        "start": rating.START,
        "strengths": rating.STRENGTH_RATINGS,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "frontend/ladder/index.html", context)


def _last_played(viewer: Player | None) -> str | None:
    if viewer is None:
        return None
    played = viewer.ladder_games.filter(variant__in=VARIANTS).order_by("-started_at")
    return played.values_list("variant", flat=True).first()


def on_profile(request: HttpRequest, player: Player) -> dict[str, Any] | None:
    """What frontend/ladder/profile.html shows, or None if the player has no ladder rating."""
    ratings = reading.ratings_of(player)
    if not ratings:
        return None
    charted = max(ratings, key=lambda own: own.variant == request.GET.get("ladder"))
    games = reading.history(charted)
    return {
        "ratings": ratings,
        "charted": charted,
        "rating": charts.course([game.rating for game in games if game.rating is not None]),
        "accuracy": charts.percentages([round(game.accuracy) for game in games if game.accuracy is not None]),
    }
