"""Keeping a week of dailies and a stock of each level ready. Variants take short turns, so none waits on another."""

import logging
from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.engine import VARIANTS
from games.models import Daily, Deal
from games.solver.answers import Level

from . import pars, stock

log = logging.getLogger(__name__)

SECONDS_A_TURN = 2.0
LEVEL_OF_WEEKDAY = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD, Level.EXPERT)
FEWEST_IN_STOCK = 4
# A level that hardly ever comes up must not keep a worker busy for ever. Past this many deals in an hour, or the
# smaller number when players are waiting for today's, a daily makes do with the nearest in difficulty.
MOST_AN_HOUR = 60
MOST_WHILE_PLAYERS_WAIT = 30


def take_turn(variant: str) -> bool:
    """Do the most urgent piece of this variant's dealing. False if there was none to do."""
    spent = 0.0
    while spent < SECONDS_A_TURN:
        now = timezone.now()
        shelf = list(stock.shelf(variant))
        made = Deal.objects.filter(
            variant=variant, score__isnull=False, created_at__gt=now - timedelta(hours=1)
        ).count()
        day = _first_day_without(variant, now.date())
        urgent = day == now.date()
        patient = made < (MOST_WHILE_PLAYERS_WAIT if urgent else MOST_AN_HOUR)
        if day and (deal := _choose(shelf, day, patient=patient)):
            _publish(deal, day)
            return True
        levels = {deal.difficulty for deal in shelf}
        if not (day or len(shelf) < FEWEST_IN_STOCK or (patient and len(levels) < len(Level))):
            return False
        spent += stock.add_one(VARIANTS[variant], seconds=SECONDS_A_TURN - spent)
    return True


def _first_day_without(variant: str, today: date) -> date | None:
    if variant not in settings.DAILY_VARIANTS:
        return None
    ready = set(Daily.objects.filter(variant=variant, date__gte=today).values_list("date", flat=True))
    days = (today + timedelta(days=ahead) for ahead in range(settings.DAYS_AHEAD + 1))
    return next((day for day in days if day not in ready), None)


def _choose(shelf: list[Deal], day: date, *, patient: bool) -> Deal | None:
    """The deal nearest in difficulty to the day's place in the week, and of the day's level if there is time."""
    target = (day.weekday() + 0.5) / len(LEVEL_OF_WEEKDAY)
    fitting = [deal for deal in shelf if deal.difficulty == LEVEL_OF_WEEKDAY[day.weekday()]]
    return min(fitting or ([] if patient else shelf), key=lambda deal: abs((deal.score or 0) - target), default=None)


def _publish(deal: Deal, day: date) -> None:
    pars.fix(deal, seconds=pars.seconds_for_a_daily(deal.rules))
    daily = Daily(variant=deal.variant, date=day, deal=deal)
    try:
        with transaction.atomic():
            if not stock.withdraw(deal, use=Deal.Use.CONTEST, secret_until=daily.closes_at):
                return
            daily.save()
    except IntegrityError:
        # Another worker published this date first. Its daily stands, and our deal is back in the stock.
        return
    log.info("Made the daily for %s", daily)
