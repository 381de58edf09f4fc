"""Players who make random legal moves as fast as they are answered, or at a set pace."""

import asyncio
import json
import random
import time
from typing import Any

from websockets.asyncio.client import connect

MOVES_BEFORE_RESTART = 40


class Player:
    """One game over a socket. `latencies` gets the seconds that each move took."""

    def __init__(self, port: int, token: str, game: dict[str, Any]) -> None:
        self.port, self.token, self.game = port, token, game
        self.dice = random.Random(game["seed"])
        self.latencies: list[float] = []
        self.made = 0

    async def open(self) -> None:
        url = f"ws://127.0.0.1:{self.port}/ws/v1/games/{self.game['id']}"
        headers = {"Authorization": f"Bearer {self.token}"}
        self.socket = await connect(url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60)
        await self.socket.recv()

    async def close(self) -> None:
        await self.socket.close()

    async def exchange(self, batch: dict[str, Any]) -> dict[str, Any]:
        await self.socket.send(json.dumps({"type": "actions", **batch}))
        return json.loads(await self.socket.recv())["game"]

    async def play(self, moves: int, *, pause: float = 0.0) -> None:
        """With `pause`, moves come at random moments that many seconds apart on average."""
        for moment in sorted(self.dice.uniform(0, pause * moves) + time.perf_counter() for _ in range(moves)):
            if pause:
                await asyncio.sleep(moment - time.perf_counter())
            done = self.made == MOVES_BEFORE_RESTART or self.game["status"] != "playing"
            action = "restart" if done else self.dice.choice(self.game["legal_moves"])
            self.made = 0 if done else self.made + 1
            began, version = time.perf_counter(), self.game["version"]
            self.game = await self.exchange({"version": version, "actions": [action]})
            self.latencies.append(time.perf_counter() - began)
            assert self.game["version"] == version + 1


class RestPlayer(Player):
    """The same over one kept-alive HTTP connection, by hand so that the load takes little of the machine."""

    async def open(self) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def close(self) -> None:
        self.writer.close()

    async def exchange(self, batch: dict[str, Any]) -> dict[str, Any]:
        body = json.dumps(batch)
        self.writer.write(
            f"POST /api/v1/games/{self.game['id']}/actions HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        return json.loads(await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0])))
