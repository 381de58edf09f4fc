"""The time of every page and call through a real server, on a data folder that `benchmarks.populate` has filled.

    python -m benchmarks.calls DIR [DIR ...]

Give a small folder and a large one to see whether anything grows with the data. Each is copied first.
"""

import argparse
import secrets
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from rich.console import Console
from rich.table import Column, Table

from tests.support.api import PASSWORD, Api, expect
from tests.support.routes import addresses
from tests.support.server import Server

TRIES = 7
SIGN_IN = f"""
from django.test import Client
from players.models import Player
regular, browser = Player.objects.get(username="regular"), Client()
regular.set_password({PASSWORD!r}); regular.save(); browser.force_login(regular)
print(browser.cookies["sessionid"].value)
"""


def calls(server: Server) -> Iterator[tuple[str, Callable[[], httpx.Response]]]:
    """As `regular`, the player with the most history: every route that answers a GET, then the writes."""
    cookie = {"Cookie": f"sessionid={server.python(SIGN_IN).strip()}"}
    stranger: Api = server.api
    regular = stranger.sign_in("regular")
    game = regular.start("purple", seed=secrets.token_hex(4))
    claim = regular.submit(game, ["draw"])
    race = expect(regular.post("/races", variant="russian"), 201)
    yesterday = datetime.now(UTC).date() - timedelta(days=1)
    values: dict[str, list[Any]] = {
        "variant": ["russian"],
        "day": ["today", yesterday],
        "name": ["regular"],
        "seed": ["1"],
    }
    values |= {"scope": ["overall"], "period": ["week", "all"], "id": [game["id"], claim["id"], race["id"]]}
    for address in addresses(values):
        if stranger.http.get(address, headers=cookie).status_code == 200:
            label = address.replace(str(yesterday), "yesterday")
            for key in values["id"]:
                label = label.replace(str(key), "{id}")
            yield f"GET {label}", partial(first_bytes, stranger.http, address, cookie)

    def move() -> httpx.Response:
        answer = regular.act(game, "draw")
        game.update(answer.json())
        return answer

    yield "POST actions", move
    yield "POST claims", partial(regular.post, f"/games/{game['id']}/claims", line=["draw"] * 100)
    yield "POST games, by seed", lambda: regular.post("/games", variant="spider-4", seed=secrets.token_hex(4))
    yield "POST games, today's", partial(regular.post, "/games", variant="russian", daily="today")
    yield "POST guests", partial(stranger.post, "/guests")
    yield "POST players", lambda: stranger.post("/players", username=secrets.token_hex(8), password=PASSWORD)
    yield "POST tokens", partial(stranger.post, "/tokens", username="regular", password=PASSWORD)
    yield "POST races", partial(regular.post, "/races", variant="russian")


def first_bytes(http: httpx.Client, address: str, headers: dict[str, str]) -> httpx.Response:
    """A download grows with what it holds, so it is timed to its first chunk. Anything else is timed whole."""
    with http.stream("GET", address, headers=headers) as response:
        if "Content-Disposition" in response.headers:
            next(response.iter_raw())
        else:
            response.read()
    return response


def milliseconds(call: Callable[[], httpx.Response]) -> float:
    times = []
    for _ in range(TRIES):
        began = time.perf_counter()
        call().raise_for_status()
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def measure(data: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(data, Path(folder) / "data")
        with Server(folder, SAMESUIT_RATE_EXPORTS="1000/1") as server:
            return {name: milliseconds(call) for name, call in calls(server)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR")
    folders = parser.parse_args().folders
    runs = [measure(folder) for folder in folders]
    table = Table("Median ms", *(Column(folder.name, justify="right") for folder in folders), box=None)
    for name in sorted(runs[-1], key=lambda name: -runs[-1][name]):
        table.add_row(name, *(f"{run[name]:.1f}" if name in run else "" for run in runs))
    Console().print(table)


if __name__ == "__main__":
    main()
