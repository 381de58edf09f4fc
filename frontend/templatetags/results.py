"""Telling players about wins of theirs that are not on a leaderboard."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django import template
from django.db.models import Q
from django.utils import timezone

from leaderboard.fair_play.words import WHY_HELD
from leaderboard.services import results
from players.services import caller

register = template.Library()


@register.inclusion_tag("frontend/parts/unranked.html", takes_context=True)
def unranked_wins(
    context: template.RequestContext, first: date | None = None, last: date | None = None, variant: str = ""
) -> dict[str, Any]:
    """For the viewer's dailies between two dates. Today's always come with yesterday's, which may just have closed."""
    now, player = timezone.now(), caller(context.request)
    yesterday = now.date() - timedelta(days=1)
    dailies = Q(date__range=(min(first or yesterday, yesterday), last or now.date()))
    if variant:
        dailies &= Q(variant=variant)
    by_status, why_held = defaultdict(list), set()
    for entry in results.unranked(player, dailies) if player else []:
        too_late = entry.status == "guest" and entry.daily.contest.is_closed(now)
        by_status["late" if too_late else entry.status].append(entry.daily)
        why_held |= {WHY_HELD[entry.held]} if entry.held else set()
    return {"by_status": dict(by_status), "why_held": sorted(why_held), "request": context.request}


@register.filter
def thousandths(seconds: float) -> str:
    """The part of a time that `clock` leaves out."""
    return f".{round(seconds * 1000) % 1000:03}"
