from uuid import uuid4

from django.db import models
from django.db.models import Q

from competitions.scoring import Scoring
from games.models import Contest, Game
from players.models import Player

KIND = "challenge"
MOST_PLAYERS = 50


class Challenge(models.Model):
    """Its players are those who have a game in its contest. Its id is all that joining takes."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    contest = models.OneToOneField(Contest, models.PROTECT)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_challenges")
    opponent = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="If named, the only other player who may join."
    )
    scoring = models.CharField(max_length=16, choices=Scoring)
    seats = models.PositiveSmallIntegerField(help_text="It ends early once this many players have finished.")
    finished = models.BooleanField(default=False, help_text="It has closed, and its players have their final places.")

    class Meta:
        indexes = [models.Index(fields=["contest"], condition=Q(finished=False), name="challenge_not_finished")]

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    @property
    def link(self) -> str:
        return f"/challenges/{self.pk}"


class FinalPlace(models.Model):
    """Stored for head-to-head records. It belongs to the game, so it follows a guest who signs in."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="challenge_place")
    place = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"place {self.place} for game {self.pk}"
