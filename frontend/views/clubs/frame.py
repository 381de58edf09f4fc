"""What every page of a club shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from common.problems import Problem
from competitions.clubs.models import WEEKDAYS, Club, Member, Role
from competitions.clubs.services import access
from players import services
from players.models import Player


def club_page(request: HttpRequest, me: Member, name: str, *, status: int = 200, **context: Any) -> HttpResponse:
    club = me.club
    context |= {"me": me, "club": club, "tab": name, "days_in_words": days_in_words(club)}
    if me.is_organiser and not club.closed_at:
        context["link"] = request.build_absolute_uri(reverse("club-invitation", args=[club.pk, club.invite]))
        context["waiting"] = club.members.filter(role=Role.WAITING, player__is_active=True).count()
    return render(request, f"frontend/clubs/{name}.html", context, status=status)


def days_in_words(club: Club) -> str:
    names = {WEEKDAYS: "Every day", WEEKDAYS[:5]: "Weekdays", WEEKDAYS[5:]: "Weekends"}
    return names.get(tuple(club.days)) or ", ".join(day.title() for day in club.days)


def signed_in(request: HttpRequest) -> Player:
    """The caller. A stranger is in no club."""
    player = services.caller(request)
    if player is None:
        raise access.no_such_club()
    return player


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """A refusal that the member can act on is shown on the next page. A 404 stays one."""
    try:
        yield
    except Problem as problem:
        if problem.status == 404:
            raise
        messages.error(request, problem.detail)
