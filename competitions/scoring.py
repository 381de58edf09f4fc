"""Placing the players of one contest by the scoring that its maker chose. Challenges, clubs and tournaments share it.

Nothing is stored: an outcome follows from the claims and actions that the server received before the contest closed.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, OuterRef, Prefetch, QuerySet, Subquery

from games import snapshots
from games.models import Action, Claim, Contest, Game

from .progress import Progress


class Scoring(models.TextChoices):
    FIRST_TRY = "first_try", "First try, with no undo"
    MOVES = "moves", "Fewest moves"
    TIME = "time", "Fastest"


def terms(scoring: str) -> dict[str, Any]:
    """The fields of a `Contest` that has this scoring."""
    return {"allows_undo": scoring != Scoring.FIRST_TRY, "takes_lines": False}


type Standing = tuple[int, float, float]


@dataclass
class Outcome:
    """How one player did in one contest."""

    game: Game
    """With its `player`, `deal` and `contest` loaded."""
    version: int
    """The game's version when the contest closed, or now. `snapshots.line` gives its moves."""
    progress: Progress
    win: Claim | None
    """The verified win that counts."""
    verifying: bool
    """A win has come in and no worker has replayed it yet, so places may still change."""
    finished: bool
    """Won, resigned, or stuck with no undo. A contest may close early once all its players have finished."""
    standing: Standing
    """Less is better: wins by the scoring, and then the rest by how far they came."""
    place: int = 0
    """Among the outcomes of the same contest that were asked for together. Equal standings share a place."""

    @property
    def moves(self) -> int | None:
        return self.win.moves if self.win else None

    @property
    def seconds(self) -> float | None:
        return self.win.seconds if self.win else None


def outcomes(games: QuerySet[Game], scoring: str, now: datetime, *, first_win_only: bool = False) -> list[Outcome]:
    """One outcome for each player and contest among these games, in order of contest and place. Three queries."""
    games = games.filter(started_at__lte=now)
    in_time = Action.objects.filter(game=OuterRef("pk"), at__lt=OuterRef("contest__closes_at")).order_by("-version")
    # Many games share each contest, which is loaded only once.
    contests = Prefetch("contest", Contest.objects.select_related("deal"))
    rows = (
        games.select_related("player")
        .defer("player__settings")
        .prefetch_related(contests)
        .annotate(
            last_version=Subquery(in_time.values("version")[:1]), last_state=Subquery(in_time.values("state")[:1])
        )
    )
    claims = defaultdict(list)
    received = Claim.objects.filter(game__in=games, received_at__lt=F("game__contest__closes_at")).defer("line")
    for claim in received.exclude(status=Claim.Status.REJECTED):
        if claim.timed or claim.status == Claim.Status.PENDING or not first_win_only:
            claims[claim.game_id].append(claim)

    found = [_outcome(game, game.last_version or 0, game.last_state, claims[game.pk], scoring) for game in rows]
    # A guest who signed in may have left the account a second game. Only a win that it had already made can count.
    best: dict[tuple[int | None, int], Outcome] = {}
    for outcome in sorted(found, key=lambda each: (each.game.contest_id, each.standing, each.game.player_id)):
        if outcome.win or not outcome.game.replaced_by:
            best.setdefault((outcome.game.contest_id, outcome.game.player_id), outcome)
    return _placed(best.values())


def _outcome(game: Game, version: int, cache: str | None, claims: list[Claim], scoring: str) -> Outcome:
    assert game.contest
    game.deal = game.contest.deal
    variant = game.deal.rules
    for claim in claims:
        claim.game = game
    wins = [claim for claim in claims if claim.status == Claim.Status.VERIFIED and _counts(claim, scoring)]
    win = min(wins, key=lambda claim: _standing(claim, scoring), default=None)
    if win:
        progress, is_dead = Progress(len(variant.pack.cards), 0, win.moves), False
    else:
        state = snapshots.state_from(cache, game_id=game.pk, variant=variant, seed=game.deal.seed, version=version)
        progress, is_dead = Progress.of(state.position, state.moves), state.dead_end and not game.contest.allows_undo
    return Outcome(
        game=game,
        version=version,
        progress=progress,
        win=win,
        verifying=any(claim.status == Claim.Status.PENDING for claim in claims),
        finished=bool(claims or game.resigned_at or is_dead),
        standing=_standing(win, scoring) if win else (1, -progress.share(variant), 0),
    )


def _counts(claim: Claim, scoring: str) -> bool:
    return claim.is_clean if scoring == Scoring.FIRST_TRY else claim.timed or scoring == Scoring.MOVES


def _standing(win: Claim, scoring: str) -> Standing:
    """Times are compared in the whole seconds that players see."""
    seconds = int(win.seconds)
    return (0, seconds, win.moves) if scoring == Scoring.TIME else (0, win.moves, seconds)


def _placed(in_order: Iterable[Outcome]) -> list[Outcome]:
    placed: list[Outcome] = []
    first = 0
    for index, outcome in enumerate(in_order):
        last = placed[-1] if placed else None
        if last is None or last.game.contest_id != outcome.game.contest_id:
            first, outcome.place = index, 1
        else:
            outcome.place = last.place if last.standing == outcome.standing else index - first + 1
        placed.append(outcome)
    return placed
