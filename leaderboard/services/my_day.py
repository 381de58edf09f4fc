"""A player's day: how many dailies they have won, which to play next, and how yesterday ended."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef

from dailies import favourites
from dailies.favourites import Offer
from games.models import Action
from players.models import Player

from . import boards, streaks
from .scoring import BEST_A_DAY


class Today:
    """The goal is as many wins as count towards the overall standings."""

    def __init__(self, player: Player | None, now: datetime) -> None:
        self.offers = favourites.of(player, now)
        self.goal = min(BEST_A_DAY, len(self.offers))
        self.won, self.streak = sum(offer.best is not None for offer in self.offers), None
        if player and not player.is_guest:
            # A win that is held or voided does not count.
            self.won = player.results.filter(date=now.date()).count()
            self.streak = streaks.of(player, today=now.date())

    @property
    def featured(self) -> list[Offer]:
        """As many as the goal: those that are won, then those begun, then the player's favourites."""
        chosen = sorted(self.offers, key=lambda offer: (offer.best is None, not offer.begun))[: self.goal]
        return [offer for offer in self.offers if offer in chosen]

    @property
    def next(self) -> Offer | None:
        return next((offer for offer in (*self.featured, *self.offers) if offer.daily and offer.best is None), None)


@dataclass
class Yesterday:
    """The player's best result of the day before."""

    date: date
    variant: str
    rank: int
    total: int
    to_spare: int
    """Moves beyond par."""
    game: UUID | None
    """None if it went on after that win, so that its review would show other moves."""


def yesterday(player: Player, today: date) -> Yesterday | None:
    day = today - timedelta(days=1)
    later = Action.objects.filter(game=OuterRef("claim__game"), version__gt=OuterRef("claim__version"))
    results = player.results.filter(date=day).select_related("daily__contest__deal", "claim")
    best = results.annotate(went_on=Exists(later)).order_by("-points", "variant").first()
    if best is None:
        return None
    board = boards.ranking(best.daily, bots=player.is_bot)
    return Yesterday(
        day,
        best.variant,
        rank=board.rank_of(best.moves),
        total=board.rows.count(),
        to_spare=max(0, best.moves - (best.daily.deal.par or best.moves)),
        game=None if best.went_on or best.claim.version is None else best.claim.game_id,
    )
