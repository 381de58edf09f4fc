"""The parameters that choose dailies and other things by their dates."""

from datetime import date, timedelta
from typing import Any

from django.utils import timezone
from rest_framework import serializers as fields
from rest_framework.exceptions import ValidationError

from common.api import Query
from dailies.lookup import read_day
from games.serializers import VariantField

MOST_DAYS_EXPORTED = 31


class DaysQuery(Query):
    """Reads `from` and `to` as `first` and `last`, since Python keeps the word `from` for itself."""

    variant = VariantField(required=False)

    def get_fields(self) -> dict[str, Any]:
        day = '"today", or a UTC date such as 2027-01-02.'
        return super().get_fields() | {
            "from": fields.CharField(source="first", required=False, help_text=f"{day} The default is `to`."),
            "to": fields.CharField(source="last", required=False, help_text=f"{day} The default is today."),
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs, now = super().validate(attrs), timezone.now()
        last = read_day(attrs.get("last", "today"), now)
        first = read_day(attrs["first"], now) if "first" in attrs else last
        if "last" in attrs and first > last:
            raise ValidationError("`from` is later than `to`.")
        return attrs | {"first": first, "last": last}


class ExportQuery(DaysQuery):
    variant = VariantField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        if attrs["last"] - attrs["first"] >= timedelta(days=MOST_DAYS_EXPORTED):
            raise ValidationError(f"An export covers at most {MOST_DAYS_EXPORTED} days. Ask for the rest in another.")
        return attrs


def export_name(what: str, *, variant: str, first: date, last: date) -> str:
    return f"{variant}-{what}-{first}-to-{last}.jsonl"
