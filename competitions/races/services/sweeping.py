"""Dealing, ending and deleting the races that nobody has open."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Q

from common.problems import Problem
from competitions.races.models import Entrant, Race, Ticket

from . import computers, reading
from .locking import changing

MOST_A_SWEEP = 200
KEPT_UNUSED = timedelta(days=1)


def catch_up(now: datetime) -> None:
    due = Race.objects.filter(Q(contest__closes_at__lte=now) | Q(lobby_closed=True, contest=None), finished=False)
    for race in due.order_by("created_at")[:MOST_A_SWEEP]:
        reading.catch_up(race, now)
    computers.ask(Entrant.objects.filter(due_at__lte=now)[:MOST_A_SWEEP], now)


def tidy(now: datetime) -> None:
    """Delete lobbies that never started, and tickets that nobody asks about."""
    Ticket.objects.filter(seen_at__lt=now - KEPT_UNUSED).delete()
    unused = Race.objects.filter(finished=False, contest=None, created_at__lt=now - KEPT_UNUSED)
    for race_id in unused.values_list("pk", flat=True):
        with suppress(Problem), changing(race_id) as (race, _):
            if race.starts_at is None:
                race.delete()
