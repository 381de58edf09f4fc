from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from ops import checks


class BackgroundCommand(BaseCommand):
    """A part that is a process of its own only when there is a Redis to join it to the rest."""

    requires_system_checks = [checks.TAG]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--heartbeat", type=Path, metavar="FILE", help="touched every few seconds while healthy")

    def execute(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Without REDIS_URL, `samesuit serve` runs the workers and beat itself.")
        if heartbeat := options["heartbeat"]:
            # Celery would take a failure to touch it for a lost broker. It is left absent until the process is healthy.
            try:
                heartbeat.touch()
                heartbeat.unlink()
            except OSError as error:
                raise CommandError(f"Cannot write {heartbeat}: {error.strerror}.") from error
        super().execute(*args, **options)
