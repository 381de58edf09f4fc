"""A first-ever start, with nothing compiled: when each daily is playable, and how soon a win is ranked meanwhile.

python -m benchmarks.first_start
"""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from games.engine import VARIANTS
from tests.support.api import Api, until
from tests.support.server import Server

SECONDS_BETWEEN_WINS = 2.0
IDLE_SHARE = 0.15


def seconds_to_board(api: Api, line: list[str]) -> float:
    """From sending the winning move until the board shows it."""
    player = api.account(is_bot=True)
    game = player.play(player.start(), line[:-1])
    began = time.perf_counter()
    player.act(game, line[-1])
    until(lambda: player.get("/leaderboards/russian/today", size=1, bots="true").json()["me"], pause=0.005)
    return time.perf_counter() - began


def is_playable(server: Server, variant: str) -> bool:
    return server.api.get(f"/dailies/{variant}/today").status_code == 200


def watch_dealing(server: Server, began: float) -> None:
    process, waiting, wins = psutil.Process(server.process.pid), list(VARIANTS), []
    until(lambda: is_playable(server, "russian"), seconds=300, pause=0.1)
    print(f"russian is playable after {time.perf_counter() - began:.1f} s")
    waiting.remove("russian")
    line = server.python("from dailies.models import Daily; print(Daily.objects.earliest('pk').deal.line)").split()
    while True:
        for variant in [variant for variant in waiting if is_playable(server, variant)]:
            waiting.remove(variant)
            print(f"{variant} is playable after {time.perf_counter() - began:.0f} s")
        wins.append(seconds_to_board(server.api, line) * 1000)
        if process.cpu_percent(SECONDS_BETWEEN_WINS) < 100 * IDLE_SHARE and not waiting:
            break
    print(f"{server.log.count('Made the daily')} dailies and the supply took {time.perf_counter() - began:.0f} s")
    print(f"{len(wins)} wins were ranked in a median of {statistics.median(wins):.0f} ms, at most {max(wins):.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        defaults = {"SAMESUIT_DAILY_VARIANTS": ",".join(VARIANTS), "SAMESUIT_DAYS_AHEAD": "7"}
        defaults["SAMESUIT_DAYS_BEHIND"] = "30"
        fresh = {"NUMBA_CACHE_DIR": str(Path(folder) / "compiled"), "SAMESUIT_RATE_SIGN_UPS": "1000/1"}
        began = time.perf_counter()
        with Server(folder, from_nothing=True, **defaults, **fresh) as server:
            watch_dealing(server, began)
            server.stop()
            began = time.perf_counter()
            server.start()
            assert is_playable(server, "russian")
            print(f"On a later start, russian is playable after {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
