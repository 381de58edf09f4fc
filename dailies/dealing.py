"""Keeping a week of dailies ready. Variants take short turns, so that a slow one holds up no other."""

import logging
from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from common.queue import pause_between_steps
from games.engine import VARIANTS
from games.models import Deal
from games.services import pars, supply
from games.solver.answers import Level

from . import archive
from .models import Daily

log = logging.getLogger(__name__)

LEVEL_OF_WEEKDAY = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD, Level.EXPERT)
# Once this many deals were found within the hour, today's daily makes do with the nearest in difficulty.
MOST_TRIED_FOR_TODAY = 30
SECONDS_FOR_PAR = 15.0
DAY = timedelta(days=1)


def take_turn(variant: str) -> bool:
    """Do a short piece of this variant's most urgent work. False if there is none."""
    today = timezone.now().date()
    day = _first_day_without(variant, today)
    soon = Daily.objects.filter(variant=variant, date__range=(today + DAY, today + 2 * DAY))
    rough = soon.filter(par_is_final=False).order_by("date").first()
    if day is None and rough is None:
        return archive.take_turn(variant, today)
    # A person who is waiting for a deal comes first. Only today's and tomorrow's dailies are never put off.
    if (day is None or day > today + DAY) and supply.awaited():
        pause_between_steps()
    elif day:
        _deal(variant, day, is_today=day == today)
    elif rough and all(_first_day_without(other, today) != today for other in settings.DAILY_VARIANTS):
        _improve_par(rough)
    else:
        pause_between_steps()
    return True


def _deal(variant: str, day: date, *, is_today: bool) -> None:
    spent = 0.0
    while spent < supply.SECONDS_A_TURN:
        patient = supply.made_lately(variant) < (MOST_TRIED_FOR_TODAY if is_today else supply.MOST_AN_HOUR)
        may_take = is_today or supply.has_spare(variant)
        if may_take and (deal := _choose(list(supply.deals(variant)), day, patient=patient)):
            _publish(deal, day)
            return
        spent += supply.add_one(VARIANTS[variant], seconds=supply.SECONDS_A_TURN - spent)


def _improve_par(daily: Daily) -> None:
    """Points rest on par, so it gets a long search. It may change only while no player has seen it."""
    deal = daily.deal
    if not deal.par_proven:
        found = pars.shortest(deal, seconds=SECONDS_FOR_PAR)
        unseen = Deal.objects.filter(pk=deal.pk, contest__opens_at__gt=timezone.now() + timedelta(minutes=1))
        unseen.filter(par__gte=found["par"], par_proven=False).update(**found)
    Daily.objects.filter(pk=daily.pk).update(par_is_final=True)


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
