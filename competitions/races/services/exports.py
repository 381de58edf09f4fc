"""Finished races for download, read a few at a time so that no database cursor stays open between chunks."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time

from django.db.models import Exists, OuterRef, Prefetch, Q

from competitions.races.models import Entrant, Race

from .reading import RaceView

RACES_A_CHUNK = 100


def finished(
    *, variant: str, first: date, last: date, viewer_id: int | None, now: datetime
) -> Iterator[list[RaceView]]:
    """Those that ended on these UTC dates, in that order. A race that was made for a link goes only to its players."""
    own = Entrant.objects.filter(race=OuterRef("pk"), player=viewer_id or 0)
    since, until = datetime.combine(first, time.min, UTC), min(datetime.combine(last, time.max, UTC), now)
    races = (
        Race.objects.filter(Q(quick=True) | Exists(own), variant=variant, finished=True)
        .select_related("contest__deal")
        .prefetch_related(Prefetch("entrants", Entrant.objects.select_related("player").defer("steps")))
        .order_by("contest__closes_at", "contest_id")
    )
    chunk = list(races.filter(contest__closes_at__range=(since, until))[:RACES_A_CHUNK])
    while chunk:
        yield [RaceView(race, list(race.entrants.all()), now, viewer_id) for race in chunk]
        ended, contest_id = chunk[-1].ends_at, chunk[-1].contest_id
        later = Q(contest__closes_at__gt=ended) | Q(contest__gt=contest_id)
        chunk = list(races.filter(later, contest__closes_at__range=(ended, until))[:RACES_A_CHUNK])
