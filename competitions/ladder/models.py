from datetime import timedelta

from django.db import models
from django.db.models import Q

from games.models import Deal, Game
from players.models import Player

from . import rating
from .rating import Skill

KIND = "ladder"
"""A ladder game is the only game of its contest. The contest's key is the variant, which names the ladder."""
LONGEST_PAUSE = timedelta(weeks=1)
PROVISIONAL_GAMES = 10


class Measurement(models.Model):
    """How hard a deal is. It says something of the hidden cards, so nobody sees it until the deal's game has ended."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="ladder_measurement")
    win_shares = models.JSONField(help_text="How often each strength of the blind solver wins it, weakest first.")

    def __str__(self) -> str:
        return f"measurement of deal {self.pk}"

    @property
    def skill(self) -> Skill:
        return rating.of_deal(self.win_shares)


class LadderRating(models.Model):
    """A player's standing in one variant. The row is made with their first game, and listed once a game has counted."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ladder_ratings", db_index=False)
    variant = models.CharField(max_length=32)
    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)
    rating = models.IntegerField(default=rating.START, help_text="`mu`, rounded.")
    games = models.PositiveIntegerField(default=0, help_text="How many games have counted.")
    games_to_go = models.PositiveSmallIntegerField(
        default=PROVISIONAL_GAMES, help_text="How many more must count before the rating stops being provisional."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="one_ladder_rating")]
        indexes = [models.Index(fields=["variant", "-rating"], name="ladder_order")]

    def __str__(self) -> str:
        return f"{self.variant} rating {self.rating}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def provisional(self) -> bool:
        return self.games_to_go > 0


class LadderGame(models.Model):
    """What a game meant on the ladder."""

    class Result(models.TextChoices):
        OPEN = "open", "Under way"
        WON = "won", "Won"
        RESIGNED = "resigned", "Resigned"
        STUCK = "stuck", "Stuck"
        ABANDONED = "abandoned", "Left for a week"
        CANCELLED = "cancelled", "Cancelled"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="ladder_game")
    # The game has these three too. They are repeated for the constraint and the indexes.
    player = models.ForeignKey(Player, models.CASCADE, related_name="ladder_games", db_index=False)
    variant = models.CharField(max_length=32)
    started_at = models.DateTimeField()
    result = models.CharField(max_length=9, choices=Result, default=Result.OPEN)
    ended_at = models.DateTimeField(null=True)
    version = models.PositiveSmallIntegerField(null=True, help_text="The game's when it ended. Later play is practice.")
    expected = models.FloatField(null=True, help_text="The chance of a win, for the player's rating at the time.")
    rating = models.IntegerField(null=True, help_text="After the game. Null if the game does not count.")
    change = models.IntegerField(null=True)
    accuracy = models.FloatField(null=True, help_text="From the review, as a percentage.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "variant"], condition=Q(result="open"), name="one_open_ladder_game"
            )
        ]
        indexes = [models.Index(fields=["player", "variant", "started_at"], name="ladder_history")]

    def __str__(self) -> str:
        return str(self.pk)


class Prediction(LadderGame):
    """Gives the staff's report on difficulty a place of its own in the admin."""

    class Meta:
        proxy = True
        verbose_name = "difficulty and results"
        verbose_name_plural = verbose_name
