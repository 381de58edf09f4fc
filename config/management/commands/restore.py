from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import restore


class Command(BaseCommand):
    help = "Fill a new database, SQLite or PostgreSQL, from a backup of either."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            same_key = restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {file}.")
        if not same_key:
            self.stderr.write(
                "SECRET_KEY is not the backup's, so browsers would be signed out and guests would lose their games. "
                "Before starting the server, set it to the old server's key: the backup has it in its table secret_key."
            )
