"""Staff play too, so they see no daily before its day, and no seed before everybody else does."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin import unless_secret
from players.admin import LookOnly

from .lookup import opened_dailies
from .models import Daily


@admin.register(Daily)
class Dailies(LookOnly):
    list_display = ("date", "variant", "contest__deal__par", "contest__deal__difficulty")
    list_filter = ("variant",)
    search_fields = ()
    ordering = ("-date", "variant")
    fields = ("date", "variant", "commitment", "seed", "par_line")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Daily]:
        return opened_dailies(timezone.now())

    def seed(self, daily: Daily) -> str:
        return unless_secret(daily.deal.seed, daily.deal)

    def par_line(self, daily: Daily) -> str:
        return unless_secret(daily.deal.line, daily.deal)
