from typing import Any

from django.dispatch import receiver

from players.models import Player
from players.signals import player_leaving, player_merged

from .models import Game
from .services import merging

GAMES_A_PART = 10


@receiver(player_merged)
def hand_over_games(guest: Player, account: Player, **kwargs: Any) -> None:
    merging.hand_over(guest=guest, account=account)


@receiver(player_leaving)
def delete_oldest_games(player: Player, **kwargs: Any) -> bool:
    """The latest few games are deleted last, with the player, so that a contest under way still finds its game."""
    oldest = list(player.games.order_by("started_at").values_list("pk", flat=True)[: 2 * GAMES_A_PART])
    part = oldest[:-GAMES_A_PART]
    if part:
        Game.objects.filter(pk__in=part).delete()
    return bool(part)
