from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from competitions.progress import Progress
from games.engine import VARIANTS, Variant
from games.models import Contest, Deal, Game
from players.models import Player

KIND = "race"
FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
USUAL_TIME_LIMIT, LONGEST_TIME_LIMIT = 15 * 60, 2 * 3600


class Strength(models.TextChoices):
    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


class Reaction(models.TextChoices):
    GOOD_LUCK = "good_luck", "Good luck"
    WOW = "wow", "Wow"
    OOPS = "oops", "Oops"
    WELL_PLAYED = "well_played", "Well played"


class Race(models.Model):
    """The status is worked out from the clock and not stored, so a race starts on time even if no worker is running."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        COUNTDOWN = "countdown"
        RUNNING = "running"
        FINISHED = "finished"

    id = models.UUIDField(primary_key=True, default=uuid4)
    variant = models.CharField(max_length=32)
    time_limit = models.PositiveSmallIntegerField(default=USUAL_TIME_LIMIT, help_text="In seconds.")
    quick = models.BooleanField(default=False, help_text="Made by quick match, and not by sharing a link.")
    rated = models.BooleanField(default=False)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    created_at = models.DateTimeField(default=timezone.now)
    lobby_closed = models.BooleanField(default=False, help_text="The race counts down as soon as it has a deal.")
    contest = models.OneToOneField(Contest, models.PROTECT, null=True, help_text="Null until the race has a deal.")
    finished = models.BooleanField(default=False, help_text="It has ended, and everyone has a place.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(contest=None, finished=False) | Q(lobby_closed=True, contest__isnull=False),
                name="lobby_closes_before_the_deal",
            ),
            models.CheckConstraint(condition=Q(quick=True) | Q(rated=False), name="link_races_are_unrated"),
        ]
        indexes = [models.Index(fields=["created_at"], condition=Q(finished=False), name="race_unfinished")]

    def __str__(self) -> str:
        return f"{self.variant} race {self.pk}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def cards(self) -> int:
        return len(self.rules.pack.cards)

    @property
    def deal(self) -> Deal | None:
        return self.contest.deal if self.contest else None

    @property
    def starts_at(self) -> datetime | None:
        return self.contest.opens_at if self.contest else None

    @property
    def ends_at(self) -> datetime | None:
        """The time limit, or earlier once nobody is still playing."""
        return self.contest.closes_at if self.contest else None

    def status(self, now: datetime) -> str:
        if self.finished:
            return self.Status.FINISHED
        if self.starts_at is None:
            return self.Status.WAITING
        return self.Status.COUNTDOWN if now < self.starts_at else self.Status.RUNNING

    @property
    def dealing(self) -> bool:
        return self.lobby_closed and self.contest_id is None

    def time_is_up(self, now: datetime) -> bool:
        return self.contest is not None and self.contest.is_closed(now)

    def after(self, seconds: float) -> datetime:
        """The moment that is this many seconds into the race."""
        assert self.starts_at
        return self.starts_at + timedelta(seconds=seconds)


class Entrant(models.Model):
    """A player or a computer in a race. A move never writes here: progress is stored once, when the entrant stops.

    A computer has either a `strength`, and plays for itself, or a `pace`, and is a pacer that shows a known win.
    """

    race = models.ForeignKey(Race, models.CASCADE, related_name="entrants", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entrants", db_index=False)
    pace = models.PositiveSmallIntegerField(null=True, help_text="For a pacer, the seconds that it takes to win.")
    strength = models.CharField(max_length=8, choices=Strength, blank=True)
    steps = models.JSONField(default=list, help_text="A computer's actions and their times, as `progress.Step`s.")
    due_at = models.DateTimeField(null=True, help_text="Until a computer's game is worked out: when to ask again.")
    replaced = models.BooleanField(default=False, help_text="After a sign-in, its player's other seat is the one used.")
    old_name = models.CharField(
        max_length=16, blank=True, help_text="For a guest of a race from before nicknames, the name that it showed."
    )
    joined_at = models.DateTimeField(default=timezone.now)
    game = models.OneToOneField(Game, models.SET_NULL, null=True)
    won_at = models.DateTimeField(null=True, help_text="When the winning action was received, once it is verified.")
    resigned_at = models.DateTimeField(null=True)
    unaware = models.BooleanField(default=False, help_text="Paired by quick match, and has not asked for news since.")
    really_played = models.BooleanField(default=False, help_text="In a rated race: it did more than token moves.")
    place = models.PositiveSmallIntegerField(null=True)
    reaction = models.CharField(max_length=16, choices=Reaction, blank=True, help_text="The player's latest.")
    reacted_at = models.DateTimeField(null=True)
    line = models.TextField(blank=True)
    cards_up = models.PositiveSmallIntegerField(default=0)
    cards_hidden = models.PositiveSmallIntegerField(default=0)
    moves = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["race", "seat"], name="one_entrant_a_seat"),
            models.CheckConstraint(condition=Q(seat__range=(1, MOST_PLAYERS)), name="eight_seats"),
            models.UniqueConstraint(fields=["race", "player"], condition=Q(replaced=False), name="one_seat_a_player"),
        ]
        indexes = [
            models.Index(fields=["player", "joined_at"], name="entrant_history"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="computer_due"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat}"

    @property
    def name(self) -> str | None:
        """None for a deleted account. No account's name has a space, so none can pass for a computer."""
        if self.pace:
            return f"Pacer {self.pace // 60}:{self.pace % 60:02}"
        if self.strength:
            return f"Computer ({self.strength})"
        if self.player is None:
            return None
        return self.old_name if self.old_name and self.player.is_guest else self.player.name

    @property
    def kind(self) -> str:
        if self.player is None:
            return "pacer" if self.pace else "computer" if self.strength else "deleted"
        return "guest" if self.player.is_guest else "bot" if self.player.is_bot else "account"

    @property
    def is_computer(self) -> bool:
        return bool(self.pace or self.strength)

    @property
    def reached(self) -> Progress:
        return Progress(self.cards_up, self.cards_hidden, self.moves)

    @property
    def stopped(self) -> bool:
        return bool(self.won_at or self.resigned_at)


class Ticket(models.Model):
    """A player's place in the queue for a quick match."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    variant = models.CharField(max_length=32)
    rating = models.FloatField()
    entered_at = models.DateTimeField()
    seen_at = models.DateTimeField(help_text="When the player last asked. One who has gone is paired with nobody.")
    race = models.ForeignKey(Race, models.SET_NULL, null=True)

    class Meta:
        indexes = [models.Index(fields=["variant", "seen_at"], condition=Q(race=None), name="ticket_waiting")]

    def __str__(self) -> str:
        return f"{self.variant} ticket of player {self.pk}"

    @property
    def status(self) -> str:
        return "matched" if self.race_id else "searching"

    @property
    def seconds(self) -> float:
        return round((timezone.now() - self.entered_at).total_seconds(), 3)

    @property
    def pacer_offered(self) -> bool:
        return self.race_id is None and self.seconds >= settings.PACER_WAIT
