"""Putting a person's daily win through the checks: the quick ones before it is ranked, and the slow ones after."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from common.queue import enqueue
from dailies.models import KIND
from games.models import Claim
from leaderboard.fair_play.checks import copying, luck, pace
from leaderboard.fair_play.models import Check
from players.models import Player
from players.services import lock_player

from . import cases, openings, records, signs, weighing

SLOW_CHECKS = "leaderboard.fair_play.tasks.run_slow_checks"
PATIENCE = timedelta(minutes=2)
MOST_A_SWEEP = 500
MOST_ACTIONS_REPLAYED = 1_000
"""Other claims wait meanwhile, so a longer game's pace is judged by its start and by its winning line."""


def check(claims: Sequence[Claim], now: datetime) -> None:
    """For verified claims of one contest, whose players are locked."""
    wins = [claim for claim in claims if _needs_checks(claim)]
    Check.objects.bulk_create(Check(claim=claim, due_at=now + PATIENCE) for claim in wins)
    possible_copies = _possible_copies(wins)
    for claim in wins:
        enqueue(SLOW_CHECKS, str(claim.pk), queue="upkeep")
        if _is_too_fast(claim):
            _hold(claim, Claim.Hold.PACE)
        elif claim in possible_copies and pace.never_looked(claim.game.deal.rules, records.steps_to(claim)):
            _hold(claim, Claim.Hold.COPIED)


def check_todays_wins(player: Player, now: datetime) -> None:
    """Those that were made as a guest or a bot, and are about to be ranked among people."""
    today = Claim.objects.filter(game__player=player, game__contest__kind=KIND, game__contest__closes_at__gt=now)
    unchecked = today.filter(status=Claim.Status.VERIFIED, fair_play_check=None)
    for claim in unchecked.select_related("game__deal", "game__contest", "game__player"):
        check([claim], now)


def run_slow_checks(claim_id: UUID) -> None:
    """However often this runs, a win is judged once. The solver's work is done before anything is locked."""
    due = Check.objects.filter(pk=claim_id, due_at__isnull=False)
    waiting = due.select_related("claim__game__deal", "claim__game__contest").first()
    if waiting is None:
        return
    claim, now = waiting.claim, timezone.now()
    game, deal = claim.game, claim.game.deal
    weighed = weighing.weigh_new_games(game.player_id, now)
    is_copy = not claim.held and claim in _possible_copies([claim])
    is_copy = is_copy and copying.is_too_odd_to_share(deal.rules, deal.start, openings.of_win(claim))
    found = signs.in_win(claim)
    with transaction.atomic():
        player = lock_player(game.player_id)
        if player is None or not due.update(due_at=None) or player.is_bot:
            return
        game.player = player
        weighing.store(weighed)
        total = weighing.total(weighing.counted(player.pk))
        if is_copy or total > luck.MOST_LUCK:
            _hold(claim, Claim.Hold.COPIED if is_copy else Claim.Hold.LUCK)
        cases.note_signs(claim, signs.in_luck(total) + found)


def requeue(now: datetime) -> None:
    """The queue may lose any task, so checks that are overdue are queued again."""
    overdue = Check.objects.filter(due_at__lte=now).order_by("due_at")
    claim_ids = list(overdue.values_list("pk", flat=True)[:MOST_A_SWEEP])
    if claim_ids:
        Check.objects.filter(pk__in=claim_ids, due_at__lte=now).update(due_at=now + PATIENCE)
    for claim_id in claim_ids:
        enqueue(SLOW_CHECKS, str(claim_id), queue="upkeep")


def _needs_checks(claim: Claim) -> bool:
    """A person's first win in an open daily does. A later win in a game stands or falls with the first."""
    game = claim.game
    if game.player.is_guest or game.player.is_bot or game.mode != KIND or not game.in_open_contest(claim.received_at):
        return False
    return records.is_first_win(claim)


def _is_too_fast(claim: Claim) -> bool:
    # Most wins are slow enough even with every action counted, and need no replay.
    if claim.version is None or not pace.is_too_fast(claim.version, claim.seconds):
        return False
    deal = claim.game.deal
    parts = [records.steps_of(claim.game, Q(version__lte=min(claim.version, MOST_ACTIONS_REPLAYED)))]
    if claim.version > MOST_ACTIONS_REPLAYED:
        parts.append(pace.steps_of(deal.rules, deal.start, ((move, 0) for move in claim.line.split())))
    return any(pace.is_too_fast(pace.chosen_moves(deal.rules, steps), claim.seconds) for steps in parts)


def _possible_copies(wins: Sequence[Claim]) -> list[Claim]:
    played = {claim: openings.of_win(claim) for claim in wins if records.has_no_undo(claim)}
    return [claim for claim in openings.repeats(played) if openings.has_enough_choice(claim, played[claim])]


def _hold(claim: Claim, reason: str) -> None:
    """A hold takes the whole result off, so a guest's game that is signed in to an account's win must not cause one."""
    game = claim.game
    others = Claim.objects.filter(game__player=game.player_id, game__contest=game.contest_id).exclude(game=game)
    if claim.timed or reason == Claim.Hold.LUCK or not others.filter(ranked=True).exists():
        cases.hold(claim, reason)
