"""Measuring the deals in the supply, and choosing one of them for a player."""

import time

from django.core.cache import caches

from common.queue import enqueue
from competitions.ladder import rating
from competitions.ladder.models import Measurement
from competitions.ladder.rating import Skill
from games.models import Deal
from games.services import supply

# Only workers load Numba.
lazy from games.solver.blind import win_shares

MEASURE = "competitions.ladder.tasks.measure"
SECONDS_A_TURN = 1.0


def take(variant: str, player: Skill) -> Deal | None:
    """The measured deal that suits the player best, or None if they must wait for a worker."""
    # One player can end games as fast as they start, so the last few deals are left for other competitions.
    if not supply.has_spare(variant):
        return None
    measured = list(Measurement.objects.filter(deal__in=supply.deals(variant)).select_related("deal").order_by("pk"))
    while measured:
        deal = measured.pop(rating.best_match(player, [each.skill for each in measured])).deal
        if supply.withdraw(deal):
            # Deals that suit nobody would otherwise fill the supply, so the one passed over longest goes to practice.
            if measured and supply.deals(variant).count() >= supply.FEWEST - 1:
                supply.withdraw(measured[0].deal, use=Deal.Use.POOL)
            return deal
    return None


def prepare(variant: str, *, waiting: bool = False) -> None:
    """Have workers top up the supply and measure it. For a player who is `waiting`, this comes before dailies."""
    supply.ask_for_more(variant, waiting=waiting and not supply.has_spare(variant))
    if caches["local"].add(f"measuring:{variant}:{waiting}", True, 0.5):
        enqueue(MEASURE, variant, queue="solver" if waiting else "dealing")


def measure(variant: str) -> bool:
    """Measure deals for one short turn. True if some may be left."""
    began = time.thread_time()
    for deal in list(supply.deals(variant).filter(ladder_measurement=None).order_by("pk")):
        shares = win_shares(deal.rules, deal.start, rating.TRIES)
        Measurement.objects.get_or_create(deal=deal, defaults={"win_shares": [shares[each] for each in sorted(shares)]})
        if time.thread_time() - began > SECONDS_A_TURN:
            return True
    return False
