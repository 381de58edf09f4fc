"""Staff can look at tournaments, rename one, and take it off the public list. They see no deal."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from players.admin import Listing

from .models import Tournament


@admin.register(Tournament)
class Tournaments(Listing):
    list_display = ("name", "maker", "variant", "starts_at", "listed", "weekly", "finished_at")
    readonly_fields = ("maker", "club", "variant", "starts_at", "round_count", "time_limit", "pause", "finished_at")
    fields = ("name", "listed", "weekly", *readonly_fields)
    list_select_related = ("maker",)
    list_filter = ("listed", "weekly")
    search_fields = ("maker__name_key",)
    ordering = ("-starts_at",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
