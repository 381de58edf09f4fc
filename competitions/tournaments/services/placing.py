"""A round's places and points, which are stored so that reading the standings costs little however many watch."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from competitions import scoring
from competitions.scoring import Outcome
from competitions.tournaments.models import Entrant, Result, Round, Tournament
from games.models import Claim

from . import access

WRITTEN = ("game_id", "version", "status", "place", "points", "progress", "cards_up", "moves", "seconds")


def outcomes(tournament: Tournament, round: Round, now: datetime) -> list[Outcome]:
    games = round.contest.games.filter(player__in=access.eligible(tournament).values("player"))
    return scoring.outcomes(games, tournament.scoring, now)


def record(tournament: Tournament, round: Round, found: list[Outcome], now: datetime) -> None:
    """Of the N who made a move, first place gets N points, second N - 1, and so on. The tournament must be locked."""
    entrants = dict(tournament.entrants.filter(second=False).values_list("player", "pk"))
    played = [outcome for outcome in found if outcome.version]
    rows = {entrants[each.game.player_id]: _fields(each, len(played), round, now) for each in played}
    stored = {row.pop("entrant"): row for row in round.results.values("entrant", *WRITTEN)}
    if rows == stored:
        return
    round.results.filter(entrant__in=stored.keys() - rows.keys()).delete()
    changed = (Result(round=round, entrant_id=key, **row) for key, row in rows.items() if row != stored.get(key))
    Result.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["round", "entrant"], update_fields=WRITTEN
    )
    add_up(tournament.entrants.all())
    access.tell_viewers(tournament.pk)


def _fields(outcome: Outcome, players: int, round_: Round, now: datetime) -> dict[str, Any]:
    if outcome.win:
        status = Result.Status.WON
    elif outcome.verifying:
        status = Result.Status.VERIFYING
    else:
        status = (
            Result.Status.UNFINISHED if outcome.finished or round_.contest.is_closed(now) else Result.Status.PLAYING
        )
    return {
        "game_id": outcome.game.pk,
        "version": outcome.win.version if outcome.win else outcome.version,
        "status": status,
        "place": outcome.place,
        "points": players - outcome.place + 1,
        "progress": round(outcome.progress.share(outcome.game.deal.rules), 4),
        "cards_up": outcome.progress.cards_up,
        "moves": outcome.progress.moves,
        "seconds": outcome.seconds,
    }


def add_up(entrants: QuerySet[Entrant]) -> None:
    sums = Result.objects.filter(entrant=OuterRef("pk")).values("entrant").annotate(total=Sum("points"))
    total = Coalesce(Subquery(sums.values("total")), 0)
    entrants.exclude(points=total).update(points=total)


def count_late_win(claim: Claim, now: datetime) -> None:
    """A win that arrived in time, but was stored only after its round was settled, still counts."""
    in_time = Round.objects.filter(contest=claim.game.contest_id, contest__closes_at__gt=claim.received_at)
    if round := in_time.filter(stage=Round.Stage.SETTLED).select_related("contest").first():
        with access.locked(round.tournament_id) as tournament:
            record(tournament, round, outcomes(tournament, round, now), now)
