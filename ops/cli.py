"""The `samesuit` command: Django's `manage.py`, with the options that the settings depend on read first."""

import argparse
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility, load_command_class
from django.db import Error

# These need neither settings nor a database, so they start sooner and create no data folder.
STANDALONE = ("chances", "play", "solve", "survey", "verify")
LOOPBACK = ("127.0.0.1", "localhost", "::1")
OVERVIEW = """\
usage: samesuit COMMAND [options]

Run a server:
  serve            Run the site, with everything that it needs
  worker, beat     The other processes of a server on PostgreSQL and Redis

Look after it (each takes --data-dir):
  backup, restore  Copy the database to one file, or fill a new one from it
  createsuperuser  Make a staff account for /admin/
  changepassword   Reset a player's password
  check            Check the settings; with --deploy, for the internet
  migrate          Bring the database up to this version
  rebuild          Work out boards, standings and ratings again
  rekey            Change to another secret key

Without a server:
  solve            Decide whether a deal can be won, and show how
  verify           Replay a line, and say whether it wins
  play             Play a deal without seeing its hidden cards
  chances          Give each move in a position its chance of winning
  survey           Estimate how many of a variant's deals can be won

`samesuit COMMAND --help` gives the options, and `samesuit help --commands` lists Django's commands too."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="samesuit", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    match arguments:
        case [] | ["help" | "--help" | "-h"]:
            print(OVERVIEW)
        case ["version" | "--version"]:
            from importlib.metadata import version

            print(f"samesuit {version('samesuit')}")
        case ["help", command] if command in STANDALONE:
            load_command_class("games", command).print_help("samesuit", command)
        case [command, *_] if command in STANDALONE:
            os.environ.pop("DJANGO_SETTINGS_MODULE", None)
            load_command_class("games", command).run_from_argv(["samesuit", *arguments])
        case [command, *_]:
            if options.data_dir:
                os.environ["SAMESUIT_DATA_DIR"] = options.data_dir
            if command == "serve":
                parser.add_argument("--host", default=LOOPBACK[0])
                # With no SAMESUIT_URL, we cannot know by which name or address the network will reach us.
                if parser.parse_known_args()[0].host not in LOOPBACK and not os.environ.get("SAMESUIT_URL"):
                    os.environ.setdefault("SAMESUIT_ALLOWED_HOSTS", "*")
            _manage(["samesuit", *arguments])


def _manage(argv: list[str]) -> None:
    # Set outright, since a value in the shell was meant for another project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    sys.argv = argv
    try:
        # Loaded here, because Django would go on without settings that it cannot read.
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        ManagementUtility(argv).execute()
    except Error as error:
        if "--traceback" in argv:
            raise
        from .database import explain  # It has a model, so it can be imported only once Django is set up.

        sys.exit(explain(error))
