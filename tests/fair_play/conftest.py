import pytest
import time_machine

from tests.fair_play.support import Table


@pytest.fixture
def clock(api):
    with time_machine.travel("2027-01-30 12:00Z", tick=False) as clock:
        yield clock


@pytest.fixture
def table(api, clock, work):
    return Table(api, clock, work)
