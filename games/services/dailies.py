"""Finding dailies. They open and close by the clock alone, so nothing has to run at midnight."""

from datetime import date, datetime

from django.conf import settings
from django.db.models import QuerySet

from common.problems import Problem
from games.engine import VARIANTS, Variant
from games.models import Daily

from . import stock


def variant_named(key: str) -> Variant:
    if key not in VARIANTS:
        raise Problem("not_found", "There is no such variant.", for_programs=f"Choose among {', '.join(VARIANTS)}.")
    return VARIANTS[key]


def read_day(text: str, now: datetime) -> date:
    try:
        return now.date() if text == "today" else date.fromisoformat(text)
    except ValueError as error:
        raise Problem("malformed", 'A day is "today" or a date such as 2027-01-02.') from error


def opened(now: datetime) -> QuerySet[Daily]:
    """Every daily that exists for clients. Tomorrow's do not."""
    return Daily.objects.filter(date__lte=now.date()).select_related("deal")


def get(variant: str, day: str, now: datetime) -> Daily:
    """A daily by its variant's key and a day as clients write it."""
    title, wanted = variant_named(variant).title, read_day(day, now)
    daily = opened(now).filter(variant=variant, date=wanted).first()
    if daily:
        return daily
    if wanted == now.date() and variant in settings.DAILY_VARIANTS:
        raise stock.still_dealing()
    raise Problem("not_found", f"There is no daily of {title} for {wanted}.")
