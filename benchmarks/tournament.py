"""A tournament of bots on PostgreSQL and Redis with two web processes, after a small one to compare sizes with.

    python -m benchmarks.tournament [--bots 1000] [--sockets]

Each bot listens on the event socket, and makes random legal moves at an even pace from the moment it has its cards.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from tests.support.api import Api, expect
from tests.support.backing import Postgres, Redis
from tests.support.server import SECRET_KEY, Server

from .load import Player, RestPlayer

SMALL_FIELD = 25
ROUNDS = 2
PAUSE_SECONDS = 12
OPENING_AT_ONCE = 50
# The bots are entered straight into the database, since signing up is slow on purpose.
MAKE_BOTS = """
from players import tokens
from players.models import Player
from django.db import transaction
from competitions.tournaments.models import Entrant
with transaction.atomic():
    bots = Player.objects.bulk_create(Player(username=f"bot-{{number:04}}", is_bot=True) for number in range({count}))
    print(*(tokens.issue(bot) for bot in bots))
    for tournament, size in {sizes}:
        Entrant.objects.bulk_create(Entrant(tournament_id=tournament, player=bot) for bot in bots[:size])
for number in range(4):
    plant_stock(number=number)
for number, level in enumerate(["easy", "medium", "hard", "expert"] * 3):
    plant_stock(seed=f"spare{{number}}", line=["draw"], difficulty=level)
"""
START = """
from competitions.tournaments.models import Tournament
now = datetime.now(UTC)
Tournament.objects.filter(pk="{id}").update(starts_at=now + timedelta(seconds={seconds}), due_at=now)
"""


@dataclass
class Measures:
    waits_for_cards: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    event_bytes: list[int] = field(default_factory=list)
    """For each bot, all that its event socket was sent up to the last round's cards."""
    watcher_frames: list[int] = field(default_factory=list)


@contextmanager
def cluster() -> Iterator[list[Server]]:
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        env = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url(), "SECRET_KEY": SECRET_KEY}
        yield [
            stack.enter_context(Server(stack.enter_context(tempfile.TemporaryDirectory()), parts=parts, **env))
            for parts in (("claims", "solver", "beat"), ())
        ]


async def open_socket(server: Server, path: str, token: str) -> ClientConnection:
    url, headers = f"ws://127.0.0.1:{server.port}/ws/v1{path}", {"Authorization": f"Bearer {token}"}
    socket = await connect(url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=120)
    await socket.recv()
    return socket


async def play_round(player: Player, pace: float, measures: Measures) -> None:
    closes_at = datetime.fromisoformat(player.game["closes_at"]).timestamp()
    moment = time.time() + random.uniform(0, pace)
    await asyncio.sleep(moment - time.time())
    await player.open()
    while time.time() < closes_at:
        await player.play(1)
        moment += pace
        await asyncio.sleep(moment - time.time())
    await player.close()
    measures.latencies += player.latencies


async def bot(server: Server, token: str, events: ClientConnection, options: Any, measures: Measures) -> None:
    rounds, received = [], 0
    async for text in events:
        frame, received = json.loads(text), received + len(text)
        if frame["type"] == "game_started":
            game = frame["game"]
            measures.waits_for_cards.append(time.time() - datetime.fromisoformat(game["started_at"]).timestamp())
            player = (Player if options.sockets else RestPlayer)(server.port, token, game)
            rounds.append(asyncio.create_task(play_round(player, options.pace, measures)))
            if len(rounds) == ROUNDS:
                break
    measures.event_bytes.append(received)
    await asyncio.gather(*rounds)


async def watch(socket: ClientConnection, measures: Measures) -> None:
    async for text in socket:
        measures.watcher_frames.append(len(text))
        if json.loads(text)["tournament"]["status"] == "finished":
            await socket.close()


async def run(servers: list[Server], tokens: list[str], made: dict[str, Any], options: Any) -> Measures:
    measures, turns = Measures(), asyncio.Semaphore(OPENING_AT_ONCE)
    sockets: list[ClientConnection] = []

    async def enter(number: int, token: str) -> asyncio.Task[None]:
        server = servers[number % len(servers)]
        async with turns:
            events = await open_socket(server, "/events", token)
        sockets.append(events)
        return asyncio.create_task(bot(server, token, events, options, measures))

    bots = await asyncio.gather(*(enter(number, token) for number, token in enumerate(tokens)))
    watcher = await open_socket(servers[1], f"/tournaments/{made['id']}", tokens[0])
    await asyncio.to_thread(servers[0].python, START.format(id=made["id"], seconds=made["pause"]))
    await asyncio.wait_for(watch(watcher, measures), ROUNDS * options.seconds + 300)
    # This also stops a bot that is still waiting for cards that never came.
    await asyncio.gather(*(socket.close() for socket in sockets))
    await asyncio.gather(*bots)
    return measures


def report(measures: Measures, answer: bytes) -> None:
    moves = statistics.quantiles([seconds * 1000 for seconds in measures.latencies], n=100)
    waits = measures.waits_for_cards
    print(f"{len(measures.event_bytes):,} bots, with a load average of {os.getloadavg()[0]:.1f} at the end")
    dealt = f"{len(waits):,} of {ROUNDS * len(measures.event_bytes):,} dealt"
    print(f"  cards: {dealt}, median {statistics.median(waits):.2f} s, the last {max(waits):.2f} s")
    print(f"  moves: {len(measures.latencies):,} made, median {moves[49]:.1f} ms, p99 {moves[98]:.1f} ms")
    print(f"  a bot's event socket: at most {max(measures.event_bytes):,} bytes in all")
    print(f"  a watcher: {len(measures.watcher_frames)} frames of at most {max(measures.watcher_frames):,} bytes")
    print(f"  GET of the finished tournament: {len(answer):,} bytes", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bots", type=int, default=1000)
    parser.add_argument("--pace", type=float, default=3, help="seconds between one bot's moves")
    parser.add_argument("--seconds", type=int, default=12, help="the length of a round")
    parser.add_argument("--sockets", action="store_true", help="move over each game's socket instead of REST")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    # This process holds every bot's sockets, and its collector's pauses would be timed as if they were the server's.
    gc.disable()
    with cluster() as servers:
        host, later = servers[0].api.account("host"), (datetime.now(UTC) + timedelta(days=1)).isoformat()
        terms = {"name": "Bots", "variant": "russian", "starts_at": later, "rounds": ROUNDS, "bots": True}
        fields = [
            (size, expect(host.post("/tournaments", **terms, time_limit=limit, pause=pause), 201))
            for size, limit, pause in ((SMALL_FIELD, 4, 2), (options.bots, options.seconds, PAUSE_SECONDS))
        ]
        sizes = [(made["id"], size) for size, made in fields]
        tokens = servers[0].python(MAKE_BOTS.format(count=max(options.bots, SMALL_FIELD), sizes=sizes)).split()
        for size, made in fields:
            measures = asyncio.run(run(servers, tokens[:size], made, options))
            report(measures, Api(host.http, tokens[0]).get(f"/tournaments/{made['id']}").content)


if __name__ == "__main__":
    main()
