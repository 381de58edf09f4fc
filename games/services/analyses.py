"""The queue of questions for the solver, shared fairly between players.

The questions are rows, and a task only says that one is waiting. So the database decides which comes next, and a task
that is lost or repeated does no harm.
"""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db.models import Case, Exists, Max, OuterRef, Q, QuerySet, When
from django.utils import timezone

from common import limits
from common.problems import Problem
from common.queue import enqueue
from games import snapshots
from games.models import Analysis, Claim, Game
from games.snapshots import Snapshot
from live import hub
from live.events import Changed

from . import contests

type Answer = dict[str, Any]
type Search = Callable[[Analysis], Answer | None]
"""Runs in a worker. It returns None if it has stored what it found elsewhere, and the question is then deleted.

An answer whose `done` is False is shown meanwhile, and its search gets another turn when no new question is waiting.
"""

ANSWER_NEXT = "games.tasks.answer_next"
# A player's waiting questions are spaced this far apart in the queue, so that other players' fit in between.
SPACING = timedelta(seconds=5)
LONGEST_SEARCH = timedelta(seconds=30)

_BEGUN = Case(When(answer__isnull=True, then=0), default=1)
_URGENCY = Case(*(When(kind=kind, then=order) for order, kind in enumerate(Analysis.Kind.values)))


def allow_help(game: Snapshot, now: datetime) -> None:
    """Refuse while the deal is secret. Otherwise mark the game as assisted, unless it has been won already."""
    if contests.is_secret(game.seed, now):
        raise Problem("deal_open", "The computer gives no help with a deal until its contest has closed.")
    wins = Claim.objects.filter(Q(version__isnull=False) | Q(status=Claim.Status.VERIFIED), game_id=game.id)
    if not (game.assisted or wins.exists()):
        Game.objects.filter(pk=game.id).update(assisted=True)
        hub.publish(Changed(snapshots.topic(game.id)))


def answer_or_ask(
    game: Snapshot, kind: str, *, about: str = "", limit: str = "solver", address: str, now: datetime
) -> Answer | None:
    """The answer for the game as it stands, or None until a worker has found it.

    `about` holds all that the answer depends on besides the variant. If anyone has asked the same, it costs nothing.
    Without it the answer is this game's alone. `limit` names the rate limit that a new search counts against.
    """
    own = {"game_id": game.id, "kind": kind, "version": game.state.version}
    if asked := Analysis.objects.filter(**own).first():
        return asked.answer
    digest = sha256(f"{kind} {game.variant.key} {about}".encode()).hexdigest() if about else ""
    if about and (same := Analysis.objects.filter(digest=digest).first()):
        if same.answer is not None:
            Analysis.objects.get_or_create(**own, defaults={"digest": digest, "answer": same.answer})
        return same.answer
    limits.spend(limit, game.player_id)
    limits.spend(f"{limit}_by_address", address)
    ask(game.id, kind, version=game.state.version, player_id=game.player_id, digest=digest, now=now)
    return None


def ask(game_id: UUID, kind: str, *, version: int, player_id: int, digest: str = "", now: datetime) -> None:
    last = waiting().filter(game__player=player_id).aggregate(due_at=Max("due_at"))["due_at"]
    fields = {"digest": digest, "due_at": max(now, last + SPACING) if last else now}
    if Analysis.objects.get_or_create(game_id=game_id, kind=kind, version=version, defaults=fields)[1]:
        enqueue(ANSWER_NEXT, queue="solver")


def waiting() -> QuerySet[Analysis]:
    """Every question that has no final answer yet."""
    return Analysis.objects.filter(due_at__isnull=False)


def answer_next(searches: Mapping[str, Search]) -> None:
    """Answer the most urgent question that is free to take, if there is one."""
    analysis = _take_next(timezone.now())
    if analysis is None:
        return
    answer, row = searches[analysis.kind](analysis), Analysis.objects.filter(pk=analysis.pk)
    if answer is None:
        row.delete()
    else:
        row.update(answer=answer, due_at=None if answer.get("done", True) else timezone.now(), taken_until=None)
    wake_a_worker()


def wake_a_worker() -> None:
    if _free(timezone.now()).exists():
        enqueue(ANSWER_NEXT, queue="solver")


def _free(now: datetime) -> QuerySet[Analysis]:
    """A player gets one worker at a time for each kind of question, so that nobody can keep them all busy."""
    running = waiting().filter(taken_until__gt=now, game__player=OuterRef("game__player"), kind=OuterRef("kind"))
    return waiting().exclude(Exists(running))


def _take_next(now: datetime) -> Analysis | None:
    while analysis := _free(now).select_related("game__deal").order_by(_BEGUN, _URGENCY, "due_at").first():
        # If another worker has just taken it, this changes nothing and we look again.
        unchanged = waiting().filter(pk=analysis.pk, taken_until=analysis.taken_until)
        if unchanged.update(taken_until=now + LONGEST_SEARCH):
            return analysis
    return None
