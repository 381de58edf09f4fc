from datetime import datetime, timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q

from competitions.clubs.models import Club
from competitions.scoring import Scoring
from games.engine import VARIANTS, Variant
from games.models import LEVELS, Contest, Game
from players.models import Player

KIND = "tournament"
NAME_LENGTH = 50
MOST_ROUNDS = 10
MOST_ENTRANTS = 2_000
# Both count only tournaments that have not finished.
MOST_SCHEDULED, MOST_ENTERED = 10, 30
# In seconds.
USUAL_TIME_LIMIT, LONGEST_TIME_LIMIT = 10 * 60, 2 * 3600
USUAL_PAUSE, LONGEST_PAUSE = 60, 3600


class Tournament(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FINISHED = "finished"

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="tournaments_made")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    variant = models.CharField(max_length=32)
    level = models.CharField(max_length=8, choices=LEVELS, blank=True, help_text="Blank for any.")
    scoring = models.CharField(max_length=16, choices=Scoring, default=Scoring.TIME)
    starts_at = models.DateTimeField()
    round_count = models.PositiveSmallIntegerField()
    time_limit = models.PositiveIntegerField(help_text="Seconds for each round.")
    pause = models.PositiveIntegerField(help_text="Seconds between rounds.")
    bots = models.BooleanField(default=False, help_text="Whether bots may join.")
    listed = models.BooleanField(default=False, help_text="Whether anyone can find it without its link.")

    weekly = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, help_text="A weekly one keeps its time of day on this clock.")
    series = models.UUIDField(default=uuid4, help_text="The same for every week of a weekly tournament.")
    series_starts_at = models.DateTimeField(help_text="The first week's start, from which later ones are counted.")
    empty_weeks = models.PositiveSmallIntegerField(default=0, help_text="Weeks in a row before it that nobody played.")

    created_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When a worker must next look at it.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "starts_at"], name="one_tournament_a_week")]
        indexes = [models.Index(fields=["starts_at"], condition=Q(listed=True), name="tournament_listed")]

    def __str__(self) -> str:
        return self.name

    @property
    def link(self) -> str:
        """Its page, from the site's root."""
        return f"/tournaments/{self.pk}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def longest(self) -> timedelta:
        """How long it takes if every round runs to its time limit."""
        return timedelta(seconds=self.round_count * (self.time_limit + self.pause) - self.pause)


class Round(models.Model):
    class Stage(models.IntegerChoices):
        RESERVED = 0, "It has a deal. Its contest's times are only placeholders."
        SEATED = 1, "It has its times, and each entrant has a game."
        OPENED = 2, "A worker has seen it open."
        SETTLED = 3, "It has closed, and its points are final."

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    contest = models.OneToOneField(Contest, models.PROTECT, related_name="tournament_round")
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.RESERVED)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"round {self.number}"

    @property
    def is_settled(self) -> bool:
        return self.stage == Round.Stage.SETTLED

    def has_opened(self, now: datetime) -> bool:
        return self.stage != Round.Stage.RESERVED and self.contest.opens_at <= now


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tournament_entries")
    points = models.PositiveIntegerField(default=0, help_text="The sum of its results' points.")
    withdrawn = models.BooleanField(default=False, help_text="It keeps its points, and is dealt no more rounds.")
    second = models.BooleanField(
        default=False, help_text="The lesser of two entries, where a guest and their account both had one."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], condition=Q(second=False), name="one_entry_each")
        ]
        indexes = [models.Index(fields=["tournament", "-points", "id"], name="entrant_standings")]

    def __str__(self) -> str:
        return str(self.player)


class Result(models.Model):
    """How an entrant stands in a round, once they have made a move. A worker rewrites it until the round is settled."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        VERIFYING = "verifying"
        WON = "won"
        UNFINISHED = "unfinished"

    round = models.ForeignKey(Round, models.CASCADE, related_name="results", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="results")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    version = models.PositiveSmallIntegerField(help_text="The version of the game that counts.")
    status = models.CharField(max_length=10, choices=Status)
    place = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    progress = models.FloatField()
    cards_up = models.PositiveSmallIntegerField()
    moves = models.PositiveSmallIntegerField()
    seconds = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_result_a_round")]

    def __str__(self) -> str:
        return f"{self.entrant} in {self.round}"
