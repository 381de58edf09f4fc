"""Players' reports of results that look wrong."""

from datetime import datetime

from django.db import transaction

from common import limits
from common.problems import Problem
from dailies.models import Daily
from leaderboard.fair_play.models import Case, Report
from leaderboard.models import Result
from players.models import Player, name_key
from players.services import lock_player

from . import cases, records


def find_result(daily: Daily, name: str) -> Result:
    ranked = Result.objects.filter(date=daily.date, variant=daily.variant).select_related("player")
    result = ranked.filter(player__name_key=name_key(name)).first() if name.isprintable() else None
    if result is None:
        raise Problem("not_found", "Nobody of that name has a result on this daily.")
    return result


def report(*, reporter: Player, daily: Daily, name: str, note: str, address: str, now: datetime) -> tuple[Report, bool]:
    """The report, and whether it is new. A player has one for each result, and sending it again changes nothing."""
    owner = find_result(daily, name).player
    if owner == reporter:
        raise Problem("own_result", "That is your own result.", status=422)
    with transaction.atomic():
        if lock_player(owner.pk) is None:
            raise Problem("not_found", "That account has just been deleted.")
        case = Case.objects.get_or_create(player=owner, daily=daily)[0]
        if earlier := case.reports.filter(reporter=reporter).first():
            return earlier, False
        limits.spend("reports", reporter.pk)
        limits.spend("reports_by_address", address)
        wins = records.wins().filter(game__player=owner, game__contest=daily.pk)
        # Otherwise staff have seen all that there is, and a new report cannot make them look again.
        if case.decision == Case.Decision.RELEASED and wins.filter(received_at__gt=case.decided_at).exists():
            case.claim, case.held_for = None, ""
            cases.reopen(case)
        return case.reports.create(reporter=reporter, note=note, at=now), True


def hand_over(*, guest: Player, account: Player) -> None:
    """Those that the account has made too, or that are about the account, go with the guest."""
    new = guest.reports.exclude(case__reports__reporter=account).exclude(case__player=account)
    Report.objects.filter(pk__in=list(new.values_list("pk", flat=True))).update(reporter=account)
