"""Lists of a player's games."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import PRACTICE, Action, Claim, Game

LONGEST_LISTED = timedelta(days=31)


def games_of(player_id: int, now: datetime, *, variant: str = "", mode: str = "") -> QuerySet[Any]:
    """Each game with its `version`, and `best`, the fewest moves in a verified claim."""
    latest = Action.objects.filter(game_id=OuterRef("pk")).order_by("-version").values("version")[:1]
    wins = Claim.objects.filter(game_id=OuterRef("pk"), status=Claim.Status.VERIFIED)
    games = Game.objects.filter(player_id=player_id, started_at__lte=now, replaced_by=None)
    if variant:
        games = games.filter(deal__variant=variant)
    if mode:
        games = games.filter(contest=None) if mode == PRACTICE else games.filter(contest__kind=mode)
    return (
        games.select_related("deal", "contest")
        .defer("deal__line")
        .annotate(version=Coalesce(Subquery(latest), 0), best=Subquery(wins.order_by("moves").values("moves")[:1]))
    )


def under_way(player_id: int, now: datetime) -> QuerySet[Game]:
    """The player's games in open contests that are neither won nor resigned, and those that are about to begin."""
    won = Claim.objects.filter(game=OuterRef("pk")).exclude(status=Claim.Status.REJECTED)
    games = Game.objects.filter(~Exists(won), player=player_id, replaced_by=None, resigned_at=None)
    # The bound on the start lets the query use the player's index without reading their whole history.
    games = games.filter(started_at__gt=now - LONGEST_LISTED, contest__closes_at__gt=now)
    return games.select_related("contest", "deal").defer("deal__line").order_by("contest__closes_at")
