"""What becomes of a player's results when the account changes, takes in a guest, or goes."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db import transaction

from common.queue import enqueue
from dailies.models import KIND
from games import snapshots
from games.models import Claim, Game
from leaderboard.models import Recount
from live import hub
from live.events import ClaimChanged
from players.models import Player

from . import ledger, ranking
from .scoring import ALL_TIME, OVERALL

CATCH_UP = "leaderboard.tasks.catch_up_accounts"
GAMES_A_STEP = 40


def follow_change(player: Player, now: datetime) -> None:
    """After a guest takes a name, or an account is renamed, suspended, restored or moved to or from the bots."""
    if player.is_guest:
        return
    in_place = player.standings.filter(scope=OVERALL, period=ALL_TIME, pool=int(player.is_bot))
    if player.is_active and in_place.exists() and not Recount.objects.filter(player=player).exists():
        # A rename moves no row, since names are read from the player.
        ranking.announce([], ledger.wins([player.pk], [now.date()]))
        return
    _admit(player, now)
    Recount.objects.update_or_create(player=player, defaults={"until": now.date()})
    if step(player.pk):
        enqueue(CATCH_UP, queue="upkeep")


def being_recounted() -> list[int]:
    return list(Recount.objects.values_list("player", flat=True))


def step(player_id: int) -> bool:
    """Work out the results of the latest days that are still to do, in one short transaction. True if more remain."""
    with transaction.atomic():
        ranking.lock([player_id])
        recount = Recount.objects.filter(player=player_id)
        until = recount.values_list("until", flat=True).first()
        if until is None:
            return False
        games = Game.objects.filter(player=player_id, contest__daily__date__lte=until).order_by("-contest__daily__date")
        dates = list(games.values_list("contest__daily__date", flat=True)[:GAMES_A_STEP])
        if dates:
            ranking.refresh_days(player_id, set(dates))
        if len(dates) < GAMES_A_STEP:
            recount.delete()
            return False
        recount.update(until=dates[-1] - timedelta(days=1))
        return True


def follow_merge(account: Player, now: datetime) -> None:
    """A guest's games can change today's results, and those of a daily that the guest had opened first."""
    _admit(account, now)
    doubled = account.games.filter(replaced_by__isnull=False, contest__kind=KIND).values_list(
        "contest__daily__date", flat=True
    )
    ranking.refresh_days(account.pk, {now.date(), *doubled})


def drop_days(player_id: int, dates: Collection[date]) -> None:
    ranking.lock([player_id])
    ledger.replace_days(ledger.wins([player_id], dates), [])


def remove(player: Player, now: datetime) -> None:
    ranking.announce(ledger.wins([player.pk], [now.date()]), [])
    ledger.replace_all([player.pk], [])


def _admit(player: Player, now: datetime) -> None:
    """Wins made as a guest count from now on, if their board is still open."""
    # A guest's win has the rank that it would take, and one that was verified under a void has none.
    unranked = Claim.objects.filter(game__player=player, ranked=False, rank__isnull=False)
    waiting = ranking.in_time(unranked.filter(game__contest__daily__date=now.date()))
    if found := dict(waiting.values_list("pk", "game_id")):
        Claim.objects.filter(pk__in=found).update(ranked=True)
    for claim_id, game_id in found.items():
        hub.publish(ClaimChanged(snapshots.topic(game_id), str(claim_id)))
