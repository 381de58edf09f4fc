from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.utils import timezone

from games.models import Claim
from games.signals import claim_verified, game_changed, game_resigned
from games.snapshots import Snapshot
from live import hub
from live.events import Moved
from players.models import Player
from players.signals import nickname_changed, player_merged, player_removed

from .models import KIND
from .services import accounts, lobbies, locking, placing


@receiver(game_changed)
def tell_of_move(game: Snapshot, **kwargs: Any) -> None:
    if game.contest and game.contest.kind == KIND:
        # The version is left out, so that the moves of all its players merge into one event.
        hub.publish(Moved(locking.topic(UUID(game.contest.key)), version=0))


@receiver(claim_verified)
def count_win(claim: Claim, **kwargs: Any) -> None:
    if claim.game.mode == KIND:
        placing.record_win(claim, timezone.now())


@receiver(game_resigned)
def resign_race(game: Snapshot, **kwargs: Any) -> None:
    if game.contest and game.contest.kind == KIND and not game.replaced_by:
        placing.resign(UUID(game.contest.key), player=Player.objects.get(pk=game.player_id), now=timezone.now())


@receiver(nickname_changed)
def show_nickname(guest: Player, **kwargs: Any) -> None:
    lobbies.show_nickname(guest=guest)


@receiver(player_merged)
def hand_over_races(guest: Player, account: Player, **kwargs: Any) -> None:
    accounts.hand_over(guest=guest, account=account, now=timezone.now())


@receiver(player_removed)
def leave_races(player: Player, **kwargs: Any) -> None:
    accounts.remove(player=player, now=timezone.now())
