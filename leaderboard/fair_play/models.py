from django.db import models
from django.db.models import Q
from django.utils import timezone

from dailies.models import Daily
from games.models import Claim, Contest, Game
from players.models import Player

NOTE_LENGTH = 500


class Sign(models.TextChoices):
    """Something that honest play gives too, so it only puts a result in the staff's queue."""

    SUBMITTED = "submitted", "The first win was sent in as a list of moves, not played"
    LUCKY = "lucky", "Luck over their dailies is past 100 to 1"
    REPEAT = "repeat", "The same opening as an earlier game"
    PAR_STREAK = "par_streak", "Par at the first try on three days of the last seven"
    NO_PAUSE = "no_pause", "No pause after new cards"
    SAME_BROWSER = "same_browser", "An earlier game came from the same kind of browser at the same address"
    SAME_ADDRESS = "same_address", "An earlier game came from the same address"


class Case(models.Model):
    """One player's result on one daily, put before staff by a hold, a report or a sign."""

    class Decision(models.TextChoices):
        RELEASED = "released"
        VOIDED = "voided"
        BOT = "bot", "Moved to the bots"

    player = models.ForeignKey(Player, models.CASCADE, related_name="cases", db_index=False)
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="cases")
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, related_name="+", help_text="The win that was held.")
    held_for = models.CharField(max_length=8, choices=Claim.Hold, blank=True, help_text="Kept after a decision too.")
    signs = models.JSONField(default=list)
    weight = models.PositiveSmallIntegerField(default=0, help_text="Of its signs together.")
    opened_at = models.DateTimeField(default=timezone.now)
    decision = models.CharField(max_length=8, choices=Decision, blank=True)
    decided_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "review queue"
        default_permissions = ("view", "change")
        constraints = [models.UniqueConstraint(fields=["player", "daily"], name="one_case_a_result")]
        indexes = [models.Index(fields=["opened_at"], condition=Q(decision=""), name="case_open")]

    def __str__(self) -> str:
        return f"{self.player} on {self.daily}"

    @property
    def sign_labels(self) -> list[str]:
        return [Sign(sign).label for sign in self.signs]


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "reporter"], name="one_report_a_player")]

    def __str__(self) -> str:
        return f"{self.reporter} about {self.case}"


class Check(models.Model):
    """A person's first win in a daily game, which has been through the quick checks."""

    claim = models.OneToOneField(Claim, models.CASCADE, primary_key=True, related_name="fair_play_check")
    due_at = models.DateTimeField(null=True, help_text="Until the slow checks are done: when to queue them again.")

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="check_due")]

    def __str__(self) -> str:
        return str(self.pk)


class Luck(models.Model):
    """How lucky the moves of one daily game were, won or not."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="luck")
    value = models.FloatField()
    is_final = models.BooleanField(help_text="The game was won or its daily had closed, so no move can change it.")
    is_excused = models.BooleanField(default=False, help_text="Staff released a run of luck that included it.")

    def __str__(self) -> str:
        return f"{self.value:.2f} in {self.pk}"


class Opening(models.Model):
    """A line that a daily game played as far as its last face-down card, whether or not it went on to win."""

    # It outlives its game, or a scout could delete the guest who learnt the deal and then repeat the line.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="openings")
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=32)
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "digest", "game"], name="one_opening_a_game")]

    def __str__(self) -> str:
        return self.digest


class Visit(models.Model):
    """Where a daily game was opened from, as keyed digests that differ for every daily."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="visit")
    address = models.CharField(max_length=32, db_index=True)
    browser = models.CharField(max_length=32, help_text="Of the address together with the browser's name and language.")
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.pk)
