from typing import Any

from django.dispatch import receiver

from common.queue import enqueue
from games.models import Claim
from games.signals import claim_verified, game_changed, game_resigned
from games.snapshots import Snapshot
from live import notices
from players.models import Player
from players.signals import player_merged

from .models import KIND, Challenge

END_IF_DUE = "competitions.challenges.tasks.end_if_due"


@receiver(claim_verified)
def tell_of_win(claim: Claim, **kwargs: Any) -> None:
    game = claim.game
    if game.contest and game.mode == KIND and game.in_open_contest(claim.received_at):
        challenge = Challenge.objects.get(contest=game.contest)
        if claim.timed and challenge.host_id not in (None, game.player_id):
            text = (
                f"{game.player.name} answered your {game.deal.rules.title} challenge with a win in {claim.moves} moves."
            )
            notices.send(challenge.host_id or 0, text, challenge.link, about=game.player)
        enqueue(END_IF_DUE, game.contest.key)


@receiver([game_changed, game_resigned])
def notice_a_loss(game: Snapshot, **kwargs: Any) -> None:
    if game.contest and game.mode == KIND and game.status in ("stuck", "resigned"):
        enqueue(END_IF_DUE, game.contest.key)


@receiver(player_merged)
def hand_over_challenges(guest: Player, account: Player, **kwargs: Any) -> None:
    Challenge.objects.filter(host=guest).update(host=account)
    Challenge.objects.filter(opponent=guest).update(opponent=account)
