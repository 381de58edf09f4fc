"""A client of the public API, the same against a server process or the app in this process."""

import itertools
import json
import time

from websockets.sync.client import connect

PASSWORD = "seven of hearts"
_numbers = itertools.count(1)


def until(condition, *, seconds=60, pause=0.02):
    """The first true value of `condition()`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(pause)
    return value


def expect(response, status, code=None):
    """The JSON of an answer that has this status and, for a refusal, this code."""
    assert response.status_code == status, response.text
    if code:
        assert response.headers["Content-Type"] == "application/problem+json"
        assert response.json()["code"] == code
        assert response.json()["detail"]
    return response.json() if response.content else None


class Api:
    """A stranger. `guest()` and `account()` give clients that are somebody."""

    def __init__(self, http, token=None, name=None):
        self.http, self.token, self.name = http, token, name

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def request(self, method, path, **options):
        return self.http.request(method, f"/api/v1{path}", headers=self.headers | options.pop("headers", {}), **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params or None)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def guest(self):
        return Api(self.http, expect(self.post("/guests"), 201)["token"])

    def account(self, name=None, **fields):
        """Called on a guest, that guest becomes the account."""
        name = name or f"player{next(_numbers)}"
        answer = expect(self.post("/players", username=name, password=PASSWORD, **fields), 201)
        return Api(self.http, answer["token"], name)

    def sign_in(self, name):
        return Api(self.http, expect(self.post("/tokens", username=name, password=PASSWORD), 201)["token"], name)

    def start(self, variant="russian", **choice):
        """Today's daily, unless a seed, difficulty or date is given."""
        response = self.post("/games", variant=variant, **(choice or {"daily": "today"}))
        assert response.status_code in (200, 201), response.text
        return response.json()

    def act(self, game, *actions):
        return self.post(f"/games/{game['id']}/actions", version=game["version"], actions=list(actions))

    def play(self, game, actions):
        """Apply actions in as few batches as a contest allows, and return the game."""
        actions = list(actions)
        while actions:
            size, response = len(actions), self.act(game, *actions)
            if response.status_code == 422 and response.json()["code"] == "unseen_card":
                size = response.json()["action_index"] + 1
                response = self.act(game, *actions[:size])
            game, actions = expect(response, 200), actions[size:]
        return game

    def submit(self, game, line):
        return expect(self.post(f"/games/{game['id']}/claims", line=list(line)), 202)

    def decided(self, claim):
        """The claim, once a worker has decided it."""
        return until(lambda: (now := expect(self.get(f"/claims/{claim['id']}"), 200))["status"] != "pending" and now)

    def socket(self, path, **options):
        """Only against a server process. Use it in a `with`."""
        url = f"ws://{self.http.base_url.netloc.decode()}/ws/v1{path}"
        headers = self.headers | options.pop("headers", {})
        return Frames(connect(url, additional_headers=headers, proxy=None, open_timeout=60, **options))


class Frames:
    def __init__(self, connection):
        self.connection = connection.__enter__()
        self.received = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def next(self, kind=None):
        """The next frame or, given a type, the next of that type."""
        deadline = time.monotonic() + 60
        while True:
            self.received.append(self.connection.recv(timeout=deadline - time.monotonic()))
            frame = json.loads(self.received[-1])
            if kind in (None, frame["type"]):
                return frame

    def act(self, game, *actions):
        self.send(type="actions", version=game["version"], actions=list(actions))
        return self.next()
