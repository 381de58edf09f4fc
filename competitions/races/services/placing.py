"""Wins, resignations and the end of a race."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from common.problems import Problem
from competitions.progress import Progress
from competitions.races.models import Entrant, Race
from games import history
from games.engine import replay
from games.models import Action, Claim
from games.services import claims, contests
from players.models import Player

from . import progress, rating
from .locking import changing, own_seat


def record_win(claim: Claim, now: datetime) -> None:
    """Count a verified claim, if it is its player's first win and was received in time. Harmless to repeat."""
    race_id = Entrant.objects.filter(game=claim.game).values_list("race_id", flat=True).first()
    if not (race_id and claim.version):
        return
    with changing(race_id) as (race, entrants):
        entrant = next(entrant for entrant in entrants if entrant.game_id == claim.game_id)
        stopped_at = entrant.won_at or entrant.resigned_at
        in_time = claim.received_at <= stopped_at if stopped_at else not race.time_is_up(claim.received_at)
        if in_time and claim.received_at != entrant.won_at:
            entrant.won_at, entrant.resigned_at = claim.received_at, None
            _store_line(race, entrant, claim.line)
            if race.finished:
                # Received in time, but committed only after the race had been placed.
                _place_everyone(race, entrants)
        end_if_over(race, entrants, now)


def resign(race_id: UUID, *, player: Player, now: datetime) -> None:
    """Resigning again, after a win or after the end changes nothing."""
    with changing(race_id) as (race, entrants):
        entrant = own_seat(entrants, player.pk)
        if race.starts_at is None:
            raise Problem("race_not_started", "This race has not started, so you can simply leave it.", status=409)
        withdraw(race, entrants, entrant, now)


def withdraw(race: Race, entrants: list[Entrant], entrant: Entrant, now: datetime) -> None:
    """Resign an entrant of a locked race, if it is still playing."""
    if not (entrant.stopped or race.time_is_up(now)):
        entrant.resigned_at = now
        _store_line(race, entrant, _line_played(race, entrant))
    end_if_over(race, entrants, now)


def end_at_the_limit(race: Race, now: datetime) -> None:
    """End a race whose time is up. Wins that no worker has reached are replayed here, so that none holds it up."""
    # Before the lock: a worker takes a claim's row first and the race's second, and the other order could deadlock.
    for claim_id in _unverified_wins(race).values_list("pk", flat=True):
        claims.verify(claim_id)
    with changing(race.pk) as (race, entrants):
        end_if_over(race, entrants, now)


def standing_now(race: Race, entrant: Entrant) -> tuple[int, float]:
    """How the entrant would stand if the race ended now."""
    if entrant.stopped or race.finished:
        return _standing(race, entrant, entrant.reached)
    return _standing(race, entrant, _reached(race, _line_played(race, entrant)))


def _standing(race: Race, entrant: Entrant, reached: Progress) -> tuple[int, float]:
    """Less is better: winners by time, then the unfinished by progress, then those who resigned, the last first."""
    if entrant.won_at:
        return 0, entrant.won_at.timestamp()
    if entrant.resigned_at:
        return 2, -entrant.resigned_at.timestamp()
    return 1, -reached.share(race.rules)


def end_if_over(race: Race, entrants: list[Entrant], now: datetime) -> None:
    """End a locked race if it is over. Wins that came in time are verified first, and computers' games worked out."""
    if race.finished or _unverified_wins(race).exists():
        return
    playing = sum(bool(entrant.game_id) and not entrant.stopped for entrant in entrants)
    awaits_a_worker = any(entrant.due_at for entrant in entrants)
    if race.time_is_up(now) or not (playing or awaits_a_worker):
        _end(race, entrants, now)
    elif race.rated and playing == 1:
        # Nothing that the last player does can change the order, so the other's rating need not wait.
        rating.rate(race, _places(race, entrants), now)


def _end(race: Race, entrants: list[Entrant], now: datetime) -> None:
    assert race.contest
    contests.close(race.contest, now)
    race.finished = True
    race.save()
    for entrant in entrants:
        if entrant.is_computer:
            _store_computer(race, entrant)
        elif not entrant.stopped:
            _store_line(race, entrant, _line_played(race, entrant))
    _place_everyone(race, entrants)


def _store_computer(race: Race, entrant: Entrant) -> None:
    """Nobody waits for a computer: it is given what it would have reached by the time limit."""
    limit = race.after(race.time_limit)
    lane = progress.computer_lane(race, entrant, limit)
    actions = [step.action for step in progress.steps_taken(race, entrant, limit) if step.action != progress.GIVE_UP]
    entrant.won_at, entrant.resigned_at, entrant.steps, entrant.due_at = lane.won_at, lane.resigned_at, [], None
    _store_line(race, entrant, history.write_line(history.line_of(actions)))


def _place_everyone(race: Race, entrants: list[Entrant]) -> None:
    for entrant, place in _places(race, entrants).items():
        entrant.place = place
    Entrant.objects.bulk_update(entrants, ["place"])
    if race.rated:
        assert race.ends_at
        rating.rate(race, _places(race, entrants), race.ends_at)


def _places(race: Race, entrants: list[Entrant]) -> dict[Entrant, int]:
    standings = {entrant: _standing(race, entrant, entrant.reached) for entrant in entrants}
    return {entrant: 1 + sum(other < own for other in standings.values()) for entrant, own in standings.items()}


def _unverified_wins(race: Race) -> QuerySet[Claim]:
    pending = Claim.objects.filter(game__entrant__race=race, status=Claim.Status.PENDING, version__isnull=False)
    return pending.filter(received_at__lt=race.ends_at)


def _line_played(race: Race, entrant: Entrant) -> str:
    if entrant.game_id is None:
        return ""
    actions = Action.objects.filter(game_id=entrant.game_id, at__lt=race.ends_at).order_by("version")
    return history.write_line(history.line_of(actions.values_list("action", flat=True)))


def _reached(race: Race, line: str) -> Progress:
    assert race.deal
    played = replay(race.deal.rules, race.deal.start, history.read_line(line))
    return Progress.of(played.end, played.played)


def _store_line(race: Race, entrant: Entrant, line: str) -> None:
    entrant.line = line
    entrant.cards_up, entrant.cards_hidden, entrant.moves = _reached(race, line)
    entrant.save()
