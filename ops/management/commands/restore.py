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
        parser.add_argument(
            "--moving",
            action="store_true",
            help="keep every secret deal: only if the old server was stopped before the backup, and stays stopped",
        )

    def handle(self, *args: Any, file: str, moving: bool, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else open(file, "rb") as backup:
                restore(backup, moving=moving)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored the backup into {database.name()}.")
        if not moving:
            self.stdout.write("Deals that players may have seen since the backup are no longer used as secret ones.")
