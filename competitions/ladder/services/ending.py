"""Finding that a ladder game has ended, and rating it.

The result is worked out from what the database holds, so signals, readers and the sweep may all ask, in any order.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from common.problems import Problem
from competitions.ladder import rating
from competitions.ladder.models import LONGEST_PAUSE, LadderGame, LadderRating, Measurement
from games import snapshots
from games.models import Action, Claim
from games.services import blind_reviews, contests, owners
from live import notices

from . import deals

Result = LadderGame.Result
LATELY = timedelta(hours=1)
"""For this long after a move, the sweep looks for a dead end whose signal was lost."""


def with_last_move(games: QuerySet[LadderGame]) -> QuerySet[Any]:
    """Each game with `moved_at`: the time of its last move or, with none, of its start."""
    latest = Action.objects.filter(game=OuterRef("pk")).order_by("-version").values("at")[:1]
    return games.annotate(moved_at=Coalesce(Subquery(latest), "started_at"))


def settle(game_id: UUID, now: datetime) -> None:
    catch_up(LadderGame.objects.filter(pk=game_id), now)


def catch_up(games: QuerySet[LadderGame], now: datetime) -> None:
    """End those of these games that are over. This takes no lock unless one is."""
    for game in with_last_move(games.filter(result=Result.OPEN)).select_related("game__contest"):
        if result := _result(game, now):
            end(game.pk, result, now)


def sweep(now: datetime) -> None:
    """For the games that nobody is looking at."""
    due = (
        Q(moved_at__lte=now - LONGEST_PAUSE)
        | Q(moved_at__gt=now - LATELY)
        | Q(game__resigned_at__isnull=False)
        | Q(game__contest__closes_at__lte=now)
        | Exists(Claim.objects.filter(game=OuterRef("pk")))
    )
    under_way = with_last_move(LadderGame.objects.filter(result=Result.OPEN))
    for game_id in list(under_way.filter(due).values_list("pk", flat=True)):
        settle(game_id, now)


def _result(entry: Any, now: datetime) -> Result | None:
    """How a game from `with_last_move` has ended, or None if it goes on."""
    game = entry.game
    played_wins = game.claims.filter(version__isnull=False, received_at__lt=game.contest.closes_at)
    if status := played_wins.order_by("version").values_list("status", flat=True).first():
        # The server took each move of a played win, so if the replay rejects it the fault is not the player's.
        return {"verified": Result.WON, "rejected": Result.CANCELLED}.get(status)
    if game.contest.is_closed(now):
        # Restoring a backup closes it, since the player may have seen more cards than the backup knows of.
        return Result.CANCELLED
    if game.resigned_at:
        return Result.RESIGNED
    # A game that its player has just handed to their account is not found under the old id. The next look finds it.
    with suppress(Problem):
        if snapshots.load(game.pk, player_id=game.player_id, now=max(now, game.started_at)).status == "stuck":
            return Result.STUCK
    return Result.ABANDONED if now >= entry.moved_at + LONGEST_PAUSE else None


@transaction.atomic
def end(game_id: UUID, result: Result, now: datetime) -> None:
    """Record the result, move the rating and open the review. A game that has already ended stays as it is."""
    player = owners.lock([game_id]).get(game_id)
    entry = LadderGame.objects.filter(pk=game_id, result=Result.OPEN).first()
    if player is None or entry is None:
        return
    game = snapshots.load(game_id, player_id=player.pk, now=max(now, entry.started_at))
    entry.result, entry.ended_at, entry.version = result, now, game.state.version
    if result != Result.CANCELLED:
        _rate(entry)
    entry.save()
    assert game.contest
    contests.close(game.contest, now)
    # A review takes seconds, and a bot can end games faster than that. It gets one when it asks.
    if entry.version and result != Result.CANCELLED and not player.is_bot:
        blind_reviews.ask(game, now)
    if result == Result.ABANDONED:
        text = f"Your {game.variant.title} ladder game had no move for a week, so it counts as lost."
        notices.send(player.pk, text, f"/ladder/{entry.variant}")
    deals.prepare(entry.variant)


def _rate(entry: LadderGame) -> None:
    own = LadderRating.objects.get(player=entry.player_id, variant=entry.variant)
    deal = Measurement.objects.get(pk=entry.game.deal_id).skill
    entry.expected = rating.chance(own.skill, deal)
    own.mu, own.sigma = rating.after(own.skill, deal, won=entry.result == Result.WON)
    entry.rating, entry.change = round(own.mu), round(own.mu) - own.rating
    own.rating, own.games, own.games_to_go = entry.rating, own.games + 1, max(own.games_to_go - 1, 0)
    own.save()


def record_accuracy(game_id: UUID, *, version: int, accuracy: float | None) -> None:
    """Only from a review of the game as it ended, since it may have been played on with undo and hints."""
    LadderGame.objects.filter(pk=game_id, version=version).update(accuracy=accuracy)
