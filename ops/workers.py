"""Celery's workers and beat, which run as threads of the server or, with Redis, as processes of their own."""

import logging
import sys
import time
from threading import Thread
from typing import Any

from celery import Celery, signals
from celery.beat import Scheduler, Service
from celery.worker import WorkController, state
from django.db import close_old_connections

from common.queue import make_app
from games.services import sweeping

log = logging.getLogger(__name__)

# Each worker thread's queue, and the seconds between its looks there. Two take searches, so that one long review
# holds up no hint.
WORKER_THREADS = (("claims", 0.01), ("solver", 0.1), ("solver", 0.1), ("dealing", 0.1), ("upkeep", 0.1))
SECONDS_TO_FINISH = 1.0


def worker_app() -> Celery:
    """Each worker needs an app of its own, because an app remembers which queues it serves."""
    app = make_app()
    app.loader.import_default_modules()
    return app


def make_worker(queues: list[str], *, polling: float | None = None) -> WorkController:
    """`polling` is the seconds between looks at the in-process broker, which cannot wake a worker."""
    app = worker_app()
    if polling:
        app.conf.broker_transport_options = {"polling_interval": polling}
    return app.WorkController(
        queues=queues,
        pool_cls="solo",
        # With Redis, a worker that took more than its next task would keep them from the others.
        prefetch_multiplier=0 if polling else 1,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )


def make_beat() -> Service:
    return Service(worker_app(), scheduler_cls=Scheduler, max_interval=1)


class WorkerThreads:
    """The workers and beat of a server that has no Redis."""

    def start(self) -> None:
        # Compiling the solver is seconds of pure Python. At the default interval, every query of a move or a claim
        # would wait 5 ms behind it to get the interpreter back.
        sys.setswitchinterval(0.0005)
        for queue, polling in WORKER_THREADS:
            Thread(target=make_worker([queue], polling=polling).start, name=queue, daemon=True).start()
        self.beat = make_beat()
        Thread(target=self.beat.start, name="beat", daemon=True).start()
        # The queues died with the last process, so all pending work has to be queued again.
        sweeping.requeue(everything=True)

    def stop(self) -> None:
        """Let short tasks end. A search is simply dropped: the next start finds its row and queues it again."""
        self.beat.stop()
        state.should_stop = 0  # type: ignore[assignment]
        deadline = time.monotonic() + SECONDS_TO_FINISH
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.02)


@signals.beat_init.connect
def _queue_every_scheduled_task(sender: Any, **kwargs: Any) -> None:
    with sender.app.connection_for_write() as broker:
        broker.ensure_connection(lambda error, _: log.warning("Waiting for Redis: %s", error), interval_max=5)
    for task in sender.app.conf.beat_schedule:
        sender.app.tasks[task].delay()


@signals.task_prerun.connect
def _drop_broken_connection(**kwargs: Any) -> None:
    close_old_connections()
