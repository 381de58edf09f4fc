"""Staff play too, so they see a contest's seed and lines when everybody does, and tomorrow's dailies not at all."""

from datetime import datetime

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from players.admin import LookOnly

from .models import Claim, Daily, Deal, Game, is_open
from .services import dailies

SEALED = "Sealed until the contest closes."


def _unless_open(secret: str, deal: Deal, closes_at: datetime | None) -> str:
    now = timezone.now()
    return SEALED if any(is_open(until, now) for until in (deal.secret_until, closes_at)) else secret


@admin.register(Daily)
class Dailies(LookOnly):
    list_display = ("date", "variant", "deal__par", "deal__difficulty")
    list_filter = ("variant",)
    search_fields = ()
    ordering = ("-date", "variant")
    fields = ("date", "variant", "commitment", "seed", "par_line")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Daily]:
        return dailies.opened(timezone.now())

    def seed(self, daily: Daily) -> str:
        return _unless_open(daily.deal.seed, daily.deal, daily.closes_at)

    def par_line(self, daily: Daily) -> str:
        return _unless_open(daily.deal.line, daily.deal, daily.closes_at)


@admin.register(Game)
class Games(LookOnly):
    list_display = ("id", "player", "deal__variant", "mode", "started_at")
    list_select_related = ("player", "deal")
    fields = ("player", "mode", "daily", "race", "started_at", "closes_at", "second", "assisted", "seed")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(started_at__lte=timezone.now())

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        # Only one player's games are indexed by time.
        return ("-started_at",) if request.GET.get("q") else ("pk",)

    def seed(self, game: Game) -> str:
        return _unless_open(game.deal.seed, game.deal, game.closes_at)


@admin.register(Claim)
class Claims(LookOnly):
    list_display = ("id", "game__player", "game__deal__variant", "status", "moves", "received_at", "ranked")
    list_select_related = ("game__player", "game__deal")
    search_fields = ("game__player__name_key",)
    fields = ("game", "status", "moves", "received_at", "seconds", "timed", "is_clean", "ranked", "claimed_line")

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        return ("-received_at",) if request.GET.get("q") else ("pk",)

    def claimed_line(self, claim: Claim) -> str:
        return _unless_open(claim.line, claim.game.deal, claim.game.closes_at)
