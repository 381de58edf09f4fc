from django.utils import timezone
from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from games.models import LEVELS
from games.serializers import PAR, VariantField

from .models import Daily


class DailySerializer(Serializer):
    variant = VariantField()
    date = fields.DateField()
    commitment = fields.CharField(help_text="The hex SHA-256 of `<variant>:<seed>`.")
    par = fields.IntegerField(source="deal.par", allow_null=True, help_text=PAR)
    par_proven = fields.BooleanField(source="deal.par_proven")
    difficulty = fields.ChoiceField(LEVELS, source="deal.difficulty")
    closes_at = fields.DateTimeField()
    never_opened = fields.BooleanField(help_text="Made after its date, to fill a new server's archive.")
    seed = fields.SerializerMethodField(help_text="Null while open.")
    par_line = fields.SerializerMethodField(help_text="Null while open.")

    def get_seed(self, daily: Daily) -> str | None:
        return daily.deal.seed if daily.contest.is_closed(timezone.now()) else None

    def get_par_line(self, daily: Daily) -> list[str] | None:
        return daily.deal.line.split() if daily.contest.is_closed(timezone.now()) else None
