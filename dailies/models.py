from datetime import UTC, datetime, time, timedelta
from datetime import date as Day
from hashlib import sha256
from typing import Self

from django.db import models

from games.models import Contest, Deal

KIND = "daily"


def midnight(day: Day) -> datetime:
    return datetime.combine(day, time.min, UTC)


class Daily(models.Model):
    """Its contest is open from its date's midnight to the next, so nothing has to run at midnight."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True)
    variant = models.CharField(max_length=32)
    date = models.DateField(db_index=True)
    par_is_final = models.BooleanField(default=False, help_text="Par has had its long search.")
    never_opened = models.BooleanField(
        default=False, db_default=False, help_text="Made after its date, to fill a new server's archive."
    )

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["variant", "date"], name="one_daily_a_date")]

    def __str__(self) -> str:
        return f"{self.variant} {self.date}"

    @classmethod
    def create(cls, deal: Deal, day: Day, *, never_opened: bool = False) -> Self:
        times = {"opens_at": midnight(day), "closes_at": midnight(day + timedelta(days=1))}
        contest = Contest.objects.create(kind=KIND, key=day.isoformat(), deal=deal, takes_lines=True, **times)
        return cls.objects.create(contest=contest, variant=deal.variant, date=day, never_opened=never_opened)

    @property
    def deal(self) -> Deal:
        return self.contest.deal

    @property
    def closes_at(self) -> datetime:
        return self.contest.closes_at

    @property
    def commitment(self) -> str:
        """Shown while the seed is secret, so that anyone can check afterwards that the deal was never changed."""
        return sha256(f"{self.variant}:{self.deal.seed}".encode()).hexdigest()
