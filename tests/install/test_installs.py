"""The committed project, set up outside the checkout in each way that the README offers, from a cold start to a win."""

import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support.api import expect, until
from tests.support.server import ROOT, Server

UV = ROOT / ".tools" / "bin" / "uv"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def bot_wins(server, python, checkout):
    name = re.search(r"(\S+) has rank 1", run(python, checkout / "examples" / "bot.py", server.url, cwd=server.folder))[
        1
    ]
    board = expect(server.api.get("/leaderboards/russian/today", bots="true"), 200)
    assert [row["player"] for row in board["results"]] == [name]
    page = server.api.http.get("/play/russian/daily")
    files = re.findall(r'"(/static/[^"#]+)', page.text)
    assert files
    assert {server.api.http.get(file).status_code for file in files} == {200}


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def test_make_serve_in_a_fresh_clone(clone, tmp_path):
    server = Server(tmp_path / "run", SAMESUIT_DAILY_VARIANTS="russian")
    with server.log_path.open("w") as log:
        command = ["make", "serve", f"PYTHON={sys.executable}", f"ARGS=--port {server.port}"]
        make = subprocess.Popen(command, cwd=clone, env=server.env, stdout=log, stderr=log, start_new_session=True)
    try:
        until(lambda: make.poll() is not None or "Samesuit is at" in server.log, seconds=600, pause=0.2)
        assert make.poll() is None, server.log
        bot_wins(server, clone / ".venv" / "bin" / "python", clone)
    finally:
        os.killpg(make.pid, signal.SIGINT)
        make.wait(30)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy(clone, tmp_path, source):
    if source == "wheel":
        run(UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path / "dist", clone)
    package = next((tmp_path / "dist").glob("*.whl")) if source == "wheel" else f"git+{clone.as_uri()}"
    scripts = tmp_path / "venv" / "bin"
    run(UV, "venv", "--quiet", "--python", sys.executable, scripts.parent)
    run(UV, "pip", "install", "--quiet", "--python", scripts / "python", package, "time-machine")
    with Server(tmp_path / "run", command=[scripts / "samesuit"], SAMESUIT_DAILY_VARIANTS="russian") as server:
        bot_wins(server, scripts / "python", clone)
    assert list(scripts.parent.glob("lib/*/site-packages/samesuit/py.typed"))
