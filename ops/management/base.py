from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from ops import checks


class BackgroundCommand(BaseCommand):
    """Runs a worker or beat as a process of its own, which needs Redis to reach the others."""

    requires_system_checks = [checks.TAG]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--heartbeat", type=Path, metavar="FILE", help="touched every few seconds while healthy")

    def execute(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Without REDIS_URL, `samesuit serve` runs the workers and beat itself.")
        if heartbeat := options["heartbeat"]:
            # Tried now, since Celery would report a later failure as a lost broker. Removed until all is running.
            try:
                heartbeat.touch()
                heartbeat.unlink()
            except OSError as error:
                raise CommandError(f"Cannot write {heartbeat}: {error.strerror}.") from error
        super().execute(*args, **options)
