"""A backup is an SQLite file whichever database it came from, so a restore can also change databases."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Deal
from players.models import Player

FILE = "backup"
ROWS_AT_ONCE = 2000


def back_up(path: Path) -> None:
    """Write one consistent moment of a running server, with its secret key, which guests' cookies depend on."""
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Give the server's --data-dir or DATABASE_URL.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / FILE
        draft.touch(0o600)
        if settings.ON_SQLITE:
            with closing(sqlite3.connect(draft)) as target:
                connection.connection.backup(target)
        else:
            with _opened(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                _copy(DEFAULT_DB_ALIAS, FILE)
        with closing(sqlite3.connect(draft)) as file:
            file.execute("PRAGMA journal_mode=DELETE")
            file.execute("CREATE TABLE secret_key AS SELECT ? AS value", [settings.SECRET_KEY])
            file.commit()
        draft.replace(path)


def restore(path: Path) -> bool:
    """Fill an empty database from a backup. False if the environment holds a secret key other than the backup's."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        # An older backup is migrated before it is read, and the operator's file must stay as it is.
        copy = Path(shutil.copyfile(path, Path(folder) / FILE))
        try:
            with closing(sqlite3.connect(copy)) as file:
                [key] = file.execute("SELECT value FROM secret_key").fetchone()
        except sqlite3.DatabaseError as error:
            raise CommandError(f"{path} is not a whole file from `samesuit backup` ({error}).") from error
        call_command("migrate", verbosity=0)
        if Player.objects.exists() or Deal.objects.exists():
            raise CommandError("This database is in use. Restore into a new one, before its server first starts.")
        with _opened(copy):
            _copy(FILE, DEFAULT_DB_ALIAS)
    if os.environ.get("SECRET_KEY"):
        return key == settings.SECRET_KEY
    (settings.DATA_DIR / "secret-key").write_text(key)
    return True


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """Make an SQLite file the database named FILE, with today's tables."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[FILE] = connections.configure_settings({DEFAULT_DB_ALIAS: file})[DEFAULT_DB_ALIAS]
    try:
        loader = MigrationExecutor(connections[FILE]).loader
        if set(loader.applied_migrations) - set(loader.disk_migrations):
            raise CommandError("This backup is from a later version of Samesuit. Upgrade first.")
        call_command("migrate", database=FILE, verbosity=0)
        yield
    finally:
        connections[FILE].close()


def _copy(source: str, target: str) -> None:
    """Replace every row of `target` with `source`'s, all or nothing."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    into = connections[target]
    quote = into.ops.quote_name
    with transaction.atomic(using=target), into.cursor() as cursor:
        for model in models:
            # Plain SQL, because saving a model would stamp new times on it and send its signals.
            fields = [field for field in model._meta.local_fields if field.column]
            table, columns = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
            cursor.execute(f"DELETE FROM {table}")
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            rows = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields)).iterator()
            while chunk := list(islice(rows, ROWS_AT_ONCE)):
                prepared = [[f.get_db_prep_save(v, into) for f, v in zip(fields, row, strict=True)] for row in chunk]
                cursor.executemany(insert, prepared)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
