"""Boards, replays, downloads, standings, profiles and ratings. Anyone may read them."""

from typing import Any
from uuid import UUID

from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from common.api import read, show
from common.downloads import CSV, JSON_LINES, download
from dailies.api.serializers import ExportQuery, export_name
from dailies.api.views import DAILY_PARAMETERS
from dailies.lookup import find_daily
from games.api.deals import PublicView
from games.services.variants import variant_named
from leaderboard import serializers as shapes
from leaderboard.services import bests, boards, exports, my_day, profiles, ratings, replays, standings
from leaderboard.services.scoring import SCOPES
from players.api.views import player_of
from players.services import caller

_VARIANT = DAILY_PARAMETERS[0]
_SCOPE = OpenApiParameter("scope", str, OpenApiParameter.PATH, enum=list(SCOPES))
_PERIOD = OpenApiParameter(
    "period", str, OpenApiParameter.PATH, description='"week", "month", "all", or one such as 2027-W01 or 2027-01.'
)


def paged(request: Request, serializer: type[Serializer], found: Any) -> Response:
    """A page of a ranking, with the address of the following page as `next`."""
    page = show(serializer, found)
    following = page["next"] and replace_query_param(request.build_absolute_uri(), "cursor", page["next"])
    return Response(page | {"next": following})


def listed(serializer: type[Serializer], rows: list[Any]) -> Response:
    return Response([show(serializer, row) for row in rows])


class Board(PublicView):
    @extend_schema(
        operation_id="get_board",
        parameters=[*DAILY_PARAMETERS, shapes.BoardPageQuery],
        responses=shapes.BoardSerializer,
    )
    def get(self, request: Request, variant: str, day: str) -> Response:
        """A page of one of a daily's boards, with the caller's own place."""
        now, query = timezone.now(), read(shapes.BoardPageQuery, request.query_params)
        page = boards.page(find_daily(variant, day, now), **query, viewer=caller(request), now=now)
        return paged(request, shapes.BoardSerializer, page)


class MyPlace(APIView):
    @extend_schema(operation_id="get_my_place", parameters=DAILY_PARAMETERS, responses=shapes.MyPlaceSerializer)
    def get(self, request: Request, variant: str, day: str) -> Response:
        """The caller's place on a daily as it stands now, or why it has none."""
        place = boards.place_of(player_of(request), find_daily(variant, day, timezone.now()))
        return Response(show(shapes.MyPlaceSerializer, place))


class Histogram(PublicView):
    @extend_schema(
        operation_id="get_histogram",
        parameters=[*DAILY_PARAMETERS, shapes.PoolQuery],
        responses=shapes.BarSerializer(many=True),
    )
    def get(self, request: Request, variant: str, day: str) -> Response:
        """How many players' best line has each length."""
        daily = find_daily(variant, day, timezone.now())
        return listed(shapes.BarSerializer, boards.histogram(daily, **read(shapes.PoolQuery, request.query_params)))


class Replays(PublicView):
    @extend_schema(
        operation_id="list_replays",
        parameters=[*DAILY_PARAMETERS, shapes.PageQuery],
        responses=shapes.RankedLinesSerializer,
    )
    def get(self, request: Request, variant: str, day: str) -> Response:
        """Every ranked line: people, then bots. 403 `deal_open` until the daily closes."""
        now, query = timezone.now(), read(shapes.PageQuery, request.query_params)
        page = replays.page(find_daily(variant, day, now), **query, now=now)
        return paged(request, shapes.RankedLinesSerializer, page)


class Replay(PublicView):
    @extend_schema(operation_id="get_replay", parameters=DAILY_PARAMETERS, responses=shapes.RankedLineSerializer)
    def get(self, request: Request, variant: str, day: str, name: str) -> Response:
        """One player's ranked line. 403 `deal_open` until the daily closes."""
        now = timezone.now()
        result = replays.of(find_daily(variant, day, now), name=name, now=now)
        return Response(show(shapes.RankedLineSerializer, result))


