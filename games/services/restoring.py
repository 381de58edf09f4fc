"""After a restore, nothing that players may have seen since the backup is treated as secret.

The old server ran on for an unknown time, and the backup has no record of what it showed. It may even be running
still, so a secret deal that cannot be trusted is deleted, and never handed out for practice.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import Max

from games.engine import VARIANTS
from games.kinds import KINDS
from games.models import Contest, Deal

from . import contests, pars, supply


@transaction.atomic
def replace_exposed_deals(now: datetime) -> None:
    # The backup was taken at this time or later. Erring on the early side only replaces a deal needlessly.
    backed_up_at = Deal.objects.aggregate(newest=Max("created_at"))["newest"]
    # Any of these may have gone to practice, which shows its seed, or to a contest that has ended since.
    in_supply = Deal.objects.filter(use=Deal.Use.SUPPLY)
    in_supply.filter(games=None).delete()
    in_supply.update(use=Deal.Use.CHOSEN)

    # A closed contest has no secret left to keep.
    for contest in Contest.objects.filter(closes_at__gt=now).select_related("deal"):
        entered = contest.games.exists()
        if not KINDS[contest.kind].runs_by_the_clock:
            if entered and contest.opens_at <= now:
                # It may have ended early and shown its seed, and its players have seen cards past their saved moves.
                contests.close(contest, now)
            else:
                _deal_again(contest)
        elif not entered and contest.opens_at > backed_up_at:
            # Whoever has played it since would start afresh, knowing the cards. A worker makes another.
            contest.delete()
            _discard(contest.deal)


def _deal_again(contest: Contest) -> None:
    exposed = contest.deal
    while not (fresh := supply.take(exposed.variant)):
        supply.add_one(VARIANTS[exposed.variant], seconds=supply.SECONDS_A_TURN)
    pars.fix(fresh)
    contest.deal = fresh
    contest.save(update_fields=["deal"])
    contest.games.update(deal=fresh)
    _discard(exposed)


def _discard(deal: Deal) -> None:
    """A deal stays only if somebody gave its seed for a practice game."""
    Deal.objects.filter(pk=deal.pk, games=None).delete()
