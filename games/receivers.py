from typing import Any

from django.dispatch import receiver

from players.models import Player
from players.signals import player_merged

from .models import Game


@receiver(player_merged)
def hand_over_games(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both had opened a daily, both games stay, and the later one is marked as the second."""
    guests = {game.daily_id: game for game in guest.games.filter(daily__isnull=False, second=False)}
    for own in account.games.filter(daily__in=list(guests), second=False):
        later = max(own, guests[own.daily_id], key=lambda game: game.started_at)
        Game.objects.filter(pk=later.pk).update(second=True)
    guest.games.update(player=account)
