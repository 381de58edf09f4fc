"""Where a challenge stands, for whoever has its link."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from common.problems import Problem
from competitions.challenges.models import Challenge
from competitions.progress import Progress
from competitions.scoring import Outcome, outcomes
from games import snapshots
from games.engine.actions import State
from games.models import Action, Game

MOST_GHOSTS = 3
MOST_ACTIONS_OF_A_GHOST = 1_500


@dataclass
class Overview:
    challenge: Challenge
    players: list[Outcome]
    """In order of place."""
    viewer_id: int | None

    @property
    def own(self) -> Outcome | None:
        return next((each for each in self.players if each.game.player_id == self.viewer_id), None)

    @property
    def is_host(self) -> bool:
        return self.viewer_id is not None and self.viewer_id == self.challenge.host_id

    @property
    def anyone_playing(self) -> bool:
        return any(each.verifying or not each.finished for each in self.players)

    @property
    def has_seat(self) -> bool:
        """Whether there is room for the viewer. The host's seat is kept until the host has played."""
        challenge = self.challenge
        if self.is_host or challenge.opponent_id:
            return self.is_host or self.viewer_id == challenge.opponent_id
        others = sum(each.game.player_id != challenge.host_id for each in self.players)
        return others < challenge.seats - bool(challenge.host_id)

    @property
    def to_beat(self) -> Outcome | None:
        return self.players[0] if self.players and self.players[0].win else None


def find(challenge_id: UUID, *, lock: bool = False) -> Challenge:
    if lock:
        # Locked on its own, so that the rows joined below are read only after the wait.
        list(Challenge.objects.filter(pk=challenge_id).select_for_update())
    challenge = Challenge.objects.filter(pk=challenge_id).select_related("contest__deal", "host", "opponent").first()
    if challenge is None:
        raise Problem("not_found", "There is no challenge at this address. Check that the link was copied whole.")
    return challenge


def overview(challenge: Challenge, viewer_id: int | None, now: datetime) -> Overview:
    games = challenge.contest.games.filter(player__is_active=True)
    return Overview(challenge, outcomes(games, challenge.scoring, now, first_win_only=True), viewer_id)


def of_player(player_id: int) -> QuerySet[Challenge]:
    """Those that the player has made, was named in, or has played."""
    played = Game.objects.filter(player=player_id, contest__challenge__isnull=False).values("contest")
    own = Challenge.objects.filter(Q(host=player_id) | Q(opponent=player_id) | Q(contest__in=played))
    return own.select_related("contest__deal", "host", "opponent").order_by("-contest_id")


class Replay(NamedTuple):
    outcome: Outcome
    line: list[str]


def replays(view: Overview, now: datetime) -> list[Replay]:
    if not view.challenge.contest.is_closed(now):
        raise Problem("deal_open", "The replays open when the challenge ends.")
    return [
        Replay(each, snapshots.line(each.game.pk, version=each.win.version or 0 if each.win else each.version))
        for each in view.players
    ]


class Step(NamedTuple):
    seconds: float
    progress: float
    cards_up: int


class Ghost(NamedTuple):
    outcome: Outcome
    steps: list[Step]


def ghosts(view: Overview) -> list[Ghost]:
    """How the best of the other players who have finished got on, second by second and in counts only."""
    if view.own is None:
        raise Problem("forbidden", "Only a player who has started this challenge sees how the others got on.")
    others = [each for each in view.players if each.finished and each is not view.own]
    return [Ghost(each, _steps(each)) for each in others[:MOST_GHOSTS]]


def _steps(outcome: Outcome) -> list[Step]:
    game = outcome.game
    last = outcome.win.version or 0 if outcome.win else outcome.version
    actions = Action.objects.filter(game=game, version__lte=min(last, MOST_ACTIONS_OF_A_GHOST)).exclude(state="")
    # Only each second's last count is kept, which also hides how many moves a step took.
    by_second = {0: Step(0, 0, 0)}
    for version, at, cache in actions.order_by("version").values_list("version", "at", "state"):
        reached, second = (
            Progress.of(State.decode(version, cache).position, 0),
            int((at - game.started_at).total_seconds()),
        )
        by_second[second] = Step(second, round(reached.share(game.deal.rules), 3), reached.cards_up)
    steps = list(by_second.values())
    return [step for step, before in zip(steps, [None, *steps], strict=False) if not before or step[1:] != before[1:]]
