"""Holding results, and what staff decide about them. Whatever changes a case first locks its player."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction

from common.problems import Problem
from dailies.models import Daily
from games.models import Claim
from games.services import claims
from leaderboard.fair_play import words
from leaderboard.fair_play.models import Case, Luck, Sign
from leaderboard.models import Void
from leaderboard.services import results
from live import notices
from players.models import Player
from players.services import lock_player, save_changes

from .signs import WEIGHTS

Decision = Case.Decision


def hold(claim: Claim, reason: str) -> None:
    """Does nothing to a result that is already held or voided."""
    result = _result_of(claim)
    if Void.objects.filter(**result).exists():
        return
    case = Case.objects.get_or_create(**result)[0]
    if case.held_for and not case.decision:
        return
    case.claim, case.held_for = claim, reason
    reopen(case)
    _set_hold(case, reason)
    notices.send(case.player_id, words.held(case.daily, reason), words.link_to(case.daily))


def note_signs(claim: Claim, signs: Sequence[Sign]) -> None:
    if signs:
        case = Case.objects.get_or_create(**_result_of(claim))[0]
        case.signs = [sign for sign in Sign if sign in signs or sign in case.signs]
        case.weight = sum(WEIGHTS[sign] for sign in case.signs)
        case.save(update_fields=["signs", "weight"])


def reopen(case: Case) -> None:
    case.decision, case.decided_by, case.decided_at = "", None, None
    case.save()


def may_decide(staff: Player, about: Player) -> bool:
    """As in the admin, only a superuser acts on a member of staff. On a small server that may be the only one."""
    return staff.has_perm("fair_play.change_case") and (staff.is_superuser or not about.is_staff)


@transaction.atomic
def decide(*, player_id: int, daily: Daily, decision: str, staff: Player, now: datetime) -> None:
    """Any result can be decided, in the queue or not, and a later decision replaces an earlier one."""
    player = lock_player(player_id)
    if player is None or not may_decide(staff, player):
        raise Problem("forbidden", "You may not decide this case.")
    case = Case.objects.get_or_create(player=player, daily=daily)[0]
    voids = list(Void.objects.filter(player=player, daily=daily))
    if decision == Decision.VOIDED:
        results.void(player_id=player_id, daily=daily, reason=f"Decided by {staff} in the review queue.")
    else:
        for ruling in voids:
            results.restore(ruling)
    # An owner who never knew of the case need not hear that nothing has changed.
    tell_owner = decision != Decision.RELEASED or bool(case.held_for or voids)
    _close(case, decision, staff, now, tell_owner=tell_owner)
    if decision == Decision.RELEASED and case.held_for == Claim.Hold.LUCK:
        # They were all held on the same evidence, which would hold the next win too.
        Luck.objects.filter(game__player=player).update(is_excused=True)
        for other in player.cases.filter(held_for=Claim.Hold.LUCK, decision=""):
            _close(other, decision, staff, now)
    if decision == Decision.BOT and not player.is_bot:
        player.is_bot = True
        close_for_bot(player, now, staff=staff)
        save_changes(player)


def close_for_bot(player: Player, now: datetime, *, staff: Player | None = None) -> None:
    """Bots are never held. A case with only signs is dropped, since nobody is waiting for its decision."""
    undecided = player.cases.filter(decision="")
    undecided.filter(held_for="", reports=None).delete()
    for case in undecided:
        _close(case, Decision.BOT, staff, now)


def hold_again(player: Player) -> None:
    """For an account that is a person's again: its held wins were let go only because it was a bot's."""
    for case in player.cases.filter(decision=Decision.BOT).exclude(held_for=""):
        if case.claim:
            hold(case.claim, case.held_for)


def _close(case: Case, decision: str, staff: Player | None, now: datetime, *, tell_owner: bool = True) -> None:
    if case.decision == decision:
        return
    case.decision, case.decided_by, case.decided_at = decision, staff, now
    case.save()
    _set_hold(case, "")
    daily, link = words.name_of(case.daily), words.link_to(case.daily)
    if tell_owner:
        notices.send(case.player_id, words.TO_THE_OWNER[decision].format(daily=daily), link)
    reporters = case.reports.values_list("reporter", flat=True)
    notices.send_to_all(reporters, words.TO_A_REPORTER[decision].format(daily=daily), link)


def _set_hold(case: Case, reason: str) -> None:
    if case.claim:
        claims.hold(case.claim, reason)
        results.refresh(player_id=case.player_id, daily=case.daily)


def _result_of(claim: Claim) -> dict[str, Any]:
    return {"player_id": claim.game.player_id, "daily_id": claim.game.contest_id}
