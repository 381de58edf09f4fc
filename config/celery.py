"""Celery's workers and beat, the same whether they are threads of the server or processes of their own."""

import logging
from typing import Any

from celery import Celery, signals
from celery.beat import Scheduler, Service
from celery.worker import WorkController
from django.db import close_old_connections

from common.queue import make_app

log = logging.getLogger(__name__)

# Claims and deadlines; the searches that a player is waiting for; making deals.
QUEUES = ("claims", "solver", "dealing")

# Seconds between runs. Each also runs when beat starts, and each is harmless to run twice.
SCHEDULE = {
    "games.tasks.sweep": 3,
    "games.tasks.deal_all": 60,
    "games.tasks.prune": 6 * 3600,
    "competitions.races.tasks.sweep": 3,
    "competitions.races.tasks.tidy": 3600,
    "leaderboard.tasks.catch_up_accounts": 60,
    "leaderboard.tasks.catch_up_ratings": 60,
    "players.tasks.finish_deleting": 60,
}


def worker_app() -> Celery:
    """Each worker needs an app of its own, because an app remembers which queues it serves."""
    app = make_app()
    app.conf.imports = sorted({task.rpartition(".")[0] for task in SCHEDULE})
    app.conf.beat_schedule = {
        task: {"task": task, "schedule": seconds, "options": {"expires": seconds * 10}}
        for task, seconds in SCHEDULE.items()
    }
    app.conf.task_routes = {"games.tasks.prune": {"queue": "dealing"}}
    app.loader.import_default_modules()
    return app


def make_worker(queues: list[str], *, polling: float | None = None) -> WorkController:
    """`polling` is for the in-process broker, which cannot wake a worker."""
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


@signals.beat_init.connect
def _catch_up(sender: Any, **kwargs: Any) -> None:
    with sender.app.connection_for_write() as broker:
        broker.ensure_connection(lambda error, _: log.warning("Waiting for Redis: %s", error), interval_max=5)
    for task in SCHEDULE:
        sender.app.tasks[task].delay()


@signals.task_prerun.connect
def _drop_broken_connection(**kwargs: Any) -> None:
    close_old_connections()
