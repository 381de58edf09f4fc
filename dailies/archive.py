"""Filling a new server's archive with the days before its first daily, so that there is a past month to play."""

from contextlib import suppress
from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Min

from common.queue import pause_between_steps
from games.engine import VARIANTS
from games.models import Deal
from games.services import pars, supply

from .models import Daily

# Nobody is ranked on these deals, so their par need not be the best that could be found.
SECONDS_FOR_PAR = 0.25


def take_turn(variant: str, today: date) -> bool:
    """Try for the day before the variant's earliest daily. False if the archive goes back far enough."""
    earliest = Daily.objects.filter(variant=variant).aggregate(date=Min("date"))["date"]
    if earliest is None or earliest <= today - timedelta(days=settings.DAYS_BEHIND):
        return False
    others_wait = Daily.objects.filter(date=today).count() < len(settings.DAILY_VARIANTS)
    if others_wait or supply.awaited():
        pause_between_steps()
    elif deal := supply.search(VARIANTS[variant], seconds=supply.SECONDS_A_TURN).deal:
        _publish(deal, earliest - timedelta(days=1))
    return True


def _publish(deal: Deal, day: date) -> None:
    for field, value in pars.shortest(deal, seconds=SECONDS_FOR_PAR).items():
        setattr(deal, field, value)
    # With no score, it does not count against the number of deals that the supply may make in an hour.
    deal.use, deal.score = Deal.Use.CONTEST, None
    # Another worker may have filled this date first.
    with suppress(IntegrityError), transaction.atomic():
        deal.save()
        Daily.create(deal, day, never_opened=True)
