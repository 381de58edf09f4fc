"""A variant's leaderboard. Provisional ratings come after all the others, so that a lucky start takes no place."""

from datetime import datetime
from typing import Any

from django.db.models import Case, F, When

from competitions.ladder.models import LadderRating
from leaderboard.services.ranking import Ranking
from players.models import Player

from . import ending

_BELOW_EVERY_RATING = 1_000_000


def page(variant: str, *, bots: bool, cursor: str, size: int, viewer: Player | None, now: datetime) -> dict[str, Any]:
    """`me` is the viewer's rating even if it is not listed here, and its rank is then None."""
    if viewer:
        ending.catch_up(viewer.ladder_games.filter(variant=variant), now)
    score = F("rating") - Case(When(games_to_go__gt=0, then=_BELOW_EVERY_RATING), default=0)
    ratings = LadderRating.objects.filter(variant=variant).select_related("player").annotate(score=score)
    listed = ratings.filter(games__gt=0, player__username__isnull=False, player__is_active=True, player__is_bot=bots)
    found = Ranking(listed, "-score", "pk").page(cursor, size, me=viewer and listed.filter(player=viewer).first())
    me = viewer and (found.me or ratings.filter(player=viewer).first() or LadderRating(player=viewer))
    return {
        "variant": variant,
        "bots": bots,
        "total": found.total,
        "results": list(map(_row, found.results)),
        "me": me and _row(me),
        "next": found.next,
    }


def _row(own: Any) -> dict[str, Any]:
    figures = {name: getattr(own, name) for name in ("rating", "games", "games_to_go", "provisional")}
    return {"rank": getattr(own, "rank", None), "player": own.player.name, **figures}
