"""Bots who keep winning today's daily through any fault, and remember what they were told."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
from websockets.exceptions import WebSocketException

from .api import Api, expect, until
from .deals import known_win

SEED, LINE = known_win()
# A win, then two more claims, then from the top.
ROUND = (*LINE, "undo", LINE[-1], "undo", LINE[-1], "restart")


class Regular:
    """Plays over REST, and sends the same again until it is answered."""

    def __init__(self, api):
        self.api = api.account(is_bot=True)
        self.game = self.api.start()
        self.acknowledged, self.claims, self.refusals = [], set(), set()

    def send(self, action):
        """The game, or a refusal's code."""
        answer = self.api.act(self.game, action).json()
        return answer.get("code", answer)

    def play(self, done):
        while not done.wait(0.01):
            self.step()

    def step(self):
        action = ROUND[len(self.acknowledged) % len(ROUND)]
        try:
            answer = self.send(action)
        except httpx.TransportError, OSError, WebSocketException:
            answer = "disconnected"
        if isinstance(answer, str):
            self.refusals.add(answer)
            time.sleep(0.05)
            return False
        assert answer["version"] == self.game["version"] + 1
        self.game = answer
        self.acknowledged.append(action)
        self.claims |= {answer["claim"]["id"]} if answer["claim"] else set()
        return True

    def history(self):
        actions, page = [], {"next": f"/api/v1/games/{self.game['id']}/actions"}
        while page["next"]:
            page = expect(self.api.http.get(page["next"], headers=self.api.headers), 200)
            actions += [entry["action"] for entry in page["results"]]
        return actions


class SocketRegular(Regular):
    frames = None

    def send(self, action):
        try:
            if self.frames is None:
                self.frames = self.api.socket(f"/games/{self.game['id']}")
            self.frames.send(type="actions", version=self.game["version"], actions=[action])
            while (frame := self.frames.next())["type"] != "error":
                if frame["type"] == "game" and frame["game"]["version"] > self.game["version"]:
                    return frame["game"]
            return frame["code"]
        except OSError, WebSocketException:
            self.frames = None
            raise


class Crowd:
    """Two regulars on each server. Leaving the `with` checks that nothing they were told was lost or done twice."""

    def __init__(self, *servers):
        self.server = servers[0]
        self.regulars = [kind(Api(server.api.http)) for server in servers for kind in (Regular, SocketRegular)]

    def __enter__(self):
        self.done, self.threads = Event(), ThreadPoolExecutor(len(self.regulars))
        self.playing = [self.threads.submit(regular.play, self.done) for regular in self.regulars]
        self.plays_on()
        return self

    def __exit__(self, failure, *error):
        try:
            if not failure:
                self.plays_on(len(ROUND))
        finally:
            self.done.set()
            self.threads.shutdown()
        if not failure:
            self._check()

    def plays_on(self, actions=20):
        """Wait until everyone has had this many more actions acknowledged."""
        goals = [len(regular.acknowledged) + actions for regular in self.regulars]
        for regular, goal, thread in zip(self.regulars, goals, self.playing, strict=True):
            until(lambda r=regular, g=goal, t=thread: (t.done() and t.result()) or len(r.acknowledged) >= g)

    @property
    def refusals(self):
        return set().union(*(regular.refusals for regular in self.regulars))

    def _check(self):
        assert self.refusals <= {"disconnected", "unavailable"}
        for regular in self.regulars:
            until(regular.step)
            assert regular.history() == regular.acknowledged
            assert {regular.api.decided({"id": claim})["status"] for claim in regular.claims} == {"verified"}
            if getattr(regular, "frames", None):
                regular.frames.connection.close()
        board = expect(self.server.api.get("/leaderboards/russian/today", size=100, bots="true"), 200)
        names = [row["player"] for row in board["results"]]
        assert len(names) == len(set(names)) == board["total"]
        for regular in self.regulars:
            assert regular.api.name in names
            assert expect(regular.api.get("/me/profile"), 200)["ranked_wins"] == 1
