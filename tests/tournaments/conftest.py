import pytest
import time_machine

from tests.support.deals import plant_stock
from tests.support.tournaments import Director


@pytest.fixture
def director(api, work):
    """The clock stands still on a Friday until the director moves it. The supply has four deals."""
    with time_machine.travel("2027-03-19 18:00Z", tick=False) as clock:
        for number in range(4):
            plant_stock(number=number)
        yield Director(clock, work)


@pytest.fixture
def ada(api, director):
    return api.account("Ada")
