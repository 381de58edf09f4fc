"""Lists of a player's games."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import PRACTICE, Action, Claim, Game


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
