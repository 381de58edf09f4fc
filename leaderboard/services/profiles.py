"""A player's statistics."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Avg, Exists, Min, OuterRef, Subquery

from common.problems import Problem
from games.engine import VARIANTS
from games.models import Claim
from leaderboard.models import Rating, Standing, Void
from players.models import Player, name_key

from . import badges, bests, streaks
from .scoring import ALL_TIME, OVERALL, SCOPES

LATEST_GAMES = 1_000
DAYS_OF_FORM = 30


class Played(NamedTuple):
    moves: int | None
    """Of the best line, if the game was won without the solver's help and is neither held nor voided."""
    par: int | None
    own_best: int | None
    """The same, without any later win that the solver may have helped with."""


def find(name: str) -> Player:
    """An account that is not suspended."""
    player = Player.objects.filter(name_key=name_key(name), is_active=True).first() if name.isprintable() else None
    if player is None:
        raise Problem("not_found", "There is no player of that name.")
    return player


class Figures:
    """Points and ranked wins are for all time. The rest is over the player's latest games."""

    def __init__(self, games: list[Played], standing: Standing | None) -> None:
        over_par = [game.moves - game.par for game in games if game.moves and game.par]
        self.played, self.won = len(games), sum(game.moves is not None for game in games)
        self.win_rate = round(self.won / self.played, 3) if games else None
        self.over_par = round(sum(over_par) / len(over_par), 1) if over_par else None
        self.ranked_wins, self.points = (standing.wins, standing.points / 100) if standing else (0, 0.0)


class VariantFigures(Figures):
    def __init__(
        self,
        variant: str,
        games: list[Played],
        standing: Standing | None,
        rating: Rating | None,
        best_daily: int | None,
    ) -> None:
        super().__init__(games, standing)
        self.variant, self.rating = variant, rating
        self.fewest_moves = min(filter(None, [best_daily, *(game.own_best for game in games)]), default=None)


class Profile(Figures):
    def __init__(self, player: Player, *, now: datetime) -> None:
        games = _latest_games(player, now)
        totals = {row.scope: row for row in player.standings.filter(scope__in=SCOPES, period=ALL_TIME)}
        rated = {rating.variant: rating for rating in player.ratings.all()}
        super().__init__([game for played in games.values() for game in played], totals.get(OVERALL))
        fewest_in_dailies = player.results.values_list("variant").annotate(Min("moves"))
        self.player, self.days, fewest = player, streaks.Days(player, today=now.date()), dict(fewest_in_dailies)
        self.streak, self.full_months = self.days.streak, self.days.full_months
        self.badges = badges.of(player, longest_streak=self.streak.longest, today=now.date())
        self.variants = [
            VariantFigures(key, games[key], totals.get(key), rated.get(key), fewest.get(key))
            for key in VARIANTS
            if key in games or key in totals or key in rated
        ]


def daily_form(player: Player) -> list[int]:
    """The mean points of a win, on each of the latest days with one, oldest first."""
    days = player.results.values_list("date").annotate(mean=Avg("points")).order_by("-date")[:DAYS_OF_FORM]
    return [round(mean / 100) for _, mean in list(days)[::-1]]


def _latest_games(player: Player, now: datetime) -> dict[str, list[Played]]:
    wins = Claim.objects.filter(game=OuterRef("pk"), status=Claim.Status.VERIFIED, held="").order_by("moves")
    rows = (
        player.games.filter(started_at__lte=now, replaced_by=None)
        .order_by("-started_at")
        .annotate(
            best=Subquery(wins.values("moves")[:1]),
            own_best=Subquery(wins.filter(bests.BEFORE_ANY_HELP).values("moves")[:1]),
            voided=Exists(Void.objects.filter(player=player, daily=OuterRef("contest"))),
        )
        .values_list("deal__variant", "deal__par", "best", "own_best", "assisted", "voided")
    )
    games = defaultdict(list)
    for variant, par, best, own_best, assisted, voided in rows[:LATEST_GAMES]:
        games[variant].append(Played(None, par, None) if assisted or voided else Played(best, par, own_best))
    return games
