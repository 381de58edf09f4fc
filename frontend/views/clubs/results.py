"""A club's front page, its deals and its champions."""

from datetime import date, datetime
from itertools import takewhile
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.api import show
from competitions.clubs.models import MOST_MEMBERS, Club
from competitions.clubs.services import access, reading, reports, results, schedule, seasons
from competitions.scoring import Scoring
from dailies.lookup import opened_dailies, read_day
from frontend.rulebook.entries import entry
from frontend.templatetags.pages import clock
from frontend.views.play import contest_page
from games.engine import VARIANTS
from games.models import Contest
from games.services.variants import variant_named
from leaderboard.models import Result
from leaderboard.serializers import BoardSerializer
from leaderboard.services import boards

from .frame import club_page

DAILY_BOARDS = {"moves": "Moves", "time": "Time", "clean": "No undo"}
MARKS = {"playing": ("Playing", "…"), "unfinished": ("Not won", "×")}


@require_safe
@never_cache
def home(request: HttpRequest, club_id: UUID) -> HttpResponse:
    now = timezone.now()
    overview = reading.overview(club_id, request.user.pk, now)
    club, today = overview.club, overview.today
    period = seasons.read_period(club, request.GET.get("period", ""), now)
    standings = seasons.standings(club, period, now, known=overview.results)
    variants = list(dict.fromkeys([*club.variants, *(day.deal.variant for day in standings.deals if day.rows)]))
    variant = variant_named(request.GET.get("game", variants[0])).key
    return club_page(
        request,
        overview.me,
        "home",
        overview=overview,
        todays=[(deal, entry(VARIANTS[deal.variant])) for deal in overview.deals],
        seconds_left=today and (today.closes_at - now).total_seconds(),
        standings=standings,
        variants=variants,
        variant=variant,
        grid=_grid(club, standings, variant, now),
        summary=reports.summary(club, standings),
        points=results.POINTS_BY_PLACE,
    )


def _grid(club: Club, standings: seasons.Standings, variant: str, now: datetime) -> dict[str, Any]:
    """A column for each of the period's days, and a row for each player: those with points first."""
    dealt = {day.deal.date: day for day in standings.deals if day.deal.variant == variant}
    coming = takewhile(lambda day: day.date <= standings.period.last, schedule.days_from(club, now))
    dates: list[date] = sorted({*dealt, *(day.date for day in coming if day.date >= standings.period.first)})
    members = {row.member.player_id: row.member for row in standings.results}
    marks = {}
    for when, day in dealt.items():
        for result in day.results:
            members.setdefault(result.member.player_id, result.member)
            marks[result.member.player_id, when] = _mark(result, day.deal.scoring)
    members |= {member.player_id: member for member in access.members(club.pk).exclude(player__in=members)}
    return {
        "columns": [(when, dealt.get(when)) for when in dates],
        "rows": [
            (member, SafeString("".join(f"<td>{marks.get((player_id, when), '')}</td>" for when in dates)))
            for player_id, member in members.items()
        ],
    }


def _mark(result: results.Result, scoring: str) -> str:
    """A cell's HTML, which holds no user's text. A large club's month has too many cells for a template."""
    if result.status == "won":
        score = clock(result.seconds or 0) if scoring == Scoring.TIME else result.moves
        return f'<span class="mark {"best" if result.place == 1 else "won"}">{score}</span>'
    label, symbol = MARKS.get(result.status, ("Does not count", "∅"))
    return f'<span class="mark" role="img" aria-label="{label}">{symbol}</span>'


@require_safe
@never_cache
def play(request: HttpRequest, club_id: UUID, variant: str) -> HttpResponse:
    access.member(club_id, request.user.pk)
    rules, now = variant_named(variant), timezone.now()
    today = Contest.objects.filter(
        club_deal__club=club_id, club_deal__variant=rules.key, opens_at__lte=now, closes_at__gt=now
    )
    return contest_page(request, rules, today, start={"club": club_id})


@require_safe
@never_cache
def one_deal(request: HttpRequest, club_id: UUID, day: str, variant: str) -> HttpResponse:
    """Once the day has closed it replays one member's game: the best, unless `watch` names another."""
    now, me = timezone.now(), access.member(club_id, request.user.pk)
    [found] = results.of_deals(me.club, [results.find_deal(me.club, day, variant, now)], now)
    context: dict[str, Any] = {"day": found, "entry": entry(VARIANTS[variant]), "mine": found.of(me)}
    if found.is_closed and found.results:
        by_number = {str(result.member.pk): result for result in found.results}
        watched = by_number.get(request.GET.get("watch", ""), found.results[0])
        context |= {"watched": watched, "replay": results.replay(found, watched.member.pk, now)}
    return club_page(request, me, "deal", **context)


@require_safe
@never_cache
def dailies(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The public dailies' leaderboards of one date, among the members. A daily that no member won is left out."""
    now, me = timezone.now(), access.member(club_id, request.user.pk)
    day, board = read_day(request.GET.get("day", "today"), now), request.GET.get("board", "moves")
    among = list(access.members(club_id).values_list("player", flat=True))
    won = set(Result.objects.filter(player__in=among, date=day).values_list("daily", "pool"))
    pages = [
        show(BoardSerializer, boards.page(daily, board=board, bots=bots, among=among, size=MOST_MEMBERS, now=now))
        for daily in opened_dailies(now).filter(date=day).order_by("variant")
        for bots in (False, True)
        if (daily.pk, int(bots)) in won
    ]
    dates = opened_dailies(now).values_list("date", flat=True)
    return club_page(
        request,
        me,
        "dailies",
        pages=[page for page in pages if page["results"]],
        boards=DAILY_BOARDS,
        board=board,
        day=day,
        is_today=day == now.date(),
        earlier=dates.filter(date__lt=day).order_by("-date").first(),
        later=dates.filter(date__gt=day).order_by("date").first(),
    )


@require_safe
@never_cache
def champions(request: HttpRequest, club_id: UUID) -> HttpResponse:
    me = access.member(club_id, request.user.pk)
    finished, more = seasons.past_seasons(me.club, timezone.now(), before=request.GET.get("cursor", ""))
    return club_page(
        request, me, "champions", finished=[each for each in finished if each.leaders], page={"next": more}
    )
