"""The pages that hold a table or a review. None starts a game: the page does, so that a crawler deals no cards."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.problems import Problem
from dailies.lookup import read_day
from dailies.models import KIND as DAILY
from frontend import modules
from games import snapshots
from games.engine import SEED, Variant, VisiblePosition
from games.models import PRACTICE, Contest, Game
from games.services.variants import variant_named
from games.snapshots import Snapshot
from games.solver.answers import Level

from .practice import SEED_RULE

MODULES = modules.needed_by("play.js", "table/start.js", "table/table.js", "table/contests/daily.js")
# The page names one player's game, and going back to it must find the game as it now stands.
_for_one_player = cache_control(private=True, no_cache=True)


@require_safe
@_for_one_player
def daily(request: HttpRequest, variant: str) -> HttpResponse:
    return _daily_page(request, variant_named(variant), "today")


@require_safe
@_for_one_player
def practice(request: HttpRequest, variant: str) -> HttpResponse:
    """A seed that the player has played before goes on with that game, so that a reload loses nothing."""
    rules = variant_named(variant)
    start = {name: value for name in ("seed", "difficulty", "daily") if (value := request.GET.get(name, "").strip())}
    _check_start(start)
    if "daily" in start:
        return _daily_page(request, rules, start["daily"])
    game_id = None
    if request.user.is_authenticated and start.keys() == {"seed"}:
        games = Game.objects.filter(player_id=request.user.pk, contest=None)
        same_deal = games.filter(deal__variant=variant, deal__seed=start["seed"])
        game_id = same_deal.order_by("-started_at").values_list("pk", flat=True).first()
    return _table_page(request, rules, start=start, game_id=game_id)


@require_safe
@_for_one_player
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    own = _own_game(request, game_id, timezone.now())
    return _table_page(request, own.variant, start={}, game_id=game_id, mode=own.mode)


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


def _own_game(request: HttpRequest, game_id: UUID, now: datetime) -> Snapshot:
    return snapshots.load(game_id, player_id=request.user.pk or 0, now=now)


def _daily_page(request: HttpRequest, variant: Variant, day: str) -> HttpResponse:
    now, start = timezone.now(), {"daily": day}
    today = Contest.objects.filter(daily__variant=variant.key, daily__date=now.date())
    if read_day(day, now) == now.date() and (variant.key in settings.DAILY_VARIANTS or today.exists()):
        return contest_page(request, variant, today, start=start)
    return _table_page(request, variant, start=start, mode=DAILY)


def contest_page(
    request: HttpRequest, variant: Variant, contest: QuerySet[Contest], *, start: dict[str, Any]
) -> HttpResponse:
    """The player's game in the contest, or else a Start button, since entering starts a clock and counts as playing.

    The game goes by its id, so that a page that the browser brings back tomorrow enters no new contest by itself.
    """
    game_id = None
    if request.user.is_authenticated:
        own = Game.objects.filter(contest__in=contest, player_id=request.user.pk, replaced_by=None)
        game_id = own.values_list("pk", flat=True).first()
    # Its only field is named for the kind of contest.
    [mode] = start
    return _table_page(request, variant, start=start, game_id=game_id, waits=game_id is None, mode=mode)


def _table_page(
    request: HttpRequest,
    variant: Variant,
    *,
    start: dict[str, Any],
    game_id: UUID | None = None,
    waits: bool = False,
    mode: str = PRACTICE,
) -> HttpResponse:
    wish = {"gameId": game_id, "signedIn": request.user.is_authenticated, "start": {"variant": variant.key, **start}}
    context = {
        "variant": variant,
        "wish": wish | {"faceDown": _face_down(variant) if waits else None},
        "first_modules": modules.needed_by("play.js", *["table/start.js"] * waits),
        "modules": modules.needed_by("table/piles-view.js", "table/table.js", f"table/contests/{mode}.js"),
    }
    return render(request, "frontend/play.html", context)


def _face_down(variant: Variant) -> VisiblePosition:
    """The shape that every deal of the variant has."""
    return {
        "columns": [{"hidden": size, "cards": []} for size in variant.columns],
        "foundations": [None] * len(variant.pack.groups),
        "stock": len(variant.pack.cards) - sum(variant.columns),
        "waste": [],
        "cells": [None] * variant.cells,
    }
