import shutil
import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from common import disk
from ops import checks
from ops.backups import backed_up


class Command(BaseCommand):
    help = "Write the whole database and the secret key to one file. The server may be running."
    requires_system_checks = [checks.TAG]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            if file == "-":
                self.pipe()
            else:
                self.save(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise CommandError(f"Cannot write {file}: {error}.") from error

    def pipe(self) -> None:
        if sys.stdout.isatty():
            raise CommandError("A backup is binary. Send it to a file or a pipe; with Compose, add -T.")
        with backed_up(settings.DATA_DIR) as draft, draft.open("rb") as backup:
            shutil.copyfileobj(backup, sys.stdout.buffer)
        sys.stdout.flush()

    def save(self, file: Path) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Choose a new name.")
        with backed_up(file.parent) as draft:
            disk.replace(draft, file)
        self.stdout.write(f"Wrote {file}. It holds the coming dailies' seeds and the secret key, so keep it private.")
