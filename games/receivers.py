from typing import Any

from django.dispatch import receiver

from players.models import Player
from players.signals import player_leaving, player_merged

from .models import Game
from .signals import games_removed

GAMES_A_PART = 10


@receiver(player_merged)
def hand_over_games(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both had opened a daily, both games stay, and the later one is marked as the second."""
    guests = {game.daily_id: game for game in guest.games.filter(daily__isnull=False, second=False)}
    for own in account.games.filter(daily__in=list(guests), second=False):
        later = max(own, guests[own.daily_id], key=lambda game: game.started_at)
        Game.objects.filter(pk=later.pk).update(second=True)
    guest.games.update(player=account)


@receiver(player_leaving)
def delete_oldest_games(player: Player, **kwargs: Any) -> bool:
    """The latest few go with the player, so that a race in progress still finds its game."""
    oldest = list(player.games.order_by("started_at").values_list("pk", "daily__date")[: 2 * GAMES_A_PART])
    part = dict(oldest[:-GAMES_A_PART])
    if part:
        Game.objects.filter(pk__in=part).delete()
    if dates := set(filter(None, part.values())):
        games_removed.send(Game, player=player, dates=dates)
    return bool(part)
