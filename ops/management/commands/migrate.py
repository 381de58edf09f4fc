from contextlib import ExitStack
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import Error, connections
from django.db.migrations.exceptions import MigrationSchemaMissing

from ops import checks, database

LOCK_ID = "hashtext('samesuit migrations')"


class Command(migrate.Command):
    help = "Bring the database up to this version. `serve` and `worker` do it as they start."
    requires_system_checks = [checks.TAG]

    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        with ExitStack() as stack:
            if connection.vendor == "postgresql":
                # Processes that start together take turns.
                cursor = stack.enter_context(connection.cursor())
                cursor.execute(f"SELECT pg_advisory_lock({LOCK_ID})")
                stack.callback(cursor.execute, f"SELECT pg_advisory_unlock({LOCK_ID})")
            if not options["prune"]:
                database.refuse_later_version(connection.alias)
            try:
                super().handle(*args, **options)
            except (Error, MigrationSchemaMissing) as error:
                raise CommandError(database.describe_failure(error.__context__ or error)) from error
