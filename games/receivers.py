from typing import Any

from django.dispatch import receiver

from players.models import Player
from players.signals import player_leaving, player_merged

from .models import Game
from .signals import games_removed

GAMES_A_PART = 10


@receiver(player_merged)
def hand_over_games(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both had entered a contest, both games stay, and the later one is marked as the second."""
    guests = {game.contest_id: game for game in guest.games.filter(contest__isnull=False, second=False)}
    for own in account.games.filter(contest__in=list(guests), second=False):
        later = max(own, guests[own.contest_id], key=lambda game: game.started_at)
        Game.objects.filter(pk=later.pk).update(second=True)
    guest.games.update(player=account)


@receiver(player_leaving)
def delete_oldest_games(player: Player, **kwargs: Any) -> bool:
    """The latest few games are deleted last, with the player, so that a contest under way still finds its game."""
    oldest = list(player.games.order_by("started_at").values_list("pk", "contest")[: 2 * GAMES_A_PART])
    part = dict(oldest[:-GAMES_A_PART])
    if part:
        Game.objects.filter(pk__in=part).delete()
    if contests := set(filter(None, part.values())):
        games_removed.send(Game, player=player, contests=contests)
    return bool(part)
