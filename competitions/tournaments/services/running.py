"""Moving a tournament on. All that is due follows from the database and the clock, so a crash loses nothing."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from competitions.tournaments.models import Round, Tournament
from games.services import contests
from live import notices
from players.models import Player

from . import access, dealing, placing, scheduling

Stage = Round.Stage

MOST_A_SWEEP = 200
RESERVE_AHEAD, SEAT_AHEAD = timedelta(minutes=15), timedelta(minutes=1)
# Long enough for a move that arrived just before the close to be stored.
SETTLE_AFTER = timedelta(seconds=1)
MISSED_AFTER = timedelta(minutes=1)
SOON, BETWEEN_TRIES = timedelta(seconds=0.5), timedelta(seconds=10)
# Placing costs more in a large field, so it is done less often.
BETWEEN_PLACINGS_AN_ENTRANT = timedelta(milliseconds=5)


def due(now: datetime) -> list[UUID]:
    return list(
        Tournament.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)[:MOST_A_SWEEP]
    )


@transaction.atomic
def advance(tournament_id: UUID, now: datetime) -> None:
    """Do whatever is due, and note when to look again."""
    is_due = Tournament.objects.filter(pk=tournament_id, due_at__lte=now)
    # New games and notices refer to their players, and players are locked before anything else.
    entered = Player.objects.filter(tournament_entries__tournament__in=is_due).order_by("pk")
    list(entered.select_for_update(of=["self"], no_key=True).values_list("pk"))
    tournament = is_due.select_for_update().first()
    if tournament is None:
        return
    before = _stages(tournament)
    unsettled = tournament.rounds.filter(stage__in=(Stage.SEATED, Stage.OPENED)).select_related("contest")
    looks = [look for round in unsettled.order_by("number") if (look := _watch(tournament, round, now))]
    if look := _prepare_next(tournament, now):
        looks.append(look)
    tournament.due_at = min(looks, default=None)
    if tournament.due_at is None:
        _finish(tournament, now)
    tournament.save(update_fields=["due_at", "finished_at"])
    if _stages(tournament) != before:
        access.tell_viewers(tournament_id)


def _stages(tournament: Tournament) -> set[tuple[int, datetime]]:
    return set(tournament.rounds.values_list("stage", "contest__closes_at"))


def _watch(tournament: Tournament, round: Round, now: datetime) -> datetime | None:
    """Place a round's players, and close or settle it if that is due. Returns when to look again, if ever."""
    contest = round.contest
    if now < contest.opens_at:
        return contest.opens_at
    if round.stage == Stage.SEATED and now > contest.opens_at + MISSED_AFTER and not dealing.was_played(contest):
        # The server was down when it opened, so nobody had a chance to play it. It is dealt again.
        tournament.rounds.filter(number__gte=round.number).delete()
        return None
    outcomes = placing.outcomes(tournament, round, now)
    verifying = any(outcome.verifying for outcome in outcomes)
    if outcomes and not contest.is_closed(now) and all(outcome.finished for outcome in outcomes):
        contests.close(contest, now)
    placing.record(tournament, round, outcomes, now)
    round.stage = Stage.SETTLED if now >= contest.closes_at + SETTLE_AFTER and not verifying else Stage.OPENED
    round.save(update_fields=["stage"])
    if contest.is_closed(now):
        return None if round.is_settled else max(contest.closes_at + SETTLE_AFTER, now + SOON)
    return min(now + SOON + BETWEEN_PLACINGS_AN_ENTRANT * len(outcomes), contest.closes_at)


def _prepare_next(tournament: Tournament, now: datetime) -> datetime | None:
    """Reserve the next round's deal, and seat it when it is near. Returns when to look again, if a round is left."""
    rounds = tournament.rounds.select_related("contest")
    last = rounds.exclude(stage=Stage.RESERVED).order_by("number").last()
    number = last.number + 1 if last else 1
    if number > tournament.round_count:
        return None
    planned = last.contest.closes_at + timedelta(seconds=tournament.pause) if last else tournament.starts_at
    if last is None and now < planned - RESERVE_AHEAD:
        return planned - RESERVE_AHEAD
    # The last round may yet end early, so the next one gets its times only once that has closed.
    seat_at = max(planned - SEAT_AHEAD, last.contest.closes_at) if last else planned - SEAT_AHEAD
    needed_at = planned if now >= seat_at else None
    round = rounds.filter(number=number).first() or dealing.reserve(tournament, number, needed_at=needed_at, now=now)
    if now < seat_at:
        return seat_at if round else min(seat_at, now + BETWEEN_TRIES)
    if round:
        dealing.seat(tournament, round, planned=planned, now=now)
    return now + SOON


def _finish(tournament: Tournament, now: datetime) -> None:
    tournament.finished_at = now
    following = scheduling.repeat(tournament, now)
    news = f"{tournament.name} has finished. See the results{' and join next week’s' if following else ''}."
    players = list(access.eligible(tournament).values_list("player", flat=True))
    dealing.leave_notices(tournament, players, news)
    for player_id in players:
        notices.wake(player_id)
