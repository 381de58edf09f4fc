"""Time boards, standings and ranking on a database that `benchmarks.populate` filled.

    SAMESUIT_DATA_DIR=DIR python -m benchmarks.boards [--claims 300]

Calls go through the whole Django stack in this process. CPU time includes PostgreSQL's, if it runs on this machine.
The players that it makes are deleted again.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qs, urlsplit

from .populate import CROWDED, REAL_DAYS  # Sets Django up.

# isort: split

import psutil
from celery import signals
from celery.worker import state
from django.db import connection
from django.db.models import Min
from django.test import Client
from django.utils import timezone
from rich.console import Console
from rich.table import Table

from dailies.models import Daily
from games.management.standalone import positive
from games.services import claims
from leaderboard.models import Result
from leaderboard.services import boards
from ops.workers import make_worker
from players import services, tokens
from players.models import Player
from tests.leaderboard.support import account, file_win
from tests.support.deals import plant_daily

REPEATS = 25


class Stopwatch:
    def __init__(self) -> None:
        self.table = Table("What", "Median ms", "95th percentile", "CPU ms", "In this process")
        self.backend = None
        if connection.vendor == "postgresql":
            with suppress(psutil.Error):
                self.backend = psutil.Process(connection.cursor().connection.info.backend_pid)

    def cpu(self) -> float:
        return time.process_time() + (sum(self.backend.cpu_times()[:2]) if self.backend else 0)

    def now(self) -> tuple[float, float, float]:
        return time.perf_counter(), self.cpu(), time.process_time()

    def time(self, label: str, calls: list[Callable[[], object]]) -> None:
        readings = [self.now()]
        for call in calls:
            call()
            readings.append(self.now())
        self.add(label, readings)

    def time_worker(self, label: str, tasks: int) -> None:
        """A real claims worker, until it has run the tasks that are waiting."""
        readings: list[tuple[float, float, float]] = []

        def begin(**kwargs: Any) -> None:
            if not readings:
                readings.append(self.now())

        def read(**kwargs: Any) -> None:
            readings.append(self.now())
            if len(readings) > tasks:
                state.should_stop = 0  # type: ignore[assignment]

        signals.task_prerun.connect(begin)
        signals.task_postrun.connect(read)
        make_worker(["claims"], polling=0.01).start()
        self.add(label, readings)

    def add(self, label: str, readings: list[tuple[float, float, float]]) -> None:
        """There is a reading before the first call and one after each."""
        wall, both, own = zip(*readings, strict=True)
        waits = sorted(later - earlier for earlier, later in pairwise(wall))
        means = ((cpu[-1] - cpu[0]) / len(waits) for cpu in (both, own))
        seconds = (statistics.median(waits), waits[len(waits) * 95 // 100], *means)
        self.table.add_row(label, *(f"{value * 1000:.1f}" for value in seconds))


def time_calls(watch: Stopwatch, daily: Daily) -> None:
    client = Client(SERVER_NAME="localhost")
    people = Result.objects.filter(daily=daily, pool=0)
    deep = people.exclude(timed_moves=None).order_by("timed_milliseconds")[people.count() * 6 // 10].player
    as_deep = {"Authorization": f"Bearer {tokens.issue(deep)}"}

    def get(path: str, headers: dict[str, str]) -> dict:
        response = client.get(f"/api/v1{path}", headers=headers)
        assert response.status_code == 200, response.content
        return response.json()

    def measure(label: str, path: str, headers: dict[str, str] | None = None) -> None:
        call = partial(get, path, headers or {})
        call()
        watch.time(label, [call] * REPEATS)

    board = f"/leaderboards/{daily.variant}/{daily.date}"
    lists = {name: f"{board}?board={name}" for name in ("moves", "time")} | {"standings": "/standings/overall/all?"}
    for name, path in lists.items():
        page = get(path, as_deep)
        deep_next = parse_qs(urlsplit(get(f"{path}&cursor={page['me']['cursor']}", {})["next"]).query)["cursor"][0]
        measure(f"{name}: top page of {page['total']:,}", path)
        measure(f"{name}: with my rank, {page['me']['rank']:,}", path, as_deep)
        measure(f"{name}: deep page, with my rank", f"{path}&cursor={page['me']['cursor']}", as_deep)
        measure(f"{name}: deep page that I am not on", f"{path}&cursor={deep_next}", as_deep)
    measure("standings with no undo: top page", "/standings/overall/all?clean=true", as_deep)
    measure("histogram", f"{board}/histogram")
    measure("replays", f"/dailies/{daily.variant}/{daily.date - timedelta(1)}/replays")
    measure("profile of the busiest player", "/players/regular")
    measure("rating history", f"/players/regular/ratings/{CROWDED}")
    measure("top ratings", f"/ratings/{CROWDED}")


def time_claims(watch: Stopwatch, label: str, daily: Daily, count: int, *, backlog: bool = False) -> None:
    """Clean wins, played through actions, by players new to the board: the most work that a claim can be."""
    players = [account(f"benchmark{number}") for number in range(count)]
    try:
        filed = [
            file_win(player, daily, over=number % 20 * 2, seconds=100 + number * 3, how="clean")
            for number, player in enumerate(players)
        ]
        before = boards.winners([daily])[daily.pk]
        if backlog:
            watch.time_worker(f"a claim in a backlog, {label}", count)
        else:
            calls: list[Any] = [partial(claims.verify, claim.pk) for claim in filed]
            watch.time(f"a claim alone, {label}", calls)
        assert boards.winners([daily])[daily.pk] == before + count
    finally:
        for player in players:
            services.delete_player(player)


def main(*, claims: int) -> None:
    watch = Stopwatch()
    crowded = Daily.objects.filter(variant=CROWDED).select_related("contest__deal").latest("date")
    time_calls(watch, crowded)
    # First, while the queue holds no other claims' tasks.
    time_claims(watch, "full board", crowded, claims, backlog=True)

    oldest = Daily.objects.aggregate(date=Min("date"))["date"]
    empty = plant_daily(CROWDED, REAL_DAYS, days_ago=(timezone.now().date() - oldest).days + 60)
    try:
        time_claims(watch, "empty board", empty, claims)
    finally:
        empty.contest.delete()
    time_claims(watch, "full board", crowded, claims)

    watch.table.title = (
        f"{connection.display_name}: {Player.objects.count():,} players, {Result.objects.count():,} results"
    )
    Console(width=110).print(watch.table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=positive(int), default=300)
    main(**vars(parser.parse_args()))
