"""Staff can look at races, but see no seed and no line. A rated placing is voided where ratings are kept."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .models import Entrant, Race


class LookOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Entrants(LookOnly, admin.TabularInline):
    model = Entrant
    fields = ("seat", "name", "place", "won_at", "resigned_at", "cards_up", "cards_hidden", "moves")
    readonly_fields = ("name",)


@admin.register(Race)
class Races(LookOnly, admin.ModelAdmin):
    list_display = ("id", "variant", "quick", "rated", "starts_at", "ends_at", "settled")
    fields = (*list_display, "time_limit", "created_at")
    list_filter = ("settled", "rated", "quick")
    search_fields = ("=entrants__player__username",)
    ordering = ("-created_at",)
    inlines = (Entrants,)
