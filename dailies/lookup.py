"""Finding the dailies that clients may know of."""

from datetime import date, datetime

from django.conf import settings
from django.db.models import QuerySet

from common.problems import Problem
from games.engine import VARIANTS
from games.services import supply
from games.services.variants import variant_named

from .models import Daily


def read_day(text: str, now: datetime) -> date:
    try:
        return now.date() if text == "today" else date.fromisoformat(text)
    except ValueError as error:
        raise Problem("malformed", 'A day is "today" or a date such as 2027-01-02.') from error


def opened_dailies(now: datetime) -> QuerySet[Daily]:
    """Today's and earlier ones. No client learns anything of a later daily, not even that it exists."""
    return Daily.objects.filter(date__lte=now.date()).select_related("contest__deal")


def dailies_between(*, first: date, last: date, variant: str = "", now: datetime) -> QuerySet[Daily]:
    """Those that have opened, from one date to another, both included."""
    variants = [variant] if variant else list(VARIANTS)
    return opened_dailies(now).filter(date__range=(first, last), variant__in=variants)


def find_daily(variant: str, day: str, now: datetime) -> Daily:
    """A daily by its variant's key and a day as clients write it."""
    title, wanted = variant_named(variant).title, read_day(day, now)
    daily = opened_dailies(now).filter(variant=variant, date=wanted).first()
    if daily:
        return daily
    if wanted == now.date() and variant in settings.DAILY_VARIANTS:
        raise supply.still_dealing()
    raise Problem("not_found", f"There is no daily of {title} for {wanted}.")
