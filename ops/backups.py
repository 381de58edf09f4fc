"""A backup is an SQLite file whichever database it came from, so a restore can also change databases.

From one SQLite file to another, whole pages are copied. To or from PostgreSQL, rows are. A backup of PostgreSQL only
lists its indexes, since building them would take longer than copying the rows, and a restore builds them.
"""

import fcntl
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from common import disk
from games.models import Deal
from games.services import restoring
from players.models import Player

from . import database
from .models import KeyDigest

# The name of a draft's file, and its alias while Django has it open as a database.
FILE = "backup"
DRAFT_PREFIX = "samesuit-draft-"
# How PostgreSQL writes a column as Django stores it in SQLite, which is several times faster than converting in Python.
# Other kinds of field are the same in both.
AS_SQLITE_STORES_IT = {
    "BooleanField": "{}::int",
    "DateField": "to_char({}, 'YYYY-MM-DD')",
    "DateTimeField": "replace(to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')",
    "DurationField": "(extract(epoch FROM {}) * 1000000)::bigint",
    "JSONField": "{}::text",
    "UUIDField": "encode(uuid_send({}), 'hex')",
}
ROWS_A_FETCH = 10_000
# A draft that fails is thrown away, so it needs no journal. The cache is 128 MB.
FAST_WRITES = "PRAGMA journal_mode=OFF; PRAGMA cache_size=-131072"
# How to drop and how to make again each foreign key, and each index that no constraint owns.
FOREIGN_KEYS_AND_INDEXES = """
    SELECT concat('ALTER TABLE ', conrelid::regclass, ' DROP CONSTRAINT ', quote_ident(conname)),
        concat('ALTER TABLE ', conrelid::regclass, ' ADD CONSTRAINT ', quote_ident(conname), ' ',
            pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%(tables)s::regclass[])
    UNION ALL
    SELECT concat('DROP INDEX ', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index
    WHERE indrelid = ANY(%(tables)s::regclass[]) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
"""


@contextmanager
def backed_up(folder: Path) -> Iterator[Path]:
    """A temporary file under `folder` that holds one consistent moment of the database, and the secret key."""
    database.require_tables()
    if _has_table(KeyDigest):
        database.require_key()
    with _draft(folder) as draft:
        if settings.ON_SQLITE:
            with closing(sqlite3.connect(draft)) as file:
                connection.connection.backup(file)
        else:
            _copy_from_postgresql(draft, _create_tables(draft))
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute("PRAGMA journal_mode=DELETE")
            file.execute("CREATE TABLE secret_key AS SELECT ? AS value", [settings.SECRET_KEY])
        yield draft


def restore(backup: BinaryIO, *, moving: bool = False) -> None:
    """Fill a database that has no players and no deals, all or nothing.

    `moving` says that the old server has not run since the backup, so every secret deal is still secret.
    """
    with database.exclusive(), _draft(settings.DATA_DIR) as draft:
        database.refuse_later_version()
        if any(_has_table(model) and model._default_manager.exists() for model in (Player, Deal)):
            raise CommandError(
                f"The database, {database.name()}, is in use. Restore into a new one, before its server first starts."
            )
        # An older backup is migrated before it is read, and the operator's file must stay as it is.
        with draft.open("wb") as copy:
            shutil.copyfileobj(backup, copy)
        key = _check_and_pop_key(draft)
        if os.environ.get("SECRET_KEY", "").strip() not in ("", key):
            raise CommandError(
                "SECRET_KEY is not the backup's, so guests would lose their games. Nothing was restored. "
                "Set it to what `sqlite3 FILE 'SELECT value FROM secret_key'` prints."
            )
        _build_indexes(draft)
        with _as_database(draft):
            call_command("migrate", database=FILE, verbosity=0)
            if not moving:
                _replace_exposed_deals()
        if key != settings.SECRET_KEY:
            _save_key(key)
        if settings.ON_SQLITE:
            connection.close()
            # A write-ahead log left by the empty database would corrupt the restored one.
            for ending in ("-wal", "-shm"):
                Path(database.name() + ending).unlink(missing_ok=True)
            disk.replace(draft, Path(database.name()))
        else:
            call_command("migrate", verbosity=0)
            _copy_to_postgresql(draft)


