import random
import re
import subprocess
import sys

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


def test_a_program_that_borrows_the_examples_api_gets_plain_json(server):
    with Api(server.url) as api:
        api.token = api.call("/guests", {})["token"]
        game = api.call("/games", {"variant": "russian", "seed": "1"})
        assert api.call("/games?variant=russian")["results"][0]["id"] == game["id"]
        assert api.call("/games?variant=yukon")["results"] == []
