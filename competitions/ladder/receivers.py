from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from games.models import Claim, Game
from games.signals import claim_verified, game_changed, game_resigned, game_reviewed
from games.snapshots import Snapshot
from players.models import Player
from players.signals import player_merged

from .models import KIND
from .services import accounts, ending


@receiver([game_changed, game_resigned])
def count_loss(game: Snapshot, **kwargs: Any) -> None:
    if game.mode == KIND and game.status in ("stuck", "resigned"):
        # A resignation holds the game's row, and the player's row must never be locked after that one.
        transaction.on_commit(lambda: ending.settle(game.id, timezone.now()))


@receiver(claim_verified)
def count_win(claim: Claim, **kwargs: Any) -> None:
    if claim.game.mode == KIND:
        ending.settle(claim.game_id, timezone.now())


@receiver(game_reviewed)
def record_accuracy(game: Game, version: int, accuracy: float | None, **kwargs: Any) -> None:
    ending.record_accuracy(game.pk, version=version, accuracy=accuracy)


@receiver(player_merged)
def hand_over_ladder(guest: Player, account: Player, **kwargs: Any) -> None:
    accounts.hand_over(guest=guest, account=account, now=timezone.now())
