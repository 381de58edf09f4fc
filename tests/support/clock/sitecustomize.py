"""Sets the clock of every Python process that the tests start. Python imports this by itself, from PYTHONPATH.

TEST_CLOCK is the time since 1970 less `time.monotonic()`, so that all the processes agree. A process with
TEST_CLOCK_FILE follows the reading in that file instead, so that a test can move the clock while it runs.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def follow(traveller, file):
    last = float(os.environ["TEST_CLOCK"])
    while True:
        with suppress(FileNotFoundError):
            if (reading := float(file.read_text())) != last:
                traveller.shift(reading - last)
                last = reading
        time.sleep(0.05)


# With pytest hidden, time_machine imports in a fifth of the time. But pytest's workers, run by -c, need its fixture.
hide_pytest = sys.orig_argv[1:3] != ["-u", "-c"]
if hide_pytest:
    sys.modules["pytest"] = None
# Tools such as pip run without time_machine.
with suppress(ImportError):
    import time_machine

    traveller = time_machine.travel(float(os.environ["TEST_CLOCK"]) + time.monotonic()).start()
    # A traveller's clock starts only when it is first read, which on a busy machine would leave it behind the others.
    time.time()
    if file := os.environ.get("TEST_CLOCK_FILE"):
        threading.Thread(target=follow, args=(traveller, Path(file)), daemon=True).start()
if hide_pytest:
    del sys.modules["pytest"]
