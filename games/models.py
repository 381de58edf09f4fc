from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models import Player

from .engine import VARIANTS, Position, Variant, deal
from .solver.answers import Level, Verdict

VERDICTS = [(verdict.value, verdict.value) for verdict in Verdict]
LEVELS = [(level.value, level.value) for level in Level]
PRACTICE = "practice"


class Deal(models.Model):
    """A variant and a seed, with what the solver knows. Lines are stored as moves with spaces between."""

    class Use(models.TextChoices):
        SUPPLY = "supply", "proven winnable, and seen by nobody"
        CONTEST = "contest", "a contest's"
        POOL = "pool", "handed out for practice"
        CHOSEN = "chosen", "a seed that a player gave"

    variant = models.CharField(max_length=32)
    seed = models.CharField(max_length=64)
    use = models.CharField(max_length=8, choices=Use, default=Use.CHOSEN)
    verdict = models.CharField(max_length=10, choices=VERDICTS, default=Verdict.UNKNOWN.value)
    line = models.TextField(blank=True)
    par = models.PositiveSmallIntegerField(null=True, help_text="The length of `line`. Never changed once shown.")
    par_proven = models.BooleanField(default=False)
    difficulty = models.CharField(max_length=8, choices=LEVELS, blank=True)
    score = models.FloatField(null=True, help_text="The share of the variant's winnable deals that are easier.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seed", "variant"], name="one_deal_a_seed")]
        indexes = [
            models.Index(fields=["variant", "use", "difficulty", "id"], name="deal_by_use"),
            models.Index(fields=["variant", "created_at"], condition=Q(score__isnull=False), name="deal_made"),
        ]

    def __str__(self) -> str:
        return f"{self.variant} deal {self.pk}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def start(self) -> Position:
        return deal(self.rules, self.seed)

    @property
    def is_promised(self) -> bool:
        """Whether its players are told that it can be won. Nothing is promised of a seed that a player chose."""
        return self.use != Deal.Use.CHOSEN and self.verdict == Verdict.WINNABLE


class Contest(models.Model):
    """One secret deal, when it may be played, and on which terms. It opens and closes by the clock alone.

    A competition, such as a daily or a race, owns the contest and decides who enters and how the results are ranked.
    """

    kind = models.CharField(max_length=16, help_text="The name of a kind of competition in `games.kinds`.")
    key = models.CharField(max_length=64, help_text="The id by which clients know the competition.")
    deal = models.OneToOneField(Deal, models.PROTECT)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(db_index=True, help_text="Until then the seed and every line stay secret.")
    allows_undo = models.BooleanField(default=True, help_text="Whether undo and restart are allowed while it is open.")
    takes_lines = models.BooleanField(default=False, help_text="Whether a win may be submitted instead of played.")

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    def is_closed(self, now: datetime) -> bool:
        return now >= self.closes_at


class ContestOrPractice:
    """What a game's row and its snapshot both know from their `contest`."""

    contest: Any

    @property
    def mode(self) -> str:
        return self.contest.kind if self.contest else PRACTICE

    def in_open_contest(self, now: datetime) -> bool:
        return self.contest is not None and not self.contest.is_closed(now)


