from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser


class BackgroundCommand(BaseCommand):
    """A part that is a process of its own only when there is a Redis to join it to the rest."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--heartbeat", type=Path, metavar="FILE", help="touched every few seconds while healthy")

    def execute(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Without REDIS_URL, `samesuit serve` runs the workers and beat itself.")
        super().execute(*args, **options)
