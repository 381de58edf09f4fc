"""Checks that this process fits its database: the same version, the same secret key and, on SQLite, no other server."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac

from .models import KeyDigest


def name() -> str:
    """The database's path or name, for messages. It holds no password."""
    if settings.ON_SQLITE:
        return str(connection.settings_dict["NAME"])
    return f"{connection.settings_dict['NAME']} on PostgreSQL"


def refuse_later_version(alias: str = DEFAULT_DB_ALIAS) -> MigrationLoader:
    loader = MigrationLoader(connections[alias])
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(
            f"This {'database' if alias == DEFAULT_DB_ALIAS else 'backup'} is from a later version of Samesuit, or "
            f"from another program: it has the migration {'.'.join(max(unknown))}. Upgrade, or name another."
        )
    return loader


def require_tables() -> None:
    if not connection.introspection.table_names():
        raise CommandError(
            f"The database, {name()}, is empty. Give the server's --data-dir or DATABASE_URL, "
            "or make a new one with `samesuit migrate`."
        )


def require_current() -> None:
    require_tables()
    loader = refuse_later_version()
    if loader.graph.nodes.keys() - loader.applied_migrations.keys():
        raise CommandError(f"The database, {name()}, is from an earlier version. Run `samesuit migrate` first.")


def explain(error: Error) -> str:
    """Why a command's query failed. The usual cause is a database that is empty or not yet migrated."""
    try:
        require_current()
    except CommandError as cause:
        return str(cause)
    except Error:
        pass
    return describe_failure(error)


def describe_failure(error: BaseException) -> str:
    cause, _, _ = str(error).partition("\n")
    return f"Cannot use the database, {name()}: {cause}"


def require_key() -> None:
    """With another key no session would be valid, and each guest's cookie would be replaced, losing their games."""
    if KeyDigest.objects.exclude(value=_digest()).exists():
        raise CommandError(
            "The secret key is not the one that this database's server uses. Set SECRET_KEY to that one, which is "
            "`secret-key` in its data folder if it was never set. To change the key on purpose, run `samesuit rekey`."
        )


def register_key() -> None:
    """The first server to start records its key, and later ones must have the same."""
    KeyDigest.objects.get_or_create(pk=KeyDigest.ONLY, defaults={"value": _digest()})
    require_key()


def change_key() -> None:
    KeyDigest.objects.update_or_create(pk=KeyDigest.ONLY, defaults={"value": _digest()})


@contextmanager
def exclusive() -> Iterator[None]:
    """Allow only one server on an SQLite file, since events, queues and rate limits would not pass between two."""
    if not settings.ON_SQLITE:
        yield
        return
    with open(os.open(f"{name()}.lock", os.O_CREAT, 0o600)) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                f"{name()} is in use by a running server. Stop it, or give another --data-dir."
            ) from None
        yield


def _digest() -> str:
    return salted_hmac("samesuit key digest", "", algorithm="sha256").hexdigest()
