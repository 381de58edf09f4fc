import pytest
import time_machine

from tests.support.deals import plant_daily


@pytest.fixture
def clock(api):
    """Stopped at noon on Saturday 30 January 2027, two days before both the month and the week end."""
    with time_machine.travel("2027-01-30 12:00Z", tick=False) as clock:
        yield clock


@pytest.fixture
def daily(clock):
    """Scorpion's, because its lines are the shortest. Par is 50."""
    return plant_daily("scorpion")
