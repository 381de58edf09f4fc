"""Durable moves a second per core, beside the textbook implementation, and latency with a crowd connected.

    python -m benchmarks.moves [--only sqlite|postgresql] [--crowd]

A rate is moves divided by the CPU time of the server, PostgreSQL and Redis together. The load's own is left out.
"""

import argparse
import asyncio
import resource
import secrets
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psutil

from tests.support.backing import Postgres, Redis
from tests.support.server import ROOT, SAMESUIT, Server

from .load import Player, RestPlayer

VARIANTS = ("russian", "purple")
MOVES_A_TURN = 5
TEXTBOOK = (sys.executable, "-m", "benchmarks.textbook")
UNLIMITED = {f"SAMESUIT_RATE_{name}": "1000000/1" for name in ("ACTIONS", "GUESTS")}


@contextmanager
def deployment(database: str, command: tuple[str, ...]) -> Iterator[tuple[Server, list[Any]]]:
    """A fresh server, and it with whatever stands behind it."""
    with ExitStack() as stack:
        env, backing = {**UNLIMITED, "PYTHONPATH": str(ROOT)}, []
        if database == "postgresql":
            backing = [stack.enter_context(Postgres()), stack.enter_context(Redis())]
            env |= {"DATABASE_URL": backing[0].url(), "REDIS_URL": backing[1].url()}
        server = stack.enter_context(
            Server(stack.enter_context(tempfile.TemporaryDirectory()), command=command, parts=(), **env)
        )
        yield server, [server, *backing]


def cpu_seconds(services: list[Any]) -> float:
    parents = [psutil.Process(service.process.pid) for service in services]
    return sum(sum(process.cpu_times()[:4]) for parent in parents for process in (parent, *parent.children()))


def seat(server: Server, kind: type[Player], count: int, run: str) -> list[Player]:
    guests = [server.api.guest() for _ in range(count)]
    return [
        kind(server.port, guest.token, guest.start(VARIANTS[number % len(VARIANTS)], seed=f"{run}-{number}"))
        for number, guest in enumerate(guests)
    ]


async def rates(sides: list[tuple[list[Player], list[Any]]], moves: int) -> list[float]:
    """Each side is its players and its services. They take short turns, since a shared machine's speed drifts."""
    everyone = [player for players, _ in sides for player in players]
    for player in everyone:
        await player.open()
    await asyncio.gather(*(player.play(10) for player in everyone))
    turns, spent = max(1, moves // MOVES_A_TURN), [0.0] * len(sides)
    for _ in range(turns):
        for index, (players, services) in enumerate(sides):
            before = cpu_seconds(services)
            await asyncio.gather(*(player.play(MOVES_A_TURN) for player in players))
            spent[index] += cpu_seconds(services) - before
    await asyncio.gather(*(player.close() for player in everyone))
    return [len(players) * turns * MOVES_A_TURN / seconds for (players, _), seconds in zip(sides, spent, strict=True)]


async def crowd(server: Server, players: list[Player], *, moves_a_second: int, seconds: int) -> str:
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    for player in players:
        await player.open()
    pause = len(players) / moves_a_second
    await asyncio.gather(*(player.play(round(seconds / pause), pause=pause) for player in players))
    each = (process.memory_info().rss - before) / len(players)
    await asyncio.gather(*(player.close() for player in players))
    cuts = statistics.quantiles([latency * 1000 for player in players for latency in player.latencies], n=100)
    return f"median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, {each / 1000:.0f} KB a socket"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=("sqlite", "postgresql"))
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("--moves", type=int, default=200, help="for each player")
    parser.add_argument("--crowd", action="store_true", help="2,000 sockets making 500 moves a second for a minute")
    options = parser.parse_args()
    run, limits = secrets.token_hex(4), resource.getrlimit(resource.RLIMIT_NOFILE)
    for database in [options.only] if options.only else ["sqlite", "postgresql"]:
        if options.crowd:
            resource.setrlimit(resource.RLIMIT_NOFILE, (1024, limits[1]))
            with deployment(database, SAMESUIT) as (server, _):
                # For the players' ends of the sockets. The server has started already, so it is left to raise its own.
                resource.setrlimit(resource.RLIMIT_NOFILE, (4096, limits[1]))
                players = seat(server, Player, 2000, run)
                print(f"{database}: {asyncio.run(crowd(server, players, moves_a_second=500, seconds=60))}")
            continue
        for name, kind in (("websocket", Player), ("REST", RestPlayer)):
            with ExitStack() as stack:
                both = [stack.enter_context(deployment(database, command)) for command in (TEXTBOOK, SAMESUIT)]
                sides = [(seat(server, kind, options.players, run), services) for server, services in both]
                textbook, ours = asyncio.run(rates(sides, options.moves))
            print(f"{database} {name}: textbook {textbook:.0f}/s, Samesuit {ours:.0f}/s, {ours / textbook:.1f}x")


if __name__ == "__main__":
    main()
