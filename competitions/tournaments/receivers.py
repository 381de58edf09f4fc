from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from games.models import Claim
from games.signals import claim_verified
from players.models import Player
from players.signals import nickname_changed, player_changed, player_merged, player_removed

from .models import KIND, Round
from .services import accounts, dealing, placing


@receiver(claim_verified)
def count_late_win(claim: Claim, **kwargs: Any) -> None:
    if claim.game.mode == KIND:
        placing.count_late_win(claim, timezone.now())


@receiver(post_delete, sender=Round)
def discard_deal(instance: Round, **kwargs: Any) -> None:
    """A round goes when its tournament is cancelled, when its club is deleted, and when it is dealt again."""
    dealing.discard_if_unplayed(instance.contest)


@receiver(player_merged)
def hand_over_entries(guest: Player, account: Player, **kwargs: Any) -> None:
    accounts.hand_over(guest=guest, account=account)


@receiver(player_changed)
def show_change(player: Player, **kwargs: Any) -> None:
    accounts.show_change(player)


@receiver(nickname_changed)
def show_nickname(guest: Player, **kwargs: Any) -> None:
    accounts.show_change(guest)


@receiver(player_removed)
def remove_entries(player: Player, **kwargs: Any) -> None:
    accounts.remove(player)
