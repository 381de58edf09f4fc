"""Staff can look at races, but see no seed and no line. A rated placing is voided where ratings are kept."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from players.admin import LookOnly

from .models import Entrant, Race


class Entrants(admin.TabularInline):
    model = Entrant
    fields = readonly_fields = ("seat", "name", "place", "won_at", "resigned_at", "cards_up", "cards_hidden", "moves")
    max_num = 0
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("player")


@admin.register(Race)
class Races(LookOnly):
    list_display = ("id", "variant", "quick", "rated", "starts_at", "ends_at", "finished")
    fields = (*list_display, "time_limit", "created_at")
    list_select_related = ("contest",)
    list_filter = ("finished", "rated", "quick")
    search_fields = ("entrants__player__name_key",)
    ordering = ("-created_at",)
    inlines = (Entrants,)
