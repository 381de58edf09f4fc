"""One change to a race at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from common.problems import Problem
from competitions.races.models import Entrant, Race
from live import hub
from live.events import Changed


def topic(race_id: UUID) -> str:
    return f"race.{race_id.hex}"


def no_such_race() -> Problem:
    return Problem("not_found", "There is no race with this id. A lobby goes once everyone has left it.")


@contextmanager
def changing(race_id: UUID) -> Iterator[tuple[Race, list[Entrant]]]:
    """The locked race and its entrants. Its sockets hear of the change and, for a rematch, so do the last race's."""
    with transaction.atomic():
        race = Race.objects.select_for_update().filter(pk=race_id).first()
        if race is None:
            raise no_such_race()
        for changed in filter(None, (race_id, race.previous_id)):
            hub.publish(Changed(topic(changed)))
        yield race, list(race.entrants.all())


def seat_of(entrants: list[Entrant], player_id: int | None) -> Entrant | None:
    own = (entrant for entrant in entrants if entrant.player_id == player_id and not entrant.replaced)
    return next(own, None) if player_id else None


def own_seat(entrants: list[Entrant], player_id: int) -> Entrant:
    if entrant := seat_of(entrants, player_id):
        return entrant
    raise Problem("forbidden", "You are not in this race.")
