from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.celery import make_beat


class Command(BaseCommand):
    help = "Run Celery beat, which queues the periodic tasks. A second one does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Without REDIS_URL, `samesuit serve` runs beat itself.")
        make_beat().start()
