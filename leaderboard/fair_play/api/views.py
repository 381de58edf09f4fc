from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from common import limits
from common.api import read, show
from dailies.api.views import DAILY_PARAMETERS
from dailies.lookup import find_daily
from leaderboard.fair_play.models import NOTE_LENGTH, Report
from leaderboard.fair_play.services import reports
from players.api.views import player_of


class NewReportSerializer(Serializer):
    player = fields.CharField(max_length=100, help_text="The name beside the result.")
    note = fields.CharField(max_length=NOTE_LENGTH, allow_blank=True, default="", help_text="What looks wrong.")


class ReportSerializer(Serializer):
    player = fields.CharField(source="case.player.name")
    note = fields.CharField()
    at = fields.DateTimeField()
    decision = fields.SerializerMethodField(help_text="`released`, `voided` or `bot`, once staff have decided.")

    def get_decision(self, report: Report) -> str | None:
        return report.case.decision or None


class Reports(APIView):
    @extend_schema(
        operation_id="report_result",
        parameters=DAILY_PARAMETERS,
        request=NewReportSerializer,
        responses={200: ReportSerializer, 201: ReportSerializer},
    )
    def post(self, request: Request, variant: str, day: str) -> Response:
        """Ask staff to look at a result. The status is 200 if the caller has already reported it."""
        now, sent = timezone.now(), read(NewReportSerializer, request.data)
        report, is_new = reports.report(
            reporter=player_of(request),
            daily=find_daily(variant, day, now),
            name=sent["player"],
            note=sent["note"],
            address=limits.address(request),
            now=now,
        )
        return Response(show(ReportSerializer, report), 201 if is_new else 200)
