import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from django.core.management import call_command, load_command_class

MANAGE = Path(__file__).parents[2] / "manage.py"


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys):
    """Run a command in this process, where the solver is already loaded."""

    def run(name, *arguments):
        code = 0
        try:
            call_command(load_command_class("games", name), *arguments)
        except SystemExit as exit:
            code = exit.code
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def samesuit(tmp_path):
    """Run the real program, with a database that it could not use and a data folder that it must not create."""

    def samesuit(*arguments, stdin=""):
        environment = os.environ | {"SAMESUIT_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "unusable://"}
        command = [sys.executable, "-X", "importtime", MANAGE, *arguments]
        done = subprocess.run(command, input=stdin, env=environment, capture_output=True, text=True, timeout=120)
        assert not (tmp_path / "data").exists()
        return Outcome(done.returncode, done.stdout, done.stderr)

    return samesuit


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8"):
        path = tmp_path / "input.txt"
        path.write_bytes(text.encode(encoding))
        return str(path)

    return saved
