"""Starting a ladder game, or going back to the one under way."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from common import limits
from common.problems import Problem
from competitions.ladder.models import KIND, LadderGame, LadderRating
from games.models import Claim, Contest
from games.services import contests, storage, supply
from players.models import Player
from players.services import lock_caller

from . import deals, ending

LONGEST_GAME = timedelta(days=3650)
"""A contest needs a closing time, but a ladder game has no clock: `ending` closes its contest when it ends."""


def start(*, player: Player, variant: str, address: str, now: datetime) -> tuple[UUID, bool]:
    """The id of the player's open game in this variant, and whether it is new."""
    limits.spend("games", player.pk)
    ending.catch_up(player.ladder_games.filter(variant=variant), now)
    with transaction.atomic():
        # Of two requests at once, the second waits here and then finds the first one's game.
        lock_caller(player)
        if under_way := player.ladder_games.filter(variant=variant, result=LadderGame.Result.OPEN).first():
            if Claim.objects.filter(game=under_way.pk, status=Claim.Status.PENDING).exists():
                raise Problem("dealing", "Your last win is still being checked. Ask again in a moment.", retry_after=1)
            return under_way.pk, False
        own = LadderRating.objects.get_or_create(player=player, variant=variant)[0]
        if deal := deals.take(variant, own.skill):
            limits.spend("ladder", player.pk)
            storage.spend(player.pk, address, actions=storage.ACTIONS_THE_SIZE_OF_A_GAME)
            contest = Contest.objects.create(
                kind=KIND, key=variant, deal=deal, opens_at=now, closes_at=now + LONGEST_GAME, allows_undo=False
            )
            game = contests.enter(contest, player, now)[0]
            LadderGame.objects.create(game=game, player=player, variant=variant, started_at=now)
    deals.prepare(variant, waiting=deal is None)
    if deal is None:
        raise supply.still_dealing()
    return game.pk, True
