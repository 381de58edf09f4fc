"""A club's days, standings and champions, for its members."""

from uuid import UUID

from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from common.api import read, show
from common.downloads import CSV, download
from competitions.clubs.models import Club
from competitions.clubs.services import access, reports, results, seasons, voiding
from dailies.api.views import DAILY_PARAMETERS
from dailies.lookup import find_daily
from leaderboard.api.views import paged
from leaderboard.serializers import BoardPageQuery, BoardSerializer
from leaderboard.services import boards
from players.api.views import player_of

from . import serializers as shapes

_DAY = OpenApiParameter("day", str, OpenApiParameter.PATH, description='"today", or one of the club\'s dates.')
_DEAL_PARAMETERS = [DAILY_PARAMETERS[0], _DAY]


def _standings(request: Request, club: Club) -> seasons.Standings:
    now, query = timezone.now(), read(shapes.PeriodQuery, request.query_params)
    return seasons.standings(club, seasons.read_period(club, query["period"], now), now)


def _deal(request: Request, club_id: UUID, day: str, variant: str) -> results.DealResults:
    now, club = timezone.now(), access.member(club_id, request.user.pk).club
    return results.of_deals(club, [results.find_deal(club, day, variant, now)], now)[0]


class PeriodStandings(APIView):
    @extend_schema(
        operation_id="get_club_standings", parameters=[shapes.PeriodQuery], responses=shapes.ClubStandingsSerializer
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The standings of a week or a month."""
        club = access.member(id, request.user.pk).club
        standings = _standings(request, club)
        extra = {"counted_days": standings.counted_days, "summary": reports.summary(club, standings)}
        return Response(show(shapes.ClubStandingsSerializer, vars(standings) | extra))


class StandingsCsv(APIView):
    @extend_schema(operation_id="export_club_standings", parameters=[shapes.PeriodQuery], responses={(200, CSV): str})
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        """As an organiser, get the standings with each day's points. Names are escaped as in a leaderboard's CSV."""
        club = access.organiser(id, request.user.pk).club
        standings = _standings(request, club)
        return download(request, iter([reports.as_csv(standings)]), CSV, f"club-{standings.period.key}.csv")


class Champions(APIView):
    @extend_schema(
        operation_id="list_club_champions", parameters=[shapes.ChampionsQuery], responses=shapes.ClubSeasonsSerializer
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Who topped each season that has ended, newest first."""
        club = access.member(id, request.user.pk).club
        finished, more = seasons.past_seasons(club, timezone.now(), **read(shapes.ChampionsQuery, request.query_params))
        following = more and replace_query_param(request.build_absolute_uri(), "before", more)
        return Response(show(shapes.ClubSeasonsSerializer, {"results": finished, "next": following}))


class Days(APIView):
    @extend_schema(
        operation_id="list_club_deals", parameters=[shapes.PeriodQuery], responses=shapes.ClubDealSerializer(many=True)
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Each deal of a week or a month that has opened, with everyone's result."""
        standings = _standings(request, access.member(id, request.user.pk).club)
        return Response([show(shapes.ClubDealSerializer, day) for day in standings.deals])


class OneDeal(APIView):
    @extend_schema(operation_id="get_club_deal", parameters=_DEAL_PARAMETERS, responses=shapes.ClubDealSerializer)
    def get(self, request: Request, id: UUID, day: str, variant: str) -> Response:
        """One deal, with everyone's result."""
        return Response(show(shapes.ClubDealSerializer, _deal(request, id, day, variant)))


class Replay(APIView):
    @extend_schema(operation_id="get_club_replay", parameters=_DEAL_PARAMETERS, responses=shapes.ClubReplaySerializer)
    def get(self, request: Request, id: UUID, day: str, variant: str, member: int) -> Response:
        """The seed and a member's moves. 403 `deal_open` until the day has ended."""
        replay = results.replay(_deal(request, id, day, variant), member, timezone.now())
        return Response(show(shapes.ClubReplaySerializer, replay))


class Void(APIView):
    @extend_schema(operation_id="void_club_result", parameters=_DEAL_PARAMETERS, request=None, responses={204: None})
    def put(self, request: Request, id: UUID, day: str, variant: str, member: int) -> Response:
        """As an organiser, void a member's result on this deal."""
        voiding.decide(id, day, variant, member, player=player_of(request), void=True, now=timezone.now())
        return Response(status=204)

    @extend_schema(operation_id="restore_club_result", parameters=_DEAL_PARAMETERS, responses={204: None})
    def delete(self, request: Request, id: UUID, day: str, variant: str, member: int) -> Response:
        """As an organiser, let a voided result count again."""
        voiding.decide(id, day, variant, member, player=player_of(request), void=False, now=timezone.now())
        return Response(status=204)


class DailyBoard(APIView):
    @extend_schema(
        operation_id="get_club_leaderboard", parameters=[*DAILY_PARAMETERS, BoardPageQuery], responses=BoardSerializer
    )
    def get(self, request: Request, id: UUID, variant: str, day: str) -> Response:
        """A public daily's leaderboard, among the club's members only."""
        me, now = access.member(id, request.user.pk), timezone.now()
        query, among = read(BoardPageQuery, request.query_params), access.members(id).values("player")
        page = boards.page(find_daily(variant, day, now), **query, among=among, viewer=me.player, now=now)
        return paged(request, BoardSerializer, page)
