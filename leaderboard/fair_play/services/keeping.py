"""What fair play keeps about a player, and for how long."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet

from leaderboard.fair_play.models import Case, Luck, Opening, Visit
from players.models import Player

from .visits import KEPT_FOR

BETWEEN_DELETIONS = timedelta(hours=1)
ROWS_A_STEP = 2_000


def delete_some_old(now: datetime) -> bool:
    """Delete a part of what would be over a week old by the next run. True if there may be more."""
    long_ago = now - KEPT_FOR + BETWEEN_DELETIONS
    signs_only = Case.objects.filter(decision="", held_for="", reports=None)
    kinds: tuple[QuerySet[Any], ...] = (
        Visit.objects.filter(at__lt=long_ago),
        Opening.objects.filter(at__lt=long_ago),
        signs_only.filter(opened_at__lt=long_ago),
    )
    for old in kinds:
        if part := list(old.values_list("pk", flat=True)[:ROWS_A_STEP]):
            old.filter(pk__in=part).delete()
            return True
    return False


def records(player: Player, now: datetime) -> Iterator[dict[str, Any]]:
    """For "Download my data". No reporter is named, and an open daily's luck, which tells of cards, is left out."""
    known = player.cases.filter(~Q(held_for="") | ~Q(decision="")).order_by("pk")
    closed = Luck.objects.filter(game__player=player, game__contest__closes_at__lte=now).order_by("game__started_at")
    found: dict[str, Any] = {
        "case": known.values(
            "held_for", "signs", "decision", "decided_at", variant=F("daily__variant"), date=F("daily__date")
        ),
        "report": player.reports.order_by("pk").values(
            "note",
            "at",
            player=F("case__player__username"),
            variant=F("case__daily__variant"),
            date=F("case__daily__date"),
        ),
        "luck": closed.values("game", "value"),
        "visit": Visit.objects.filter(game__player=player).order_by("at").values("game", "address", "browser", "at"),
    }
    return ({name: row} for name, rows in found.items() for row in rows)
