from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from games.models import Game
from games.services import pars
from games.signals import contest_entered
from players.models import Player
from players.signals import invite_shown, player_changed, player_leaving, player_merged

from .models import KIND, Club, ClubDeal
from .services import accounts, voiding


@receiver(contest_entered)
def welcome_game(game: Game, **kwargs: Any) -> None:
    if game.contest and game.contest.kind == KIND:
        voiding.check_new_game(game, UUID(game.contest.key))
        # Points go by place, so par is found only for a deal that somebody plays.
        pars.want(game)


@receiver(post_delete, sender=ClubDeal)
def deal_again(instance: ClubDeal, **kwargs: Any) -> None:
    """Restoring a backup deletes the deals that may have been seen since."""
    Club.objects.filter(pk=instance.club_id, next_deal_at__isnull=False).update(next_deal_at=timezone.now())


@receiver(invite_shown)
def know_invite(invite: str, **kwargs: Any) -> bool:
    return invite.isalnum() and Club.objects.filter(invite=invite, closed_at=None).exists()


@receiver(player_merged)
def hand_over_clubs(guest: Player, account: Player, **kwargs: Any) -> None:
    accounts.hand_over(guest=guest, account=account, now=timezone.now())


@receiver(player_changed)
def follow_suspension(player: Player, only_renamed: bool, **kwargs: Any) -> None:
    if not only_renamed:
        accounts.forget_results(player)
    if not player.is_active:
        accounts.stand_in_for(player, timezone.now())


@receiver(player_leaving)
def leave_clubs(player: Player, **kwargs: Any) -> None:
    accounts.remove(player, timezone.now())
