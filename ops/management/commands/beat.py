from contextlib import suppress
from pathlib import Path
from typing import Any

from celery import signals

from ops.management.base import BackgroundCommand
from ops.workers import make_beat


class Command(BackgroundCommand):
    help = "Run Celery beat, which queues the periodic tasks. A second one does no harm."

    def handle(self, *args: Any, heartbeat: Path | None, **options: Any) -> None:
        if heartbeat:
            signals.after_task_publish.connect(lambda **_: heartbeat.touch(), weak=False)
        with suppress(KeyboardInterrupt):
            make_beat().start()
