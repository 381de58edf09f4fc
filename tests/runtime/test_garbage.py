import asyncio
import gc
import time
import weakref

import pytest

from ops.garbage import NEW_OBJECTS, WORTH_COLLECTING, QuietCollector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    usual = gc.get_threshold()
    yield QuietCollector()
    gc.set_threshold(*usual)
    gc.unfreeze()


def test_old_garbage_waits_while_the_event_loop_is_busy_and_goes_once_it_is_idle(collector, monkeypatch):
    cycle = Cycle()
    is_there = weakref.ref(cycle)
    kept = [[] for _ in range(NEW_OBJECTS * 10)]
    del cycle
    kept += [[] for _ in range(NEW_OBJECTS * WORTH_COLLECTING * 4)]

    def a_second_passes(*, working):
        monkeypatch.setattr(time, "monotonic", lambda now=collector.looked_at + 1: now)
        monkeypatch.setattr(time, "thread_time", lambda now=collector.worked + working: now)
        asyncio.run(collector.look())

    a_second_passes(working=0.3)
    assert is_there()
    a_second_passes(working=0.001)
    assert not is_there()
