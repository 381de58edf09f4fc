"""Keeping a week of dailies ready. Variants take short turns, so that a slow one holds up no other."""

import logging
from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.engine import VARIANTS
from games.models import Deal
from games.services import pars, supply
from games.solver.answers import Level

from .models import Daily

log = logging.getLogger(__name__)

LEVEL_OF_WEEKDAY = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD, Level.EXPERT)
# Once this many deals were found within the hour, today's daily makes do with the nearest in difficulty.
MOST_TRIED_FOR_TODAY = 30


def take_turn(variant: str) -> bool:
    """Work for a short while on this variant's first missing daily. False if none is missing."""
    spent = 0.0
    while spent < supply.SECONDS_A_TURN:
        today = timezone.now().date()
        day = _first_day_without(variant, today)
        if day is None:
            return False
        patient = supply.made_lately(variant) < (MOST_TRIED_FOR_TODAY if day == today else supply.MOST_AN_HOUR)
        if deal := _choose(list(supply.deals(variant)), day, patient=patient):
            _publish(deal, day)
            return True
        spent += supply.add_one(VARIANTS[variant], seconds=supply.SECONDS_A_TURN - spent)
    return True


def _first_day_without(variant: str, today: date) -> date | None:
    ready = set(Daily.objects.filter(variant=variant, date__gte=today).values_list("date", flat=True))
    days = (today + timedelta(days=ahead) for ahead in range(settings.DAYS_AHEAD + 1))
    return next((day for day in days if day not in ready), None)


def _choose(deals: list[Deal], day: date, *, patient: bool) -> Deal | None:
    """The deal nearest in difficulty to the day's place in the week. A patient choice must be of the day's level."""
    target = (day.weekday() + 0.5) / len(LEVEL_OF_WEEKDAY)
    fitting = [deal for deal in deals if deal.difficulty == LEVEL_OF_WEEKDAY[day.weekday()]]
    return min(fitting or ([] if patient else deals), key=lambda deal: abs((deal.score or 0) - target), default=None)


def _publish(deal: Deal, day: date) -> None:
    pars.fix(deal, seconds=pars.seconds_for_a_daily(deal.rules))
    try:
        with transaction.atomic():
            if not supply.withdraw(deal):
                return
            daily = Daily.create(deal, day)
    except IntegrityError:
        # Another worker published this date first. Its daily stands, and our deal is back in the supply.
        return
    log.info("Made the daily for %s", daily)
