"""The tests and their servers always run in the morning, so that no test meets a midnight unless it travels to one."""

import os
import time
from pathlib import Path

import time_machine

DAY, MORNING = 86400, 9 * 3600


def reading(timestamp):
    """The TEST_CLOCK that gives a new process this time now."""
    return str(timestamp - time.monotonic())


class Movable:
    """The clock of the processes that are started with `env`."""

    def __init__(self, folder, timestamp):
        self._file = folder / "clock"
        self.env = {"TEST_CLOCK": reading(timestamp), "TEST_CLOCK_FILE": str(self._file)}

    def move_to(self, timestamp):
        """Each process follows within a moment."""
        draft = self._file.with_suffix(".draft")
        draft.write_text(reading(timestamp))
        draft.replace(self._file)


def set_to_morning():
    """The latest 09:00 UTC that has passed, since certificates and files from the future would be refused."""
    if "TEST_CLOCK" not in os.environ:
        os.environ["TEST_CLOCK"] = reading(time.time() - (time.time() - MORNING) % DAY)
        paths = [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    time_machine.travel(float(os.environ["TEST_CLOCK"]) + time.monotonic()).start()
