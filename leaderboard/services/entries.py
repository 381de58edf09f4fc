"""Whether a player's wins on a daily are ranked, and the result that they make. Nothing else decides either."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from dailies.models import Daily
from games.models import Claim
from leaderboard.models import Result, Void
from players.models import Player

from . import scoring

STATUSES = ("ranked", "guest", "voided", "held", "late", "none")


@dataclass
class Entry:
    """All that one player did on one daily.

    Two fields of a claim record how things stood when it was verified. It has a `rank` unless a void stood then, and
    it is `ranked` if, besides, its player had a name or took one before the daily closed.
    """

    player: Player
    daily: Daily
    verified: list[Claim]
    voided: bool

    @classmethod
    def of(cls, player: Player, daily: Daily) -> Self:
        return cls.of_each(player, [daily])[0]

    @classmethod
    def of_each(cls, player: Player, dailies: Collection[Daily]) -> list[Self]:
        return cls.of_all([player], dailies)

    @classmethod
    def of_all(cls, players: Collection[Player], dailies: Collection[Daily]) -> list[Self]:
        """One for each player on each daily."""
        player_ids, daily_ids = [player.pk for player in players], [daily.pk for daily in dailies]
        verified = Claim.objects.filter(status=Claim.Status.VERIFIED).select_related("game")
        claims = defaultdict(list)
        for claim in verified.filter(game__player__in=player_ids, game__contest__in=daily_ids):
            claims[claim.game.player_id, claim.game.contest_id].append(claim)
        voided = set(Void.objects.filter(player__in=player_ids).values_list("player", "daily"))
        return [
            cls(player, daily, claims[player.pk, daily.pk], (player.pk, daily.pk) in voided)
            for player in players
            for daily in dailies
        ]

    @property
    def in_time(self) -> list[Claim]:
        """The wins that could be ranked: those received before the daily closed, unless a void stands."""
        return [] if self.voided else [claim for claim in self.verified if claim.received_at < self.daily.closes_at]

    @property
    def wins(self) -> list[Claim]:
        """The wins that are ranked. If none is, those that a name would rank or would have ranked."""
        ranked = [claim for claim in self.in_time if claim.ranked]
        return ranked or [claim for claim in self.in_time if claim.rank]

    @property
    def held(self) -> str | None:
        """Why a claim waits for staff. One held claim holds them all, or the same win could be sent again."""
        return next((claim.held for claim in self.verified if claim.held), None)

    @property
    def status(self) -> str:
        if self.voided:
            return "voided"
        if self.held:
            return "held"
        if not (self.wins and self.player.is_active):
            return "none"
        if self.player.is_guest:
            return "guest"
        return "ranked" if self.wins[0].ranked else "late"

    def result(self) -> Result:
        """The unsaved result that `wins` make, whatever the status."""
        best = min(self.wins, key=lambda claim: (claim.moves, _milliseconds(claim), claim.pk))
        result = Result(
            player=self.player,
            daily=self.daily,
            date=self.daily.date,
            variant=self.daily.variant,
            pool=int(self.player.is_bot),
            points=scoring.points(best.moves, par=self.daily.deal.par),
            claim=best,
            moves=best.moves,
            milliseconds=_milliseconds(best),
        )
        if timed := next((claim for claim in self.wins if claim.timed), None):
            result.timed_claim, result.timed_moves, result.timed_milliseconds = timed, timed.moves, _milliseconds(timed)
            if timed.is_clean:
                result.clean_moves = timed.moves
                result.clean_points = scoring.points(timed.moves, par=self.daily.deal.par)
        return result


def _milliseconds(claim: Claim) -> int:
    return max(0, round(claim.seconds * 1000))
