import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from ops import checks, database
from ops.backups import restore


class Command(BaseCommand):
    help = "Fill a new database, SQLite or PostgreSQL, from a backup of either."
    requires_system_checks = [checks.TAG]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a backup, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else open(file, "rb") as backup:
                restore(backup)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored the backup into {database.name()}.")
