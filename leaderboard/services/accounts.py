"""What becomes of a player's results when the account changes, takes over a guest's games, or is deleted."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from common.queue import enqueue
from games import snapshots
from games.models import Claim
from leaderboard.models import Recount, Result
from live import hub
from live.events import ClaimChanged
from players.models import Player
from players.services import lock_player

from . import results
from .entries import Entry

CATCH_UP = "leaderboard.tasks.catch_up_accounts"
GAMES_A_STEP = 20
RESULTS_DELETED_A_STEP = 200


def follow_change(player: Player, now: datetime, *, only_renamed: bool) -> None:
    """After a guest takes a name, or an account is renamed, suspended, restored or moved to or from the bots."""
    if player.is_guest:
        return
    if only_renamed:
        # Boards read the name from the player.
        results.announce(player.results.filter(date=now.date()))
        return
    _rank_guest_wins(player, now)
    Recount.objects.update_or_create(player=player, defaults={"until": now.date()})
    if step(player.pk):
        enqueue(CATCH_UP, queue="upkeep")


def step(player_id: int) -> bool:
    """Work out the results of the latest days that are still to do, in one short transaction. True if more remain."""
    with transaction.atomic():
        player = lock_player(player_id)
        recount = Recount.objects.filter(player=player_id).first()
        if not (player and recount):
            return False
        to_do = results.dailies_of(player).filter(date__lte=recount.until).order_by("-date")
        dates = list(to_do.values_list("date", flat=True)[:GAMES_A_STEP])
        results.update(player, to_do.filter(date__in=dates))
        if len(dates) < GAMES_A_STEP:
            recount.delete()
            return False
        recount.until = dates[-1] - timedelta(days=1)
        recount.save()
        return True


def follow_merge(account: Player, now: datetime) -> None:
    """A guest's games can change today's results, and those of any daily that both had opened."""
    _rank_guest_wins(account, now)
    opened_by_both = account.games.filter(replaced_by__isnull=False).values("contest")
    results.update(account, results.dailies_of(account).filter(Q(date=now.date()) | Q(pk__in=opened_by_both)))


def remove(player: Player, now: datetime) -> bool:
    """Take a player out of the standings and off the latest boards, ahead of their games. True if boards remain."""
    lock_player(player.pk)
    if player.standings.all().delete()[0]:
        results.announce(player.results.filter(date=now.date()))
    latest = list(player.results.order_by("-date").values_list("pk", flat=True)[:RESULTS_DELETED_A_STEP])
    Result.objects.filter(pk__in=latest).delete()
    return len(latest) == RESULTS_DELETED_A_STEP


def _rank_guest_wins(player: Player, now: datetime) -> None:
    """Wins made as a guest count from now on, if their daily is still open."""
    for entry in Entry.of_each(player, results.dailies_of(player).filter(date=now.date())):
        for claim in entry.in_time:
            if claim.rank and not claim.ranked:
                Claim.objects.filter(pk=claim.pk).update(ranked=True)
                hub.publish(ClaimChanged(snapshots.topic(claim.game_id), str(claim.pk)))
