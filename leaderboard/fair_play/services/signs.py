"""The weaker signs, which hold nothing and only order the staff's queue."""

from datetime import timedelta

from django.db.models import F

from dailies.models import KIND
from games.models import Claim
from leaderboard.fair_play.checks import pace
from leaderboard.fair_play.models import Sign

from . import openings, records, visits

WEIGHTS = {
    Sign.SUBMITTED: 4,
    Sign.LUCKY: 4,
    Sign.REPEAT: 3,
    Sign.PAR_STREAK: 3,
    Sign.NO_PAUSE: 3,
    Sign.SAME_BROWSER: 2,
    Sign.SAME_ADDRESS: 1,
}
NOTABLE_LUCK = 100
DAYS_AT_PAR, OUT_OF = 3, timedelta(days=7)


def in_win(claim: Claim) -> list[Sign]:
    same_address, same_browser = (each.exists() for each in visits.earlier_from_same_place(claim.game))
    found = {
        Sign.SUBMITTED: claim.version is None,
        Sign.REPEAT: openings.repeated_by(claim, openings.of_win(claim)) is not None,
        Sign.PAR_STREAK: _is_in_par_streak(claim),
        Sign.NO_PAUSE: pace.never_looked(claim.game.deal.rules, records.steps_to(claim)),
        Sign.SAME_BROWSER: same_browser,
        Sign.SAME_ADDRESS: same_address and not same_browser,
    }
    return [sign for sign, is_found in found.items() if is_found]


def in_luck(over_dailies: float) -> list[Sign]:
    return [Sign.LUCKY] if over_dailies > NOTABLE_LUCK else []


def _is_in_par_streak(claim: Claim) -> bool:
    if not claim.is_clean or claim.moves > (claim.game.deal.par or 0):
        return False
    at_par = Claim.objects.filter(
        game__player=claim.game.player_id,
        game__contest__kind=KIND,
        game__started_at__gt=claim.received_at - OUT_OF,
        is_clean=True,
        moves__lte=F("game__deal__par"),
    )
    return at_par.values("game__contest__key").distinct().count() >= DAYS_AT_PAR
