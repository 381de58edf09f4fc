"""The pages that hold a table or a review. None starts a game: the page does, so that a crawler deals no cards."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.problems import Problem
from dailies.lookup import read_day
from dailies.models import Daily
from games import snapshots
from games.engine import SEED, Variant, VisiblePosition
from games.models import Game
from games.services.variants import variant_named
from games.snapshots import Snapshot
from games.solver.answers import Level

from .practice import SEED_RULE

_STATIC = Path(__file__).parents[1] / "static"
# Named in the page, so that the browser fetches them all at once and not import by import.
MODULES = [
    path.relative_to(_STATIC).as_posix()
    for pattern in ("api.js", "channel.js", "dom.js", "format.js", "table/**/*.js")
    for path in sorted((_STATIC / "frontend" / "js").glob(pattern))
    if path.stem not in {"diagram", "replay", "types"}
]
# The page names one player's game, and going back to it must find the game as it now stands.
_for_one_player = cache_control(private=True, no_cache=True)


@require_safe
@_for_one_player
def daily(request: HttpRequest, variant: str) -> HttpResponse:
    return table_page(request, variant_named(variant), start={"daily": "today"})


@require_safe
@_for_one_player
def practice(request: HttpRequest, variant: str) -> HttpResponse:
    """A seed that the player has played before goes on with that game, so that a reload loses nothing."""
    rules = variant_named(variant)
    start = {name: value for name in ("seed", "difficulty", "daily") if (value := request.GET.get(name, "").strip())}
    _check_start(start)
    game_id = None
    if request.user.is_authenticated and start.keys() == {"seed"}:
        games = Game.objects.filter(player_id=request.user.pk, contest=None)
        same_deal = games.filter(deal__variant=variant, deal__seed=start["seed"])
        game_id = same_deal.order_by("-started_at").values_list("pk", flat=True).first()
    return table_page(request, rules, start=start, game_id=game_id)


@require_safe
@_for_one_player
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    own = _own_game(request, game_id, timezone.now())
    return table_page(request, own.variant, start={}, game_id=game_id)


@require_safe
@_for_one_player
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    now = timezone.now()
    own = _own_game(request, game_id, now)
    # A snapshot knows the seed, so the template gets only what it shows.
    shown = {"id": own.id, "closes_at": own.contest and own.contest.closes_at}
    context: dict[str, Any] = {"variant": own.variant, "game": shown}
    # A contest that ends with its last game has a closing time that is only a distant limit.
    opens_soon = own.contest and own.contest.closes_at - now <= timedelta(days=31)
    context |= {"still_open": own.in_open_contest(now), "opens_soon": opens_soon}
    return render(request, "frontend/review.html", context)


def _check_start(start: dict[str, str]) -> None:
    """A mistyped address gets a page in plain words, before the table can ask the API and show its refusal."""
    if len(start) > 1:
        raise Problem("malformed", "This address asks for more than one deal at once.")
    if "difficulty" in start and start["difficulty"] not in list(Level):
        raise Problem("malformed", "There is no such difficulty. Choose easy, medium, hard or expert.")
    if "seed" in start and not SEED.fullmatch(start["seed"]):
        raise Problem("malformed", SEED_RULE)
    if "daily" in start:
        read_day(start["daily"], timezone.now())


def _own_game(request: HttpRequest, game_id: UUID, now: datetime) -> Snapshot:
    return snapshots.load(game_id, player_id=request.user.pk or 0, now=now)


def table_page(
    request: HttpRequest, variant: Variant, *, start: dict[str, Any], game_id: UUID | None = None
) -> HttpResponse:
    wish = {"gameId": game_id, "signedIn": request.user.is_authenticated, "start": {"variant": variant.key, **start}}
    face_down = _face_down(variant) if _would_enter_daily(request, variant, start) else None
    context = {"variant": variant, "wish": wish | {"faceDown": face_down}, "modules": MODULES}
    return render(request, "frontend/play.html", context)


def _would_enter_daily(request: HttpRequest, variant: Variant, start: dict[str, Any]) -> bool:
    """Whether opening this address would begin a ranked game, which the player must then ask for."""
    now = timezone.now()
    if "daily" not in start or read_day(start["daily"], now) != now.date():
        return False
    today = Daily.objects.filter(variant=variant.key, date=now.date())
    if variant.key not in settings.DAILY_VARIANTS and not today.exists():
        return False
    return not (request.user.is_authenticated and today.filter(contest__games__player=request.user.pk).exists())


def _face_down(variant: Variant) -> VisiblePosition:
    """The shape that every deal of the variant has."""
    return {
        "columns": [{"hidden": size, "cards": []} for size in variant.columns],
        "foundations": [None] * len(variant.pack.groups),
        "stock": len(variant.pack.cards) - sum(variant.columns),
        "waste": [],
        "cells": [None] * variant.cells,
    }
