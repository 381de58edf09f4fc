"""Voiding a daily's result or a race's placing, and lifting a void."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from players.admin import Listing, LookOnly

from .models import Placing, Result, Void
from .services import ratings, results


@admin.register(Result)
class Results(LookOnly):
    list_display = ("player", "variant", "date", "pool", "moves", "seconds")
    list_select_related = ("player",)
    fields = (*list_display, "claim", "timed_claim")
    ordering = ("-pk",)
    actions = ("void",)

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
