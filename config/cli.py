"""The `samesuit` command: Django's `manage.py`, with the options that the settings depend on read first."""

import argparse
import os
import sys

from django.core.management import ManagementUtility, load_command_class

# These need neither settings nor a database, so they start sooner and create no data folder.
STANDALONE = ("solve", "survey", "verify")
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def main() -> None:
    parser = argparse.ArgumentParser(prog="samesuit", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    argv = ["samesuit", *arguments]
    command = arguments[0] if arguments else None
    if command in STANDALONE:
        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        load_command_class("games", command).run_from_argv(argv)
        return
    if options.data_dir:
        os.environ["SAMESUIT_DATA_DIR"] = options.data_dir
    if command == "serve":
        parser.add_argument("--host", default=LOOPBACK[0])
        # Whoever opens the port to a network without naming the site is reached by an address that we cannot know.
        if parser.parse_known_args()[0].host not in LOOPBACK and not os.environ.get("SAMESUIT_URL"):
            os.environ.setdefault("SAMESUIT_ALLOWED_HOSTS", "*")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    sys.argv = argv
    ManagementUtility(argv).execute()
