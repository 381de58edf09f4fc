import pytest
import time_machine

from .support import Club


@pytest.fixture
def clock():
    """It stands at noon on a Monday."""
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        yield clock


@pytest.fixture
def club(api, clock):
    """Owned by ada."""
    return Club(api.account("ada"))
