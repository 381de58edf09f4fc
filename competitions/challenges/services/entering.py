"""Making a challenge, and joining one."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from common import limits
from common.problems import Problem
from competitions.challenges.models import KIND, MOST_PLAYERS, Challenge
from competitions.scoring import Scoring, terms
from games.engine import VARIANTS
from games.models import Contest
from games.services import contests, pars, supply
from leaderboard.services import profiles
from live import notices
from players.models import Player
from players.services import lock_caller

from . import reading

MOST_OPEN = 20
USUAL_TIME, SHORTEST_TIME, LONGEST_TIME = timedelta(days=3), timedelta(minutes=1), timedelta(days=30)


def create(
    *,
    host: Player,
    variant: str,
    level: str | None = None,
    scoring: str = Scoring.MOVES,
    closes_at: datetime | None = None,
    seats: int = MOST_PLAYERS,
    opponent: Player | None = None,
    now: datetime,
) -> Challenge:
    closes_at = closes_at or now + USUAL_TIME
    if not SHORTEST_TIME <= closes_at - now <= LONGEST_TIME:
        raise Problem("malformed", f"A challenge lasts from a minute to {LONGEST_TIME.days} days.")
    if opponent == host:
        raise Problem("no_opponent", "That is your own name. Challenge somebody else.", status=422)
    with transaction.atomic():
        lock_caller(host)
        if host.hosted_challenges.filter(contest__closes_at__gt=now).count() >= MOST_OPEN:
            detail = f"You have {MOST_OPEN} challenges open, which is the most. End one, or wait for its deadline."
            raise Problem("too_many_challenges", detail, status=409)
        # A host need not play what they make, so it is their challenges that count, and not their games.
        if deal := supply.take(variant, difficulty=level, made=Contest.objects.filter(challenge__host=host)):
            limits.spend("challenges", host.pk)
            challenge = Challenge(host=host, opponent=opponent, scoring=scoring, seats=2 if opponent else seats)
            challenge.contest = Contest.objects.create(
                kind=KIND, key=str(challenge.pk), deal=deal, opens_at=now, closes_at=closes_at, **terms(scoring)
            )
            challenge.save(force_insert=True)
    if deal is None:
        # Raised after the commit, which queues the search for more deals.
        raise supply.still_dealing()
    if opponent:
        notices.send(
            opponent.pk, f"{host.name} challenges you to {VARIANTS[variant].title}.", challenge.link, about=host
        )
    return challenge


def opponent_named(name: str) -> Player:
    try:
        return profiles.find(name.strip())
    except Problem as error:
        raise Problem(
            "no_opponent", "Nobody has an account of that name. Send them the link instead.", status=422
        ) from error


def challenge_back(challenge_id: UUID, *, host: Player, now: datetime) -> Challenge:
    """A new challenge of the same variant and scoring, of which the other players are told."""
    before = reading.overview(reading.find(challenge_id), host.pk, now)
    if not (before.own and (before.own.finished or before.challenge.finished)):
        raise Problem("still_playing", "Finish this challenge before you challenge back.", status=409)
    deal, others = (
        before.challenge.contest.deal,
        [each.game.player for each in before.players if each is not before.own],
    )
    opponent = others[0] if len(others) == 1 and before.challenge.seats == 2 else None
    scoring, seats = before.challenge.scoring, before.challenge.seats
    challenge = create(host=host, variant=deal.variant, scoring=scoring, seats=seats, opponent=opponent, now=now)
    if not opponent:
        text = f"{host.name} challenges you back at {deal.rules.title}."
        notices.send_to_all([other.pk for other in others], text, challenge.link, about=host)
    return challenge


@transaction.atomic
def join(challenge_id: UUID, *, player: Player, now: datetime) -> None:
    """This starts the player's clock. Joining again changes nothing."""
    lock_caller(player)
    view = reading.overview(reading.find(challenge_id, lock=True), player.pk, now)
    if view.own:
        return
    if view.challenge.contest.is_closed(now):
        raise Problem("challenge_ended", "This challenge has ended.", status=409)
    if not view.has_seat:
        detail = "This challenge is for somebody else." if view.challenge.opponent_id else "This challenge is full."
        raise Problem("challenge_full", detail, status=409)
    pars.want(contests.enter(view.challenge.contest, player, now)[0])
