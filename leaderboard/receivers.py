from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from games.models import Claim
from games.signals import batch_verified
from players.models import Player
from players.signals import player_changed, player_leaving, player_merged, player_removed

from .services import accounts, ratings, results


@receiver(batch_verified)
def rank_claims(claims: list[Claim], **kwargs: Any) -> None:
    results.enter(claims)


@receiver(player_changed)
def follow_account(player: Player, only_renamed: bool, **kwargs: Any) -> None:
    accounts.follow_change(player, timezone.now(), only_renamed=only_renamed)
    ratings.follow_account(player)


@receiver(player_merged)
def follow_merge(account: Player, **kwargs: Any) -> None:
    accounts.follow_merge(account, timezone.now())


@receiver(player_leaving)
def remove_results(player: Player, **kwargs: Any) -> bool:
    return accounts.remove(player, timezone.now())


@receiver(player_removed)
def forget_placings(player: Player, **kwargs: Any) -> None:
    ratings.forget(player)
