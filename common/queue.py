"""Queueing tasks. The database holds all work that is due, so a task that is lost here is found by a sweep."""

import time
from functools import cache

from django.conf import settings
from django.db import transaction

# Most commands queue nothing, and start sooner without it.
lazy from celery import Celery

from . import redis

SECONDS_BETWEEN_STEPS = 0.03


def make_app() -> Celery:
    app = Celery("samesuit", set_as_current=False, fixups=[])
    app.config_from_object(settings.CELERY)
    return app


@cache
def _publisher() -> Celery:
    app = make_app()
    app.conf.broker_transport_options = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "max_retries": 0}
    return app


def enqueue(task: str, *args: str | float, queue: str = "claims") -> None:
    """Queue a task by its dotted name once the present transaction commits. Never fails."""
    transaction.on_commit(
        lambda: redis.attempt(lambda: _publisher().send_task(task, args, queue=queue, ignore_result=True))
    )


def enqueue_next_step(task: str) -> None:
    """From a worker: put the next step of a long job at the back of the upkeep queue."""
    pause_between_steps()
    enqueue(task, queue="upkeep")


def pause_between_steps() -> None:
    """SQLite's writers poll for its lock, so a long job that left no gaps would keep players' moves waiting."""
    time.sleep(SECONDS_BETWEEN_STEPS)
