"""A process refuses a database that it does not belong with."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from ops import database
from tests.support.server import Server


def test_the_first_key_holds_until_it_is_changed_on_purpose(db, settings):
    first = settings.SECRET_KEY
    database.register_key()
    settings.SECRET_KEY = "another"
    with pytest.raises(CommandError, match="Set SECRET_KEY"):
        database.register_key()
    call_command("rekey", stdout=StringIO())
    database.register_key()
    settings.SECRET_KEY = first
    with pytest.raises(CommandError, match="Set SECRET_KEY"):
        database.register_key()


def test_a_database_of_a_later_version_is_refused(db):
    MigrationRecorder(connection).record_applied("games", "9999_later")
    with pytest.raises(CommandError, match=r"later version.*games\.9999_later"):
        call_command("migrate", verbosity=0)


def test_a_database_of_an_earlier_version_is_told_to_migrate(db):
    MigrationRecorder(connection).record_unapplied("config", "0001_initial")
    with pytest.raises(CommandError, match="Run `samesuit migrate`"):
        database.require_current()


def test_a_command_on_the_wrong_folder_says_that_it_is_empty(tmp_path, refusal):
    message = refusal(Server(tmp_path, REDIS_URL=""), "changepassword", "ada")
    assert f"{tmp_path}/data/samesuit.sqlite3, is empty. Give the server's --data-dir" in message
