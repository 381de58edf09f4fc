from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from players.admin import LookOnly

from .models import Case


@admin.register(Case)
class ReviewQueue(LookOnly):
    """Only the way from the admin's front page to the queue, which is a page of the site so that it can show cards."""

    fields = ("player", "daily")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("review-queue")
