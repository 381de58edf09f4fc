"""Sets the clock of every Python process that the tests start. Python imports this by itself, from PYTHONPATH.

TEST_CLOCK is the time since 1970 less `time.monotonic()`, so that all the processes agree.
"""

import os
import sys
import time
from contextlib import suppress

# With pytest hidden, time_machine imports in a fifth of the time. But pytest's workers, run by -c, need its fixture.
hide_pytest = sys.orig_argv[1:3] != ["-u", "-c"]
if hide_pytest:
    sys.modules["pytest"] = None
# Tools such as pip run without time_machine.
with suppress(ImportError):
    import time_machine

    time_machine.travel(float(os.environ["TEST_CLOCK"]) + time.monotonic()).start()
if hide_pytest:
    del sys.modules["pytest"]
