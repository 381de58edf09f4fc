"""Have a real server deal the next day of many clubs at once, and time what other people wait for meanwhile.

    python -m benchmarks.clubs [--clubs 1000] [--variants russian,purple,...]

Each club plays one variant, and every fourth asks for a level. A visitor makes moves throughout, and every few seconds
a newcomer starts a club and asks for its first deal. Both are timed before the clubs exist and while they are dealt.
"""

import argparse
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle

import psutil
from rich.console import Console
from rich.table import Table

from games.management.standalone import positive
from tests.support.api import Api, expect, until
from tests.support.server import Server

VARIANTS = "russian,purple,klondike-1,klondike-3,yukon,scorpion,freecell"
SECONDS_BEFORE = 60
SECONDS_BETWEEN_MOVES = 0.2
MOVES_BETWEEN_NEWCOMERS = 15
DEALT = "SELECT COUNT(DISTINCT club_id) FROM clubs_clubdeal JOIN clubs_club ON id = club_id WHERE name = 'Measured'"
# They get the time zone in which it is now past 13:00, so their one day opens in 10 to 11 hours.
PLANT = """
from datetime import timedelta
from django.utils import timezone
from competitions.clubs.models import WEEKDAYS, Club
from competitions.clubs.services import schedule
now, variants, levels = timezone.now(), {variants}, ("easy", "medium", "hard", "expert")
zones = (Club(time_zone=f"Etc/GMT{{offset:+}}") for offset in range(-12, 12))
zone = next(club for club in zones if now.astimezone(club.zone).hour == 13)
day = zone.date_at(now) + timedelta(days=1)
Club.objects.bulk_create(
    Club(
        name="Measured", variants=[variants[number % len(variants)]], days=[WEEKDAYS[day.weekday()]],
        level="" if number % 4 else levels[number // 4 % 4], time_zone=zone.time_zone,
        created_at=now, visited_at=now, next_deal_at=schedule.midnight(zone, day),
    )
    for number in range({clubs})
)
"""


def first_deal(api: Api, variant: str) -> float:
    """The seconds that the owner of a new club waits for its cards."""
    owner = api.account()
    club = expect(owner.post("/clubs", name="Newcomers", variants=[variant], time_zone="UTC"), 201)
    began = time.perf_counter()
    until(lambda: owner.post("/games", variant=variant, club=club["id"]).is_success, seconds=600, pause=0.1)
    waited = time.perf_counter() - began
    expect(owner.post(f"/clubs/{club['id']}/leave"), 204)
    return waited


def visit_until(done: Callable[[], bool], api: Api, variants: list[str]) -> dict[str, list[float]]:
    visitor, turns = api.guest(), cycle(variants)
    game, moves, deals = visitor.start("klondike-1", seed="1"), list[float](), list[float]()
    while not done():
        for _ in range(MOVES_BETWEEN_NEWCOMERS):
            began = time.perf_counter()
            game = expect(visitor.act(game, "undo" if game["moves"] else "draw"), 200)
            moves.append(time.perf_counter() - began)
            time.sleep(SECONDS_BETWEEN_MOVES)
        deals.append(first_deal(api, next(turns)))
    return {"A move": moves, "A new club's first deal": deals}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clubs", type=positive(int), default=1000)
    parser.add_argument("--variants", type=lambda text: text.split(","), default=VARIANTS)
    options = parser.parse_args()
    # Par is searched for once a deal is played, which is no part of dealing.
    rates = {"SAMESUIT_RATE_PARS": "0/60", "SAMESUIT_RATE_SIGN_UPS": "100000/60"}
    with tempfile.TemporaryDirectory() as folder, Server(folder, **rates) as server:

        def all_dealt() -> bool:
            with closing(sqlite3.connect(f"{folder}/data/samesuit.sqlite3")) as database:
                return database.execute(DEALT).fetchone()[0] == options.clubs

        process = psutil.Process(server.process.pid)
        for variant in options.variants:
            first_deal(server.api, variant)
        # The solver has compiled by now. Let it fill the supply.
        until(lambda: process.cpu_percent(2) < 10, seconds=600)
        quiet_until = time.monotonic() + SECONDS_BEFORE
        before = visit_until(lambda: time.monotonic() > quiet_until, server.api, options.variants)

        server.python(PLANT.format(clubs=options.clubs, variants=options.variants))
        began, cpu = time.monotonic(), sum(process.cpu_times()[:2])
        during = visit_until(all_dealt, server.api, options.variants)
        took, cpu = time.monotonic() - began, sum(process.cpu_times()[:2]) - cpu

    table = Table("Milliseconds", "When", "Count", "Median", "Slowest 1%", "Slowest")
    for what in before:
        for when, times in ("before", before[what]), ("while dealing", during[what]):
            figures = statistics.median(times), sorted(times)[len(times) * 99 // 100], max(times)
            table.add_row(what, when, str(len(times)), *(f"{1000 * seconds:.0f}" for seconds in figures))
    Console().print(table)
    print(f"{options.clubs:,} clubs were dealt in {took:.0f} s, with {cpu:.0f} CPU seconds in the server.")


if __name__ == "__main__":
    main()
