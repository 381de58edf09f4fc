"""Celery's workers and beat, which run as threads of the server or, with Redis, as processes of their own."""

import logging
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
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
SECONDS_BEFORE_RESTART = 1.0
# Longer than the pause before a restart, so that a thread that keeps failing keeps /readyz red.
SECONDS_TO_RECOVER = 4.0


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
    """The workers and beat of a server that has no Redis. One that stops by itself is started again."""

    _last_failure = -math.inf

    @classmethod
    def healthy(cls) -> bool:
        return time.monotonic() - cls._last_failure > SECONDS_TO_RECOVER

    def start(self) -> None:
        # Compiling the solver is seconds of pure Python. At the default interval, every query of a move or a claim
        # would wait 5 ms behind it to get the interpreter back.
        sys.setswitchinterval(0.0005)
        self._stopping = Event()
        parts: list[tuple[str, Callable[[], Any]]] = [
            *((queue, partial(make_worker, [queue], polling=polling)) for queue, polling in WORKER_THREADS),
            ("beat", make_beat),
        ]
        for name, make in parts:
            # The first is made here, so that a worker that cannot be made at all stops the server from starting.
            Thread(target=self._keep_running, args=(name, make(), make), name=name, daemon=True).start()
        # The queues died with the last process, so all pending work has to be queued again.
        sweeping.requeue(everything=True)

    def stop(self) -> None:
        """Let short tasks end. A search is simply dropped: the next start finds its row and queues it again."""
        self._stopping.set()
        state.should_stop = 0  # type: ignore[assignment]
        deadline = time.monotonic() + SECONDS_TO_FINISH
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.02)

    def _keep_running(self, name: str, part: Any, make: Callable[[], Any]) -> None:
        while not self._stopping.is_set():
            try:
                (part or make()).start()
            except BaseException:
                log.exception("The %s thread failed", name)
            if not self._stopping.is_set():
                WorkerThreads._last_failure, part = time.monotonic(), None
                log.error("The %s thread stopped. Starting it again.", name)
                self._stopping.wait(SECONDS_BEFORE_RESTART)


@signals.beat_init.connect
def _queue_every_scheduled_task(sender: Any, **kwargs: Any) -> None:
    with sender.app.connection_for_write() as broker:
        broker.ensure_connection(lambda error, _: log.warning("Waiting for Redis: %s", error), interval_max=5)
    for task in sender.app.conf.beat_schedule:
        sender.app.tasks[task].delay()


@signals.task_prerun.connect
def _drop_broken_connection(**kwargs: Any) -> None:
    close_old_connections()
