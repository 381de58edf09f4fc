"""Staff can look at ladder games and ratings, and at how well difficulty foretells results. They see no open deal."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from players.admin import LookOnly

from .models import LadderGame, LadderRating, Prediction
from .services import predictions


@admin.register(LadderGame)
class LadderGames(LookOnly):
    fields = list_display = ("started_at", "player", "variant", "result", "rating", "change", "accuracy")
    list_select_related = ("player",)
    list_filter = ("result",)
    ordering = ("-started_at",)


@admin.register(LadderRating)
class LadderRatings(LookOnly):
    fields = list_display = ("player", "variant", "rating", "games", "games_to_go")
    list_select_related = ("player",)
    ordering = ("-rating",)


@admin.register(Prediction)
class Predictions(LookOnly):
    fields = ("variant", "result", "expected")

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {"title": "Difficulty and results", "rows": predictions.by_level()}
        context["most"] = f"{predictions.LATEST_GAMES:,}"
        return render(request, "ladder/predictions.html", self.admin_site.each_context(request) | context)