class ClosedDaily(PublicView):
    @extend_schema(operation_id="export_daily", parameters=DAILY_PARAMETERS, responses={(200, JSON_LINES): bytes})
    def get(self, request: Request, variant: str, day: str) -> StreamingHttpResponse:
        """JSON Lines: the daily with its seed, then every ranked line. 403 `deal_open` until it closes."""
        now = timezone.now()
        daily = find_daily(variant, day, now)
        return download(request, exports.closed_daily(daily, now), JSON_LINES, f"{variant}-{daily.date}.jsonl")


class ClosedDailies(PublicView):
    @extend_schema(operation_id="export_dailies", parameters=[ExportQuery], responses={(200, JSON_LINES): bytes})
    def get(self, request: Request) -> StreamingHttpResponse:
        """JSON Lines: the export of each closed daily of up to 31 days, oldest first. An open one is left out."""
        wanted = read(ExportQuery, request.query_params)
        chunks = exports.closed_dailies(**wanted, now=timezone.now())
        return download(request, chunks, JSON_LINES, export_name("dailies", **wanted))


class BoardCsv(PublicView):
    @extend_schema(
        operation_id="export_board", parameters=[*DAILY_PARAMETERS, shapes.BoardQuery], responses={(200, CSV): str}
    )
    def get(self, request: Request, variant: str, day: str) -> StreamingHttpResponse:
        """A whole board. A name that a spreadsheet would take for anything but text starts with an apostrophe."""
        daily, query = find_daily(variant, day, timezone.now()), read(shapes.BoardQuery, request.query_params)
        filename = f"{variant}-{daily.date}-{query['board']}{'-bots' * query['bots']}.csv"
        return download(request, exports.board_csv(daily, **query), CSV, filename)


class Standings(PublicView):
    @extend_schema(
        operation_id="get_standings",
        parameters=[_SCOPE, _PERIOD, shapes.StandingsQuery],
        responses=shapes.StandingsSerializer,
    )
    def get(self, request: Request, scope: str, period: str) -> Response:
        """Points from ranked daily wins, each 100 × par ÷ moves. `overall` takes each day's best three."""
        query = read(shapes.StandingsQuery, request.query_params)
        page = standings.page(scope, period, **query, viewer=caller(request), now=timezone.now())
        return paged(request, shapes.StandingsSerializer, page)


class Profile(PublicView):
    @extend_schema(operation_id="get_profile", responses=shapes.ProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player's streak, win rates, moves against par, points and ratings."""
        return Response(show(shapes.ProfileSerializer, profiles.Profile(profiles.find(name), now=timezone.now())))


class MyProfile(APIView):
    @extend_schema(operation_id="get_my_profile", responses=shapes.ProfileSerializer)
    def get(self, request: Request) -> Response:
        """The caller's own profile. A guest has one too."""
        return Response(show(shapes.ProfileSerializer, profiles.Profile(player_of(request), now=timezone.now())))


class MyDay(APIView):
    @extend_schema(operation_id="get_my_day", responses=shapes.TodaySerializer)
    def get(self, request: Request) -> Response:
        """The caller's wins of today's dailies, their streak, and a daily to play next."""
        return Response(show(shapes.TodaySerializer, my_day.Today(player_of(request), timezone.now())))


class PersonalBest(APIView):
    @extend_schema(operation_id="get_personal_best", responses=shapes.PersonalBestSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """How one of the caller's wins compares with their earlier ones."""
        return Response(show(shapes.PersonalBestSerializer, bests.before(player_of(request), id)))


class RatingHistory(PublicView):
    @extend_schema(
        operation_id="get_rating_history", parameters=[_VARIANT], responses=shapes.RatedRaceSerializer(many=True)
    )
    def get(self, request: Request, name: str, variant: str) -> Response:
        """A player's rating after each of their latest 200 rated races, oldest first."""
        return listed(shapes.RatedRaceSerializer, ratings.history(profiles.find(name), variant_named(variant).key))


class TopRatings(PublicView):
    @extend_schema(
        operation_id="list_ratings",
        parameters=[_VARIANT, shapes.PoolQuery],
        responses=shapes.TopRatingSerializer(many=True),
    )
    def get(self, request: Request, variant: str) -> Response:
        """The 100 best ratings that are no longer provisional."""
        query = read(shapes.PoolQuery, request.query_params)
        return listed(shapes.TopRatingSerializer, ratings.top(variant_named(variant).key, **query))
