"""Giving a round its deal ahead of time, and then giving each entrant a game of it."""

from datetime import datetime, timedelta

from competitions import scoring
from competitions.tournaments.models import KIND, Round, Tournament
from games.models import Action, Contest, Deal
from games.services import contests, pars, supply
from live.models import Notice

from . import access

# A reserved round's contest neither opens nor closes until it is given its real times.
PLACEHOLDER = timedelta(days=3650)
WAIT_FOR_THE_LEVEL = timedelta(seconds=30)
# Event sockets prepare each entrant's first frame before the round opens, and this is the time that they are given.
TIME_AN_ENTRANT = timedelta(milliseconds=10)
# After an outage, players get the usual pause to reconnect, up to this long.
OUTAGE, TIME_TO_COME_BACK = timedelta(seconds=5), timedelta(seconds=30)


def reserve(tournament: Tournament, number: int, *, needed_at: datetime | None, now: datetime) -> Round | None:
    """Take a deal for a round, or return None if there is none yet. With no `needed_at`, only a spare one is taken."""
    variant, level = tournament.variant, tournament.level or None
    if needed_at is None and not (supply.deals(variant, level).exists() and supply.has_spare(variant)):
        supply.ask_for_more(variant)
        return None
    deal = supply.take(variant, difficulty=level)
    if deal is None and needed_at and now >= needed_at + WAIT_FOR_THE_LEVEL:
        deal = supply.take(variant)
    if deal is None:
        return None
    times = {"opens_at": now + PLACEHOLDER, "closes_at": now + PLACEHOLDER}
    terms = scoring.terms(tournament.scoring)
    contest = Contest.objects.create(kind=KIND, key=str(tournament.pk), deal=deal, **times, **terms)
    return tournament.rounds.create(number=number, contest=contest)


def seat(tournament: Tournament, round: Round, *, planned: datetime, now: datetime) -> None:
    """Fix the round's times, make every entrant's game, and tell them."""
    players = list(access.eligible(tournament).filter(withdrawn=False).values_list("player", flat=True))
    contest = round.contest
    contest.opens_at = max(planned, now + TIME_AN_ENTRANT * len(players))
    if now > planned + OUTAGE:
        contest.opens_at += min(timedelta(seconds=tournament.pause), TIME_TO_COME_BACK)
    contest.closes_at = contest.opens_at + timedelta(seconds=tournament.time_limit)
    contest.save(update_fields=["opens_at", "closes_at"])
    round.stage = Round.Stage.SEATED
    round.save(update_fields=["stage"])
    if games := contests.enter_together(contest, players):
        pars.want(games[players[0]])
    # Making the games has woken the players' sockets. To wake them again would double their work before the round.
    leave_notices(tournament, players, f"Round {round.number} of {tournament.name} is starting.")


def leave_notices(tournament: Tournament, players: list[int], news: str) -> None:
    """This replaces the tournament's earlier notices, so that ten rounds do not fill an inbox."""
    Notice.objects.filter(player__in=players, link=tournament.link).delete()
    Notice.objects.bulk_create(Notice(player_id=each, text=news, link=tournament.link) for each in players)


def was_played(contest: Contest) -> bool:
    return Action.objects.filter(game__contest=contest).exists()


def discard_if_unplayed(contest: Contest) -> None:
    """The deal is not given back to the supply, since its cards may be on their way to a player."""
    if not was_played(contest):
        contest.games.all().delete()
        contest.delete()
        Deal.objects.filter(pk=contest.deal_id, games=None).delete()
