"""Which of today's dailies to offer a player first, and how far they have got with each."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Min, Q

from games.engine import VARIANTS
from games.models import Claim
from players.models import Player

from .lookup import opened_dailies
from .models import Daily, midnight

LATEST_GAMES = 100
# The site's own two, and the one that everybody knows.
FOR_A_NEWCOMER = ("russian", "purple", "klondike-1")


@dataclass
class Offer:
    variant: str
    daily: Daily | None
    """None while a worker is still looking for it."""
    begun: bool = False
    best: int | None = None
    """The fewest moves in which the player has won it."""


def of(player: Player | None, now: datetime) -> list[Offer]:
    """Today's dailies, with the games that the player has played most first. Today's play does not change the order."""
    todays = {daily.variant: daily for daily in opened_dailies(now).filter(date=now.date())}
    offers = {key: Offer(key, todays.get(key)) for key in VARIANTS if key in todays or key in settings.DAILY_VARIANTS}
    played: Counter[str] = Counter()
    if player:
        earlier = player.games.filter(started_at__lt=midnight(now.date())).order_by("-started_at")
        played.update(earlier.values_list("deal__variant", flat=True)[:LATEST_GAMES])
        # By daily and not by game: once a guest has signed in, a player can have two games of one daily.
        fewest = Min("claims__moves", filter=Q(claims__status=Claim.Status.VERIFIED))
        begun = player.games.filter(contest__in=[daily.pk for daily in todays.values()])
        for key, best in begun.values_list("deal__variant").annotate(best=fewest):
            offers[key].begun, offers[key].best = True, best
    return sorted(offers.values(), key=lambda offer: (-played[offer.variant], offer.variant not in FOR_A_NEWCOMER))
