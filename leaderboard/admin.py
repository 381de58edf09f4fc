"""Voiding a daily's result or a race's placing, and lifting a void."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.engine import VARIANTS
from players.admin import Listing, LookOnly

from .models import Placing, Result, Void
from .services import ratings, results


class ByVariant(admin.SimpleListFilter):
    """Django's own filter would read every result to learn which variants there are."""

    title = parameter_name = "variant"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, key) for key in VARIANTS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Result]) -> QuerySet[Result]:
        return queryset.filter(variant=self.value()) if self.value() else queryset


@admin.register(Result)
class Results(LookOnly):
    list_display = ("player", "variant", "date", "pool", "moves", "seconds")
    list_select_related = ("player",)
    fields = (*list_display, "claim", "timed_claim")
    list_filter = ("date", ByVariant)
    ordering = ("-pk",)
    actions = ("void",)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in ("variant", "date", "date__gte", "date__lt")

    def seconds(self, result: Result) -> float:
        return result.milliseconds / 1000

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("leaderboard.add_void")

    @admin.action(description="Void the selected results", permissions=["void"])
    def void(self, request: HttpRequest, queryset: QuerySet[Result]) -> None:
        selected = list(queryset.select_related("daily"))
        for result in selected:
            self.log_change(request, result, "Voided.")
            results.void(player_id=result.player_id, daily=result.daily)
        self.message_user(request, f"{len(selected)} voided. To note a reason or to undo this, go to Voids.")


@admin.register(Void)
class Voids(Listing):
    """Deleting a void puts the result back."""

    list_display = ("player", "daily", "at", "reason")
    list_select_related = ("player", "daily")
    fields = list_display
    readonly_fields = ("player", "daily", "at")
    ordering = ("-pk",)

    def delete_model(self, request: HttpRequest, obj: Void) -> None:
        results.restore(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Void]) -> None:
        for ruling in queryset:
            results.restore(ruling)


@admin.register(Placing)
class Placings(Listing):
    list_display = ("race", "variant", "player", "place", "change", "at", "voided")
    list_select_related = ("player",)
    fields = list_display
    readonly_fields = list_display[:-1]
    ordering = ("-pk",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Placing, form: Any, change: bool) -> None:
        ratings.set_voided(obj, voided=obj.voided)
