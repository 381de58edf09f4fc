from datetime import UTC, datetime

import pytest
import time_machine


@pytest.fixture
def clock():
    """Moves on by itself, and jumps when a test says: `clock.shift(seconds)`."""
    with time_machine.travel(datetime(2030, 5, 6, 12, tzinfo=UTC)) as clock:
        yield clock
