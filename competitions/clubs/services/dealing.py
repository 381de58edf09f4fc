"""Giving clubs their deals: ahead of time by a worker, and on demand where a member gets there first."""

import time
from datetime import datetime, timedelta
from uuid import UUID

from django.core.cache import caches
from django.db.models import QuerySet
from django.utils import timezone

from common.problems import Problem
from common.queue import enqueue, pause_between_steps
from competitions import scoring
from competitions.clubs.models import KIND, Club, ClubDeal
from games.engine import VARIANTS
from games.models import Contest, Deal
from games.services import supply
from players.models import Player

from . import access, schedule
from .schedule import ClubDay

DEAL = "competitions.clubs.tasks.deal"
DEAL_TODAY = "competitions.clubs.tasks.deal_today"
AHEAD = timedelta(hours=20)
# Over a week, so that a club that meets once a week stays awake.
DORMANT_AFTER = timedelta(days=8)
BETWEEN_VISITS = timedelta(hours=1)
# About a quarter of all deals have each level, so a level that is missing from this many is not about to come up.
DEALS_TO_SHOW_A_LEVEL = 40


def find(player: Player, variant: str, key: str, now: datetime) -> Contest:
    """The club's open contest in this variant, for `POST /games`."""
    try:
        club = access.member(UUID(key), player.pk).club
    except ValueError as error:
        raise access.no_such_club() from error
    visit(club, now)
    if dealt := open_deals(club, now).filter(variant=variant).first():
        return dealt.contest
    with access.locked(club.pk) as club:
        dealt = open_deals(club, now).filter(variant=variant).first() or _deal_at_once(club, variant, player, now)
    if dealt:
        return dealt.contest
    if caches["local"].add(f"club-waiting:{club.pk}:{variant}", True, 1):
        # The solver's workers, so that a person is not behind other clubs' coming days.
        enqueue(DEAL_TODAY, str(club.pk), variant, queue="solver")
    raise supply.still_dealing()


def open_deals(club: Club, now: datetime) -> QuerySet[ClubDeal]:
    return club.deals.filter(contest__opens_at__lte=now, contest__closes_at__gt=now).select_related("contest")


def _deal_at_once(club: Club, variant: str, player: Player, now: datetime) -> ClubDeal | None:
    access.require_open(club)
    today, _ = schedule.today_and_next(club, now)
    if variant not in club.variants:
        raise Problem("no_club_deal", f"This club does not play {VARIANTS[variant].title}.", status=409)
    if today is None:
        raise Problem("no_club_deal", "This club has no deal today. Its page says when the next one opens.", status=409)
    deal = supply.take(variant, difficulty=_level(club, variant), players=[player.pk])
    return _publish(club, today, deal) if deal else None


def visit(club: Club, now: datetime) -> None:
    """Note that a member came by. This keeps the club's deals coming, and wakes it if it was dormant."""
    if now - club.visited_at >= BETWEEN_VISITS and not club.closed_at:
        Club.objects.filter(pk=club.pk).update(visited_at=now)
        if club.next_deal_at is None:
            deal_soon(club, now)


def deal_soon(club: Club, now: datetime) -> None:
    """Have a worker look at what the club lacks."""
    Club.objects.filter(pk=club.pk, closed_at=None).update(next_deal_at=now)
    enqueue(DEAL, time.time() + supply.SECONDS_AWAITED, queue="dealing")


def give_back_unseen(club: Club, now: datetime) -> None:
    """Return to the supply each open or coming deal that nobody has started. The club must be locked."""
    unseen = Contest.objects.filter(club_deal__club=club, closes_at__gt=now, games=None)
    deal_ids = list(unseen.values_list("deal_id", flat=True))
    Contest.objects.filter(deal__in=deal_ids).delete()
    Deal.objects.filter(pk__in=deal_ids).update(use=Deal.Use.SUPPLY)


def take_turn() -> bool:
    """Make deals for a short while, the soonest needed first. False if none is needed yet."""
    turn_ends = time.monotonic() + supply.SECONDS_A_TURN
    while time.monotonic() < turn_ends:
        now = timezone.now()
        due = Club.objects.filter(next_deal_at__lte=now + AHEAD).order_by("next_deal_at")
        club_id = due.values_list("pk", flat=True).first()
        if club_id is None:
            return False
        pause_between_steps()
        if supply.awaited():
            # A person is waiting for a deal, and gets the processor and the next ones that are found.
            return True
        if lacking := _deal_from_spare(club_id, now):
            supply.add_one(VARIANTS[lacking], seconds=supply.SECONDS_A_TURN)
    return True


def _deal_from_spare(club_id: UUID, now: datetime) -> str | None:
    """Give the club the deal that it needs first. Returns a variant if the supply has none of it to spare."""
    try:
        with access.locked(club_id) as club:
            gap = None if now - club.visited_at > DORMANT_AFTER else _first_gap(club, now)
            if gap and gap[0].opens_at <= now + AHEAD:
                day, variant = gap
                deal = _spare(variant, _level(club, variant))
                if not (deal and supply.withdraw(deal)):
                    return variant
                _publish(club, day, deal)
                gap = _first_gap(club, now)
            Club.objects.filter(pk=club_id).update(next_deal_at=gap[0].opens_at if gap else None)
    except Problem:
        pass  # The club was deleted a moment ago.
    return None


def search_for_today(club_id: UUID, variant: str) -> None:
    """Search until the supply holds the level that a member is waiting for. Their next call takes it."""
    club, spent = Club.objects.filter(pk=club_id).first(), 0.0
    while club and spent < supply.SECONDS_A_TURN and not supply.deals(variant, _level(club, variant)).exists():
        spent += supply.add_one(VARIANTS[variant], seconds=supply.SECONDS_A_TURN - spent)


def _first_gap(club: Club, now: datetime) -> tuple[ClubDay, str] | None:
    """The first day and variant with no deal. A closed club lacks nothing."""
    dealt = set(club.deals.filter(contest__closes_at__gt=now).values_list("date", "variant"))
    wanted = ((day, variant) for day in schedule.days_from(club, now) for variant in club.variants)
    return None if club.closed_at else next(gap for gap in wanted if (gap[0].date, gap[1]) not in dealt)


def _level(club: Club, variant: str) -> str | None:
    """The club's level, unless this variant hardly ever has it, which would keep every later club waiting."""
    if not club.level:
        return None
    made = Deal.objects.filter(variant=variant, score__isnull=False).order_by("-created_at")
    levels = list(made.values_list("difficulty", flat=True)[:DEALS_TO_SHOW_A_LEVEL])
    scarce = len(levels) == DEALS_TO_SHOW_A_LEVEL and club.level not in levels
    return None if scarce and not supply.deals(variant, club.level).exists() else club.level


def _spare(variant: str, level: str | None) -> Deal | None:
    """A deal that the supply can give up and stay full, with one of each level left for whoever comes next."""
    deals = list(supply.deals(variant).order_by("pk"))
    levels = [deal.difficulty for deal in deals]
    spare = (deal for deal in deals if levels.count(deal.difficulty) > 1 and level in (None, deal.difficulty))
    return next(spare, None) if len(deals) > supply.FEWEST else None


def _publish(club: Club, day: ClubDay, deal: Deal) -> ClubDeal:
    times = {"opens_at": day.opens_at, "closes_at": day.closes_at}
    contest = Contest.objects.create(kind=KIND, key=str(club.pk), deal=deal, **times, **scoring.terms(club.scoring))
    return club.deals.create(contest=contest, date=day.date, variant=deal.variant, scoring=club.scoring)