class Game(ContestOrPractice, models.Model):
    """One player on one deal, in a contest or for practice.

    A move writes to this row only for a practice game's clock. Where the game stands is stored with its latest action.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    contest = models.ForeignKey(Contest, models.PROTECT, null=True, related_name="games", db_index=False)
    started_at = models.DateTimeField(
        default=timezone.now, help_text="When the player may first see the cards. Until then no call finds the game."
    )
    replaced_by = models.UUIDField(
        null=True, help_text="The game that goes on instead, where a guest and their account both had one."
    )
    resigned_at = models.DateTimeField(null=True)
    clock_started_at = models.DateTimeField(
        null=True, help_text="What a practice game's clock counts from, once a pause or a restart has moved that."
    )
    paused_at = models.DateTimeField(null=True)
    assisted = models.BooleanField(default=False, help_text="The solver helped before the first win.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["contest", "player"],
                condition=Q(contest__isnull=False, replaced_by=None),
                name="one_game_a_contest",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "started_at"], name="game_history"),
            models.Index(fields=["contest", "player"], name="game_of_contest"),
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Action(models.Model):
    """A move, `undo` or `restart`. If two devices act on the same version, the primary key lets only one succeed."""

    pk = models.CompositePrimaryKey("game_id", "version")
    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    version = models.PositiveSmallIntegerField(help_text="The game's version after this action, so from 1.")
    batch = models.PositiveSmallIntegerField(help_text="The version that the action's batch was sent with.")
    action = models.CharField(max_length=12)
    at = models.DateTimeField()
    state = models.TextField(blank=True, help_text="A disposable cache of `history.State` after this action.")

    def __str__(self) -> str:
        return self.action


class Claim(models.Model):
    """A win that was played or submitted. It counts once a worker has replayed it from the seed."""

    class Status(models.TextChoices):
        PENDING = "pending"
        VERIFIED = "verified"
        REJECTED = "rejected"

    class Hold(models.TextChoices):
        PACE = "pace"
        COPIED = "copied"
        LUCK = "luck"

    id = models.UUIDField(primary_key=True, default=uuid4)
    game = models.ForeignKey(Game, models.CASCADE, related_name="claims", db_index=False)
    version = models.PositiveSmallIntegerField(null=True, help_text="The action that won; null for a submitted line.")
    line = models.TextField(blank=True, help_text="For a played win, worked out from the actions when it is decided.")
    moves = models.PositiveSmallIntegerField()
    received_at = models.DateTimeField()
    clock_started_at = models.DateTimeField(null=True, help_text="In practice, the game's when the claim was filed.")
    status = models.CharField(max_length=8, choices=Status, default=Status.PENDING)
    reason = models.TextField(blank=True)
    move_index = models.PositiveSmallIntegerField(null=True)
    timed = models.BooleanField(
        default=False, help_text="Its player's first win here, played, with no line submitted before."
    )
    is_clean = models.BooleanField(default=False, help_text="Timed, and with no undo or restart before it.")
    rank = models.PositiveIntegerField(null=True, help_text="The place it took, or would have, when it was verified.")
    ranked = models.BooleanField(default=False)
    head_start = models.DurationField(
        default=timedelta, help_text="How much earlier its player had seen the cards in another game of the contest."
    )
    held = models.CharField(max_length=8, choices=Hold, blank=True, help_text="Why it waits for staff, if it does.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_claim_a_win")]
        indexes = [
            models.Index(fields=["game", "received_at"], name="claim_history"),
            models.Index(fields=["received_at"], condition=Q(status="pending"), name="claim_pending"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def seconds(self) -> float:
        """From when the player first saw the cards until the server received the win. In practice, by its clock."""
        started_at = self.clock_started_at or self.game.started_at
        return round((self.received_at - started_at + self.head_start).total_seconds(), 3)


class Analysis(models.Model):
    """A question to the solver about one version of a game."""

    class Kind(models.TextChoices):
        """The most urgent first."""

        CHANCES = "chances"
        HINT = "hint"
        BLIND_REVIEW = "blind_review"
        DEAD_END = "dead_end"
        PAR = "par"
        REVIEW = "review"

    game = models.ForeignKey(Game, models.CASCADE, related_name="analyses", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    version = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=64, blank=True, db_index=True, help_text="The same for the same question.")
    answer = models.JSONField(null=True)
    due_at = models.DateTimeField(null=True, help_text="Its place in the queue, until it is answered.")
    taken_until = models.DateTimeField(null=True, help_text="A worker is on it. After this time another may try.")

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [models.UniqueConstraint(fields=["game", "kind", "version"], name="one_analysis_a_version")]
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="analysis_due")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.game_id} at {self.version}"
