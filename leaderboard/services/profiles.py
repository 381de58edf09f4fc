"""A player's statistics."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from common.problems import Problem
from games.engine import VARIANTS
from games.models import Claim
from leaderboard.models import Void
from players.models import Player, name_key

from . import ratings, streaks
from .scoring import ALL_TIME, OVERALL

LATEST_GAMES = 1_000


class Played(NamedTuple):
    moves: int | None
    """Of the best line, if the game was won without the solver's help and is not voided."""
    par: int | None


def find(name: str) -> Player:
    """An account that is not suspended."""
    player = Player.objects.filter(name_key=name_key(name), is_active=True).first() if name.isprintable() else None
    if player is None:
        raise Problem("not_found", "There is no player of that name.")
    return player


def profile(player: Player, *, now: datetime) -> dict[str, Any]:
    """Points, ranked wins and ratings are for all time, and the rest is over the player's latest games."""
    games = _latest_games(player, now)
    all_time = player.standings.filter(scope__in=[OVERALL, *VARIANTS], period=ALL_TIME)
    totals = {scope: (points, wins) for scope, points, wins in all_time.values_list("scope", "points", "wins")}
    rated = {rating.variant: ratings.shown(rating.rating, rating.races) for rating in player.ratings.all()}

    def figures(scope: str, played: list[Played]) -> dict[str, Any]:
        points, ranked_wins = totals.get(scope, (0, 0))
        won = sum(game.moves is not None for game in played)
        over_par = [game.moves - game.par for game in played if game.moves and game.par]
        return {
            "played": len(played),
            "won": won,
            "win_rate": round(won / len(played), 3) if played else None,
            "over_par": round(sum(over_par) / len(over_par), 1) if over_par else None,
            "ranked_wins": ranked_wins,
            "points": points / 100,
        }

    return {
        "player": player.name,
        "is_bot": player.is_bot,
        "joined_at": player.joined_at,
        "streak": streaks.of(player, today=now.date()),
        **figures(OVERALL, [game for played in games.values() for game in played]),
        "variants": [
            {"variant": key, **figures(key, games[key]), "rating": rated.get(key)}
            for key in VARIANTS
            if key in games or key in totals or key in rated
        ],
    }


def _latest_games(player: Player, now: datetime) -> dict[str, list[Played]]:
    wins = Claim.objects.filter(game=OuterRef("pk"), status=Claim.Status.VERIFIED).order_by("moves")
    rows = (
        player.games.filter(started_at__lte=now, replaced_by=None)
        .order_by("-started_at")
        .annotate(
            best=Subquery(wins.values("moves")[:1]),
            voided=Exists(Void.objects.filter(player=player, daily=OuterRef("contest"))),
        )
        .values_list("deal__variant", "deal__par", "best", "assisted", "voided")
    )
    games = defaultdict(list)
    for variant, par, best, assisted, voided in rows[:LATEST_GAMES]:
        games[variant].append(Played(None if assisted or voided else best, par))
    return games
