from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from dailies.models import Daily
from games.models import Claim
from games.signals import claim_verified, games_removed
from players.models import Player
from players.signals import player_changed, player_merged, player_removed

from .services import accounts, ranking, ratings


@receiver(claim_verified)
def rank_claim(claim: Claim, **kwargs: Any) -> None:
    ranking.enter(claim)


@receiver(player_changed)
def follow_account(player: Player, **kwargs: Any) -> None:
    accounts.follow_change(player, timezone.now())
    ratings.follow_account(player)


@receiver(player_merged)
def follow_merge(account: Player, **kwargs: Any) -> None:
    accounts.follow_merge(account, timezone.now())


@receiver(games_removed)
def drop_results(player: Player, contests: set[int], **kwargs: Any) -> None:
    accounts.drop_days(player.pk, set(Daily.objects.filter(pk__in=contests).values_list("date", flat=True)))


@receiver(player_removed)
def remove_player(player: Player, **kwargs: Any) -> None:
    accounts.remove(player, timezone.now())
    ratings.forget(player)
