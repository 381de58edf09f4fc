import json
import random
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from examples.bot import RUSSIAN, Api, Memory
from games.engine import deal, replay, still_unseen, visible
from tests.support.api import expect
from tests.support.server import ROOT
from tests.vectors import verdicts


def test_the_bot_wins_todays_daily_and_stands_on_the_bots_board(server):
    command = [sys.executable, ROOT / "examples" / "bot.py", server.url]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    name, rank = re.search(r"(\S+) has rank (\d+)", done.stdout).groups()

    def board(bots):
        results = expect(server.api.get("/leaderboards/russian/today", bots=bots), 200)["results"]
        return {result["player"]: result["rank"] for result in results}

    assert board("true")[name] == int(rank)
    assert name not in board("false")


@pytest.mark.parametrize(
    "row", [row for row in verdicts("russian") if row["shortest"]][:4], ids=lambda row: row["seed"]
)
def test_each_plan_ends_on_one_new_card_and_the_last_wins_at_par(row):
    random.seed(row["seed"])
    start = deal(RUSSIAN, row["seed"])
    memory, unseen = Memory(visible(RUSSIAN, start)), still_unseen(start)
    while any(unseen):
        played = replay(RUSSIAN, start, memory.plan())
        *before, last = played.positions
        assert played.refusal is None
        assert still_unseen(before[-1], unseen) == unseen != still_unseen(last, unseen)
        unseen = still_unseen(last, unseen)
        memory.look_at(visible(RUSSIAN, last))
    played = replay(RUSSIAN, start, memory.plan())
    assert (played.won, played.played) == (True, int(row["shortest"]))


def test_the_bot_tries_again_when_told_to_wait_and_stops_at_any_other_refusal():
    statuses = [503, 429, 200, 422]

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            status = statuses.pop(0)
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(json.dumps({"status": status}).encode())

    with HTTPServer(("127.0.0.1", 0), Busy) as busy:
        threading.Thread(target=busy.serve_forever, args=(0.01,), daemon=True).start()
        api = Api(f"http://127.0.0.1:{busy.server_port}")
        assert api.call("/variants") == {"status": 200}
        with pytest.raises(SystemExit, match="answered 422"):
            api.call("/variants")
        busy.shutdown()
