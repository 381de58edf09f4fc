"""The tournament pages. Their scripts join, leave and cancel through the API, and fetch a page again to update it."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.api import show
from competitions.clubs.services import access as clubs
from competitions.tournaments.api.serializers import RoundReplaySerializer, TournamentSerializer
from competitions.tournaments.services import access, calendars, reading, scheduling
from competitions.tournaments.services.reading import Overview
from frontend.tournament_form import NewTournament
from games.services import listing
from players import names, services

from .clubs.frame import club_page

MOST_LISTED = 30
FINISHED_LATELY = timedelta(days=7)
PODIUM_PLACES = 3
ROWS_ON_A_PROJECTOR = 12


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    now, viewer_id = timezone.now(), request.user.pk
    own, public = (reading.listing(which, viewer_id, now) for which in ("own", "public"))
    finished = own.exclude(finished_at=None).order_by("-starts_at")[:MOST_LISTED]
    context = {
        "own": own.filter(finished_at=None).order_by("starts_at")[:MOST_LISTED],
        "public": public.filter(finished_at=None, entered=False).order_by("starts_at")[:MOST_LISTED],
        "finished": finished or public.filter(finished_at__gt=now - FINISHED_LATELY).order_by("-starts_at")[:5],
    }
    return render(request, "frontend/tournaments/index.html", context)


@require_safe
@never_cache
def of_club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own = clubs.member(club_id, request.user.pk)
    tournaments = reading.listing("own", request.user.pk, timezone.now()).filter(club=club_id).order_by("-starts_at")
    return club_page(request, own, "tournaments", tournaments=tournaments[:MOST_LISTED])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    player, form = services.caller(request), NewTournament(request)
    if player and form.is_valid():
        with form.refusals() as fields:
            return redirect(scheduling.create(player=player, **fields, now=timezone.now()).link)
    return render(request, "frontend/tournaments/new.html", {"form": form})


@require_safe
@never_cache
def one(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    overview = reading.overview(tournament_id, request.user.pk, timezone.now())
    if cursor := request.GET.get("cursor"):
        overview.standings = reading.standings(overview.tournament, request.user.pk, cursor)
    context = _context(request, overview)
    shown, now = context["shown"], overview.now
    own_rounds = listing.under_way(request.user.pk or 0, now).filter(pk=shown["game"])
    context |= {"playing": shown["game"] and own_rounds.exists(), "nickname_length": names.MAX_LENGTH}
    context |= {"time_limit": _length(shown["time_limit"]), "pause": _length(shown["pause"])}
    if shown["me"] and shown["me"] not in shown["players"]:
        context["rows"].append(_row(shown["me"], shown["round"]))
    return render(request, "frontend/tournaments/tournament.html", context)


@require_safe
@never_cache
def projector(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The same for everyone who may see it, so it marks no row as the viewer's own."""
    context = _context(request, Overview(access.find(tournament_id, request.user.pk), None, timezone.now()))
    context["rows"] = context["rows"][:ROWS_ON_A_PROJECTOR]
    context["more"] = context["shown"]["total"] - len(context["rows"])
    context["code"] = mark_safe(segno.make(context["link"]).svg_inline(omitsize=True, border=2))
    return render(request, "frontend/tournaments/projector.html", context)


@require_safe
@never_cache
def one_round(request: HttpRequest, tournament_id: UUID, round: int) -> HttpResponse:
    """A round's results and, once it has ended, one replay: the chosen entrant's, or else the first on the page."""
    overview = reading.overview(tournament_id, request.user.pk, timezone.now())
    tournament, chosen = overview.tournament, request.GET.get("entrant", "")
    page = reading.round_results(tournament, round, request.user.pk, request.GET.get("cursor", ""))
    closed = _closed_rounds(overview)
    context = {"tournament": tournament, "number": round, "page": page, "closed": closed, "is_closed": round in closed}
    if round in closed and page.results:
        entrant_id = int(chosen) if chosen.isdecimal() and len(chosen) < 19 else page.results[0].entrant_id
        context["replay"] = show(RoundReplaySerializer, reading.replay(tournament, round, entrant_id, overview.now))
    return render(request, "frontend/tournaments/round.html", context)


@require_safe
@never_cache
def calendar(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = access.find(tournament_id, request.user.pk)
    content = calendars.calendar_file(tournament, link=request.build_absolute_uri(tournament.link), now=timezone.now())
    headers = {"Content-Disposition": content_disposition_header(True, "tournament.ics")}
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)


def _context(request: HttpRequest, overview: Overview) -> dict[str, Any]:
    shown, tournament, closed = show(TournamentSerializer, overview), overview.tournament, _closed_rounds(overview)
    is_open = shown["round"] > len(closed)
    until: datetime | None = overview.schedule[-1].contest.closes_at if is_open else overview.next_round_at
    leaders = [row for row in shown["players"] if row["place"] <= PODIUM_PLACES and row["points"]]
    return {
        "tournament": tournament,
        "shown": shown,
        "is_open": is_open,
        "closed": closed,
        "until": until,
        "joinable": shown["round"] < shown["rounds"],
        "rows": [_row(player, shown["round"]) for player in shown["players"]],
        "podium": leaders if tournament.finished_at else [],
        "page": overview.standings,
        "link": request.build_absolute_uri(tournament.link),
    }


def _length(seconds: int) -> str:
    return f"{seconds} s" if seconds % 60 else f"{seconds // 60} min"


def _closed_rounds(overview: Overview) -> list[int]:
    return [round.number for round in overview.schedule if round.contest.is_closed(overview.now)]


def _row(player: dict[str, Any], rounds: int) -> dict[str, Any]:
    """A row of the standings, with a cell for every round that has opened."""
    results = {result["round"]: result for result in player["results"]}
    return player | {"cells": [results.get(number) for number in range(1, rounds + 1)]}
