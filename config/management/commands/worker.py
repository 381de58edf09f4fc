from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.celery import QUEUES, make_worker


class Command(BaseCommand):
    help = "Run a Celery worker that takes one task at a time. For more at once, run more workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queues", nargs="+", choices=QUEUES, help="give claims a worker of their own")

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Without REDIS_URL, `samesuit serve` runs the workers itself.")
        make_worker(queues).start()