def delete_abandoned_drafts(folder: Path) -> None:
    """Delete what a killed backup or restore left in a folder. One that is still running holds a lock on its draft."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*/{FILE}"):
        with suppress(OSError), _locked(draft.parent):
            shutil.rmtree(draft.parent)


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """An empty private file under `folder`, which is deleted however the command ends."""
    delete_abandoned_drafts(folder)
    with ExitStack() as stack:
        for number in (signal.SIGTERM, signal.SIGHUP):
            # By default these end the process without cleaning up. One that is ignored, as under nohup, stays ignored.
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT_PREFIX)))
        # Some network drives cannot lock a folder. There, `delete_abandoned_drafts` cannot either, and deletes nothing.
        with suppress(OSError):
            stack.enter_context(_locked(scratch))
        (scratch / FILE).touch(0o600)
        yield scratch / FILE


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _replace_exposed_deals() -> None:
    """Done in the draft, so that those deals never reach the real database. Services use the default connection."""
    real, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], connections[FILE]
    try:
        restoring.replace_exposed_deals(timezone.now())
    finally:
        connections[DEFAULT_DB_ALIAS] = real


def _has_table(model: type[models.Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names()


def _check_and_pop_key(path: Path) -> str:
    """Check that a backup is whole, then remove the secret key from it and return the key."""
    try:
        with closing(sqlite3.connect(path)) as file, file:
            [size] = file.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
            # SQLite itself would read the end of a last page that is cut short as zeros.
            if path.stat().st_size < size:
                raise sqlite3.DatabaseError("it is cut short")
            if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            [key] = file.execute("SELECT value FROM secret_key").fetchone()
            file.execute("DROP TABLE secret_key")
    except sqlite3.DatabaseError as error:
        raise CommandError(f"This is not a whole file from `samesuit backup` ({error}).") from error
    return key


def _save_key(key: str) -> None:
    path = settings.SECRET_KEY_FILE
    if not settings.ON_SQLITE:
        # The folder's key may still belong to another database.
        shutil.copy(path, path.with_suffix(".old"))
    with _draft(path.parent) as draft:
        draft.write_text(key)
        disk.replace(draft, path)


@contextmanager
def _as_database(path: Path) -> Iterator[None]:
    """Let Django use an SQLite file as a second database, under the alias FILE."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[FILE] = connections.configure_settings({DEFAULT_DB_ALIAS: file})[DEFAULT_DB_ALIAS]
    with closing(connections[FILE]):
        yield


def _create_tables(path: Path) -> Apps:
    """Give a file the same tables as the database, which may be of an earlier version, and return their models."""
    applied = database.refuse_later_version().applied_migrations
    with _as_database(path):
        executor = MigrationExecutor(connections[FILE])
        whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in whole if (step[0].app_label, step[0].name) in applied]
        return executor.migrate(None, plan).apps


def _tables(registry: Apps = apps) -> Iterator[tuple[type[models.Model], list[Any], str, str]]:
    """Each model and its fields, then the names of its table and columns for SQL."""
    quote = connection.ops.quote_name
    for model in registry.get_models(include_auto_created=True):
        if not model._meta.proxy:
            fields = [field for field in model._meta.local_fields if field.column]
            yield model, fields, quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)


def _copy_from_postgresql(path: Path, registry: Apps) -> None:
    with closing(sqlite3.connect(path)) as file, file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        file.executescript(FAST_WRITES)
        indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOTNULL"
        file.execute(f"CREATE TABLE indexes_to_build AS {indexes}")
        for name, _ in file.execute(indexes).fetchall():
            file.execute(f'DROP INDEX "{name}"')
        for _, fields, table, columns in _tables(registry):
            file.execute(f"DELETE FROM {table}")
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(fields))})"
            with closing(_fetched(f"SELECT {', '.join(map(_as_sqlite_stores_it, fields))} FROM {table}")) as parts:
                for rows in parts:
                    file.executemany(insert, rows)


def _fetched(query: str) -> Generator[list[Any]]:
    """A query's rows in parts. PostgreSQL works on the next part while the caller stores this one."""
    with (
        connection.wrap_database_errors,
        connection.connection.cursor("backup") as cursor,
        ThreadPoolExecutor(1) as thread,
    ):
        cursor.execute(query, binary=True)
        coming = thread.submit(cursor.fetchmany, ROWS_A_FETCH)
        while rows := coming.result():
            coming = thread.submit(cursor.fetchmany, ROWS_A_FETCH)
            yield rows


def _as_sqlite_stores_it(field: Any) -> str:
    target = field
    while target.is_relation:
        target = target.target_field
    return AS_SQLITE_STORES_IT.get(target.get_internal_type(), "{}").format(f'"{field.column}"')


def _build_indexes(path: Path) -> None:
    """Those that a backup of PostgreSQL only lists."""
    with closing(sqlite3.connect(path)) as file:
        if file.execute("SELECT 1 FROM sqlite_master WHERE name = 'indexes_to_build'").fetchone():
            file.executescript(f"{FAST_WRITES}; PRAGMA threads=2")
            for (make,) in file.execute("SELECT sql FROM indexes_to_build").fetchall():
                file.execute(make)
            file.execute("DROP TABLE indexes_to_build")


def _as_copy_reads_it(field: Any) -> str:
    """SQLite stores a duration in microseconds, and COPY would take a bare number for seconds."""
    return f'"{field.column}"' + (" || ' microseconds'" if isinstance(field, models.DurationField) else "")


def _copy_to_postgresql(path: Path) -> None:
    """COPY reads SQLite's own text for times, UUIDs, truth values and JSON, so the rows pass through as they are."""
    every = [model for model, *_ in _tables()]
    tables = [table for _, _, table, _ in _tables()]
    with closing(sqlite3.connect(path)) as file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {', '.join(tables)}")
        cursor.execute(FOREIGN_KEYS_AND_INDEXES, {"tables": tables})
        set_aside = cursor.fetchall()
        for drop, _ in set_aside:
            cursor.execute(drop)
        for _, fields, table, columns in _tables():
            with connection.wrap_database_errors, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in file.execute(f"SELECT {', '.join(map(_as_copy_reads_it, fields))} FROM {table}"):
                    copy.write_row(row)
        cursor.execute(f"ANALYZE {', '.join(tables)}")
        for statement in (*(make for _, make in set_aside), *connection.ops.sequence_reset_sql(no_style(), every)):
            cursor.execute(statement)
