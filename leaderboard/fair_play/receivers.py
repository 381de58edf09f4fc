"""These run before the leaderboard's own, so that a win is held before it can be ranked."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from common import limits
from dailies.models import KIND
from games.engine.actions import State
from games.models import Claim, Game
from games.signals import batch_verified, contest_entered, game_changed
from games.snapshots import Snapshot
from players.models import Player
from players.signals import player_changed, player_merged

from .services import cases, checking, openings, reports, visits


@receiver(contest_entered)
def note_visit(game: Game, request: HttpRequest, **kwargs: Any) -> None:
    if game.mode == KIND:
        browser = f"{request.headers.get('User-Agent')} {request.headers.get('Accept-Language')}"
        visits.note(game, address=limits.address(request), browser=browser)


@receiver(game_changed)
def note_opening(game: Snapshot, states: Sequence[State] = (), **kwargs: Any) -> None:
    if game.mode == KIND:
        openings.note(game, states)


@receiver(batch_verified)
def check_wins(claims: list[Claim], **kwargs: Any) -> None:
    checking.check(claims, timezone.now())


@receiver(player_changed)
def follow_account(player: Player, **kwargs: Any) -> None:
    if player.is_bot:
        cases.close_for_bot(player, timezone.now())
    elif not player.is_guest:
        cases.hold_again(player)
        checking.check_todays_wins(player, timezone.now())


@receiver(player_merged)
def follow_merge(guest: Player, account: Player, **kwargs: Any) -> None:
    reports.hand_over(guest=guest, account=account)
    checking.check_todays_wins(account, timezone.now())
