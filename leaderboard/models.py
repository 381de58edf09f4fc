"""Results, standings and ratings are worked out from claims, voids and placings, and `rebuild` can do it again."""

from typing import Any, NamedTuple

from django.db import models
from django.db.models import Q
from django.utils import timezone

from dailies.models import Daily
from games.models import Claim
from players.models import Player

FIRST_RATING, FIRST_MU, POINTS_A_MU = 1500, 25.0, 40
PROVISIONAL_RACES = 10


class Pool(models.IntegerChoices):
    """People and bots are ranked apart. This is a number because SQLite uses no index for Django's `NOT is_bot`."""

    PEOPLE = 0
    BOTS = 1


def _claim(*, null: bool) -> models.ForeignKey:
    # A claim is deleted only with its player, and after their results, so this needs no constraint and no index.
    return models.ForeignKey(Claim, models.DO_NOTHING, null=null, related_name="+", db_constraint=False, db_index=False)


class Win(NamedTuple):
    moves: int | None
    seconds: float

    @classmethod
    def shown_on(cls, board: str, result: Any) -> Win:
        """Which of a result's two wins a board shows. Any row with a `Result`'s fields will do."""
        if board == "moves" or result.timed_milliseconds is None:
            return cls(result.moves, result.milliseconds / 1000)
        return cls(result.timed_moves, result.timed_milliseconds / 1000)


class Result(models.Model):
    """A player's scores on the three boards of one daily: their shortest win, and their first if it was timed."""

    KEY = ("player_id", "date", "variant")
    board = "moves"
    """The board that this row is being shown on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    date = models.DateField()
    variant = models.CharField(max_length=32)
    daily = models.ForeignKey(Daily, models.PROTECT, related_name="results", db_index=False)
    pool = models.PositiveSmallIntegerField(choices=Pool)
    points = models.PositiveIntegerField(help_text="In hundredths, so that sums are exact in any order.")
    claim = _claim(null=False)
    moves = models.PositiveSmallIntegerField()
    milliseconds = models.PositiveIntegerField()
    timed_claim = _claim(null=True)
    timed_moves = models.PositiveSmallIntegerField(null=True)
    timed_milliseconds = models.PositiveIntegerField(null=True)
    clean_moves = models.PositiveSmallIntegerField(null=True)
    clean_points = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date", "variant"], name="one_result_a_daily")]
        indexes = [
            models.Index(fields=["daily", "pool", "moves", "milliseconds", "player"], name="board_moves"),
            models.Index(
                fields=["daily", "pool", "timed_milliseconds", "timed_moves", "player"],
                condition=Q(timed_milliseconds__isnull=False),
                name="board_time",
            ),
            models.Index(
                fields=["daily", "pool", "clean_moves", "timed_milliseconds", "player"],
                condition=Q(clean_moves__isnull=False),
                name="board_clean",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.variant} {self.date}"

    @property
    def shown(self) -> Win:
        return Win.shown_on(self.board, self)


class Standing(models.Model):
    """A player's points in one scope (a variant, or overall) and one period."""

    KEY = ("player_id", "scope", "period")
    SUMS = ("points", "wins", "clean_points", "clean_wins")

    pk = models.CompositePrimaryKey("player_id", "scope", "period")
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    scope = models.CharField(max_length=32)
    period = models.CharField(max_length=8)
    pool = models.PositiveSmallIntegerField(choices=Pool)
    points = models.PositiveIntegerField(help_text="In hundredths.")
    wins = models.PositiveIntegerField()
    clean_points = models.PositiveIntegerField(default=0, help_text="From first wins with no undo alone.")
    clean_wins = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["period", "scope", "pool", "points", "player"], name="standing_order"),
            models.Index(fields=["period", "scope", "pool", "clean_points", "player"], name="standing_clean_order"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.scope} {self.period}"


class Uptime(models.Model):
    """For how much of one day the server was running with a daily to play. A day with no row had no such time."""

    date = models.DateField(primary_key=True)
    hours = models.PositiveSmallIntegerField(help_text="In how many of the day's hours it was seen running.")
    latest_hour = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.hours} hours on {self.date}"


class Recount(models.Model):
    """An account whose results are being worked out again, from the latest day back."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateField(help_text="The latest day that is still to do.")

    def __str__(self) -> str:
        return f"{self.player} until {self.until}"


class Void(models.Model):
    """Staff's ruling that nothing a player did or does on one daily counts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="voids", db_index=False)
    daily = models.ForeignKey(Daily, models.PROTECT, related_name="voids")
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "daily"], name="one_void_a_result")]

    def __str__(self) -> str:
        return f"{self.player} on {self.daily}"


def rating_at(mu: float) -> int:
    return round(FIRST_RATING + POINTS_A_MU * (mu - FIRST_MU))


class Rated:
    races: Any

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class Placing(Rated, models.Model):
    """A place in a rated race. Races are rated in the order of these ids."""

    race = models.UUIDField()
    variant = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="placings")
    entrant = models.BigIntegerField(help_text="The player's id or, once the account is deleted, a negative number.")
    place = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    voided = models.BooleanField(default=False)
    weight = models.FloatField(default=1, db_default=1, help_text="How much the race counts for this player, up to 1.")

    # Derived: the entrant's skill after this race.
    mu = models.FloatField(default=0)
    sigma = models.FloatField(default=0)
    races = models.PositiveIntegerField(default=0)
    change = models.IntegerField(null=True, help_text="In rating points. Null if the race did not count.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "entrant"], name="one_placing_a_race")]
        indexes = [
            models.Index(fields=["entrant", "variant", "id"], name="placing_history"),
            models.Index(fields=["variant", "id"], name="placing_order"),
        ]

    def __str__(self) -> str:
        return f"{self.player or 'A deleted account'} in race {self.race}"

    @property
    def rating(self) -> int:
        return rating_at(self.mu)


class Rating(Rated, models.Model):
    """Where a player's placings in one variant have led."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    variant = models.CharField(max_length=32)
    pool = models.PositiveSmallIntegerField(choices=Pool, null=True, help_text="Null while provisional or suspended.")
    rating = models.IntegerField()
    races = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="one_rating_a_variant")]
        indexes = [models.Index(fields=["variant", "pool", "rating", "player"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.player} at {self.variant}"


class RatingBook(models.Model):
    """Locked by whoever rates a race of the variant, so that races are rated one at a time."""

    variant = models.CharField(max_length=32, primary_key=True)
    stale_from = models.BigIntegerField(null=True, help_text="The first placing that is still to be rated again.")

    def __str__(self) -> str:
        return self.variant
