import secrets
from datetime import date as Day
from datetime import datetime
from functools import cached_property
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q

from competitions.scoring import Scoring
from games.models import LEVELS, Contest, Game
from players.models import Player

KIND = "club"
NAME_LENGTH = 50
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MOST_MEMBERS = 200
MOST_CLUBS_JOINED = 20
MOST_CLUBS_OWNED = 5


def new_invite() -> str:
    return secrets.token_hex(12)


def every_day() -> list[str]:
    return list(WEEKDAYS)


class Club(models.Model):
    class Season(models.TextChoices):
        WEEK = "week"
        MONTH = "month"

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    variants = models.JSONField(help_text="The keys of the variants. Each has a deal on each of the club's days.")
    days = models.JSONField(default=every_day, help_text="The days of the week that have deals, as in `WEEKDAYS`.")
    level = models.CharField(max_length=8, choices=LEVELS, blank=True, help_text="Blank for any.")
    scoring = models.CharField(max_length=16, choices=Scoring, default=Scoring.MOVES)
    time_zone = models.CharField(max_length=64)
    season = models.CharField(max_length=8, choices=Season, default=Season.WEEK, help_text="What a champion wins.")
    invite = models.CharField(max_length=32, unique=True, default=new_invite, help_text="The secret in its link.")
    needs_approval = models.BooleanField(default=False, help_text="Whoever follows the link waits to be admitted.")
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    visited_at = models.DateTimeField(help_text="When a member last looked at it, to within an hour.")
    next_deal_at = models.DateTimeField(
        null=True, db_index=True, help_text="When its first day that lacks a deal opens. Null if dormant or closed."
    )

    def __str__(self) -> str:
        return self.name

    @property
    def link(self) -> str:
        """Its page, from the site's root."""
        return f"/clubs/{self.pk}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @cached_property
    def everyone_shown(self) -> dict[int, Member]:
        """By id, all who have ever been members, but for those who are suspended."""
        shown = self.members.filter(player__is_active=True).select_related("player").defer("player__settings")
        return {each.pk: each for each in shown}

    def date_at(self, moment: datetime) -> Day:
        return moment.astimezone(self.zone).date()


class Role(models.TextChoices):
    OWNER = "owner"
    ORGANISER = "organiser"
    MEMBER = "member"
    WAITING = "waiting"
    LEFT = "left"
    REMOVED = "removed"


ORGANISERS = (Role.OWNER, Role.ORGANISER)
MEMBERS = (*ORGANISERS, Role.MEMBER)
MEMBERS_AND_WAITING = (*MEMBERS, Role.WAITING)


class Member(models.Model):
    """A player's part in a club. The row outlasts the membership, since closed days keep their results."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.UniqueConstraint(fields=["club"], condition=Q(role="owner"), name="one_owner_a_club"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"

    @property
    def is_member(self) -> bool:
        return self.role in MEMBERS

    @property
    def is_organiser(self) -> bool:
        return self.role in ORGANISERS

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER


class ClubDeal(models.Model):
    """A club's contest for one variant and one of its dates."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True, related_name="club_deal")
    club = models.ForeignKey(Club, models.CASCADE, related_name="deals", db_index=False)
    date = models.DateField()
    variant = models.CharField(max_length=32)
    scoring = models.CharField(max_length=16, choices=Scoring, help_text="Kept here, as the club may change its own.")
    kept_results = models.JSONField(null=True, help_text="A disposable copy of its final results. See `results`.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "date", "variant"], name="one_club_deal_a_date")]
        indexes = [models.Index(fields=["date"], condition=Q(kept_results__isnull=True), name="club_deal_not_kept")]

    def __str__(self) -> str:
        return f"{self.variant} {self.date}"


class VoidGame(models.Model):
    """A game that does not count in its club."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="club_void")
    deal = models.ForeignKey(ClubDeal, models.CASCADE, related_name="voids")
    by_organiser = models.BooleanField(help_text="If not, its player left or was removed while the deal was open.")

    def __str__(self) -> str:
        return str(self.pk)
