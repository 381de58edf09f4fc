from pathlib import Path
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import CommandParser, call_command

from ops.management.base import BackgroundCommand
from ops.workers import make_worker


class Command(BackgroundCommand):
    help = "Run a Celery worker that takes one task at a time. For more at once, run more workers."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("queues", nargs="+", choices=settings.TASK_QUEUES, help="give claims a worker of their own")

    def handle(self, *args: Any, queues: list[str], heartbeat: Path | None, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        # Upkeep is too light to need a process of its own, so a worker that makes deals takes it in turn with them.
        worker: Any = make_worker([*queues, "upkeep"] if "dealing" in queues else queues)
        if heartbeat:
            # The timer runs between tasks on the worker's own loop, so a stuck task stops the heartbeat.
            worker.timer.call_repeatedly(5, heartbeat.touch)
            signals.task_prerun.connect(lambda **_: heartbeat.touch(), weak=False)
        worker.start()
