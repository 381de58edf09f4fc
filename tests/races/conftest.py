from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import call, lobby, moment


@pytest.fixture
def clock():
    """Stands still until a test moves it: `clock.shift(seconds)`."""
    with time_machine.travel(datetime(2030, 5, 6, 12, tzinfo=UTC), tick=False) as clock:
        yield clock


@pytest.fixture
def running(api, clock):
    """`running(maker, *others)` is a race on `known_win`'s deal, at the instant of its start."""

    def start(maker, *others, pacers=(), computers=(), variant="russian", **options):
        plant_stock(variant)
        race = lobby(maker, *others, variant=variant, **options)
        for pace in pacers:
            expect(call(maker, race, "pacers", pace=pace), 201)
        for strength in computers:
            expect(call(maker, race, "computers", strength=strength), 201)
        race = expect(call(maker, race, "start"), 200)
        clock.move_to(moment(race, "starts_at"))
        return race

    return start
