"""All that staff are shown about one result."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.db.models import F, QuerySet

from common.problems import Problem
from dailies.models import Daily
from games.engine import visible
from games.engine.actions import RESTART, UNDO
from games.models import Claim
from leaderboard.fair_play.checks import copying, pace
from leaderboard.fair_play.models import Case, Luck, Report
from leaderboard.models import Void
from leaderboard.services.entries import Entry
from players.models import Player

from . import openings, records, visits, weighing

MOST_ACTIONS_SHOWN = 2_000
MOST_LISTED = 10


def may_see_cards(staff: Player, daily: Daily, now: datetime) -> bool:
    """Staff play too. A win is not enough, since a shorter line still counts until the daily closes."""
    if now >= daily.closes_at or Void.objects.filter(player=staff, daily=daily).exists():
        return True
    # A played first win fixes the time and no-undo results, and no line is shorter than a proven par.
    wins = Claim.objects.filter(game__player=staff, game__contest=daily.pk, status=Claim.Status.VERIFIED)
    return daily.deal.par_proven and wins.filter(moves__lte=F("game__deal__par")).exists()


@dataclass
class Evidence:
    entry: Entry
    case: Case | None
    claim: Claim
    """The win that was held, or else the player's first."""

    @classmethod
    def of(cls, player_id: int, daily: Daily) -> Self:
        wins = records.wins().filter(game__player=player_id, game__contest=daily.pk, status=Claim.Status.VERIFIED)
        first = wins.exclude(game__player__username=None).select_related("game__player").first()
        if first is None:
            raise Problem("not_found", "That player has no result on this daily.")
        case = Case.objects.filter(player=player_id, daily=daily).first()
        return cls(Entry.of(first.game.player, daily), case, (case and case.claim) or first)

    @cached_property
    def steps(self) -> list[pace.Step]:
        """A submitted line follows what was played, as a restart and then moves that all share its time."""
        claim, deal = self.claim, self.claim.game.deal
        steps = records.steps_to(claim)
        if claim.version is not None:
            return steps
        sent_at = (claim.received_at - claim.game.started_at).total_seconds()
        sent = [RESTART] * bool(steps) + claim.line.split()
        timed = [*((step.action, step.seconds) for step in steps), *((action, sent_at) for action in sent)]
        return pace.steps_of(deal.rules, deal.start, timed)

    @cached_property
    def figures(self) -> dict[str, Any]:
        rules = self.claim.game.deal.rules
        chosen = pace.chosen_moves(rules, self.steps)
        return {
            "chosen_moves": chosen,
            "moves_a_second": chosen / max(self.claim.seconds, 0.001),
            "pause": pace.pause_after_new_cards(rules, self.steps),
            "undos": sum(step.action in (UNDO, RESTART) for step in self.steps),
            "fewest_moves": min(claim.moves for claim in self.entry.verified),
            "luck": weighing.total(self._finished_games()),
        }

    @cached_property
    def repeat(self) -> dict[str, Any] | None:
        deal, opening = self.claim.game.deal, openings.of_win(self.claim)
        source = openings.repeated_by(self.claim, opening)
        if source is None:
            return None
        choices = len(copying.choices(deal.rules, deal.start, opening))
        return {
            "player": source.game and source.game.player,
            "at": source.at,
            "moves": len(opening),
            "choices": choices,
        }

    @cached_property
    def neighbours(self) -> dict[str, Any]:
        """Earlier games of this daily from the same address."""
        same_address, same_browser = visits.earlier_from_same_place(self.claim.game)
        latest = same_address.select_related("game__player").order_by("-at")[:MOST_LISTED]
        return {"count": same_address.count(), "same_browser": same_browser.count(), "latest": list(latest)}

    def recent_luck(self) -> QuerySet[Luck]:
        return self._finished_games().select_related("game__deal").reverse()[:MOST_LISTED]

    def _finished_games(self) -> QuerySet[Luck]:
        """Staff may open their own case, and the luck of a game under way tells whether it can still be won."""
        return weighing.counted(self.entry.player.pk).filter(is_final=True)

    def reports(self) -> QuerySet[Report]:
        about = Report.objects.filter(case__player=self.entry.player, case__daily=self.entry.daily)
        return about.filter(reporter__is_active=True).select_related("reporter").order_by("pk")[: 5 * MOST_LISTED]

    def other_cases(self) -> QuerySet[Case]:
        others = self.entry.player.cases.exclude(daily=self.entry.daily).exclude(held_for="", decision="")
        return others.select_related("daily").order_by("-opened_at")[:MOST_LISTED]

    def recording(self) -> dict[str, Any]:
        """For the replay viewer. It shows cards, so ask `may_see_cards` first. It never has the seed."""
        deal, steps = self.claim.game.deal, self.steps[:MOST_ACTIONS_SHOWN]
        positions = [deal.start, *(step.after.position for step in steps)]
        return {
            "actions": [step.action for step in steps],
            "seconds": [step.seconds for step in steps],
            "positions": [visible(deal.rules, position) for position in positions],
        }
