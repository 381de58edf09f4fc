"""The one-process default: Celery's workers and beat as threads of the web server."""

import sys
import time
from threading import Thread

from celery.worker import state

from games.services import sweeping

from .celery import make_beat, make_worker

# Each worker's queue, and how often it looks there. Two answer players, so that one long review holds up no hint.
WORKERS = (("claims", 0.01), ("solver", 0.1), ("solver", 0.1), ("dealing", 0.1))
SECONDS_TO_FINISH = 1.0


class Background:
    def start(self) -> None:
        # Compiling the solver is seconds of pure Python. At the default interval, every query of a move or a claim
        # would wait 5 ms behind it to get the interpreter back.
        sys.setswitchinterval(0.0005)
        for queue, polling in WORKERS:
            Thread(target=make_worker([queue], polling=polling).start, name=queue, daemon=True).start()
        self.beat = make_beat()
        Thread(target=self.beat.start, name="beat", daemon=True).start()
        # The queues died with the last process, so nothing that is pending is on its way.
        sweeping.requeue(everything=True)

    def stop(self) -> None:
        """Let short tasks end. A search is simply dropped: its work is a row, which the next start finds."""
        self.beat.stop()
        state.should_stop = 0  # type: ignore[assignment]
        deadline = time.monotonic() + SECONDS_TO_FINISH
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.02)
