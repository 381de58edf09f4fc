"""What becomes of a guest's ladder games when the guest signs in to an account.

Anyone can play as many guests and sign in with only the lucky ones. So a guest's games never move a rating that the
account already has, and a rating that the account takes over has to be confirmed before it ranks with the others.
"""

from datetime import datetime

from django.db.models import Q

from competitions.ladder.models import PROVISIONAL_GAMES, LadderGame
from competitions.ladder.rating import Skill
from players.models import Player

from . import ending

Result = LadderGame.Result


def hand_over(*, guest: Player, account: Player, now: datetime) -> None:
    """Both players' rows must be locked."""
    both = LadderGame.objects.filter(Q(player=guest) | Q(player=account))
    ending.catch_up(both, now)
    for brought in guest.ladder_ratings.all():
        games = guest.ladder_games.filter(variant=brought.variant)
        own = account.ladder_ratings.filter(variant=brought.variant)
        under_way = both.filter(variant=brought.variant, result=Result.OPEN)
        if own.filter(games__gt=0).exists() or under_way.count() > 1:
            for game in under_way.filter(player=guest):
                ending.end(game.pk, Result.CANCELLED, now)
            games.update(player=account, rating=None, change=None)
        else:
            own.delete()
            brought.player, brought.sigma, brought.games_to_go = account, Skill().sigma, PROVISIONAL_GAMES
            brought.save()
            games.update(player=account)
