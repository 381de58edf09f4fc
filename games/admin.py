"""Staff play too, so they see a contest's seed and lines only when everybody else does."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from players.admin import LookOnly

from .models import Claim, Deal, Game
from .services import contests


def unless_secret(text: str, deal: Deal) -> str:
    return "Sealed until the contest closes." if contests.is_secret(deal.seed, timezone.now()) else text


@admin.register(Game)
class Games(LookOnly):
    list_display = ("id", "player", "deal__variant", "mode", "started_at")
    list_select_related = ("player", "deal", "contest")
    fields = ("player", "contest", "started_at", "replaced_by", "resigned_at", "assisted", "seed")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(started_at__lte=timezone.now())

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        # Only one player's games are indexed by time.
        return ("-started_at",) if request.GET.get("q") else ("pk",)

    def seed(self, game: Game) -> str:
        return unless_secret(game.deal.seed, game.deal)


@admin.register(Claim)
class Claims(LookOnly):
    list_display = ("id", "game__player", "game__deal__variant", "status", "moves", "received_at", "ranked")
    list_select_related = ("game__player", "game__deal")
    search_fields = ("game__player__name_key",)
    fields = ("game", "status", "moves", "received_at", "seconds", "timed", "is_clean", "ranked", "claimed_line")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("-game__started_at", "-received_at") if request.GET.get("q") else ("pk",)

    def claimed_line(self, claim: Claim) -> str:
        return unless_secret(claim.line, claim.game.deal)
