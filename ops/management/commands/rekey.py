from typing import Any

from django.core.management import BaseCommand

from ops import checks, database


class Command(BaseCommand):
    help = "Make the present secret key the database's. Browsers are signed out, and guests there lose their games."
    requires_system_checks = [checks.TAG]

    def handle(self, *args: Any, **options: Any) -> None:
        database.change_key()
        self.stdout.write("The database now goes with this secret key. Restart every web process with it.")
