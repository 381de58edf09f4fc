"""A bot that wins today's Russian daily: python examples/bot.py [URL]

Run it with the Python that has Samesuit installed, such as .venv/bin/python, because it borrows the solver.

It talks to the public API alone, and knows only the cards that it has seen. It guesses the face-down cards, solves the
guess at home, and plays that line until a new card turns up. Restarting is free, so it then guesses again with one more
card known. The last guess is the deal itself.
"""

import argparse
import json
import random
import secrets
import sys
import time
from dataclasses import dataclass
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from games.engine import VARIANTS, Card, Move, Position, VisiblePosition, replay
from games.engine.deal import lay_out
from games.solver.par import shorten
from games.solver.search import solve

RUSSIAN = VARIANTS["russian"]


@dataclass
class Api:
    url: str
    token: str = ""

    def call(self, path: str, body: dict[str, object] | None = None) -> Any:
        """GET, or POST with a body. Waits while the daily is being made (503) or when told to slow down (429)."""
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/v1{path}", data, headers)
        while True:
            try:
                with urlopen(request, timeout=30) as response:
                    return json.load(response)
            except HTTPError as error:
                if error.code not in (429, 503) or not (wait := error.headers["Retry-After"]):
                    sys.exit(f"{request.full_url} answered {error.code}: {error.read(500).decode(errors='replace')}")
                print(f"{error.reason}: trying again in {wait} s")
                time.sleep(float(wait))
            except URLError as error:
                sys.exit(f"Cannot reach {self.url} ({error.reason}). Is `samesuit serve` running?")


class Memory:
    """Each column as it was dealt, from its lowest card seen so far."""

    def __init__(self, deal: VisiblePosition) -> None:
        self.columns = [list(column["cards"]) for column in deal["columns"]]
        self.unseen = [column["hidden"] for column in deal["columns"]]

    def look_at(self, position: VisiblePosition) -> None:
        for index, column in enumerate(position["columns"]):
            if column["hidden"] < self.unseen[index]:
                self.columns[index].insert(0, column["cards"][0])
                self.unseen[index] -= 1

    def guess(self) -> Position:
        seen = {card for column in self.columns for card in column}
        others = [card for card in RUSSIAN.pack.cards if card not in seen]
        random.shuffle(others)
        pack: list[Card] = []
        for column, unseen in zip(self.columns, self.unseen, strict=True):
            pack += [others.pop() for _ in range(unseen)] + column
        return lay_out(RUSSIAN, tuple(pack))

    def plan(self) -> tuple[Move, ...]:
        """A line from the deal that turns one new card or, once all are known, the shortest that wins."""
        line = None
        # Every daily can be won, so some guess can.
        while line is None:
            guess = self.guess()
            line = solve(RUSSIAN, guess, budget=1).line
        # The server refuses a batch that goes on past a card which it shows for the first time.
        for played, position in enumerate(replay(RUSSIAN, guess, line).positions):
            if any(hidden < unseen for hidden, unseen in zip(position.hidden, self.unseen, strict=True)):
                return line[:played]
        return shorten(RUSSIAN, guess, line, budget=2).line or line


def sign_up(description: str) -> tuple[Api, str]:
    """A new bot account, and its name, on the server that the command line gives."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000", help="the site (default: %(default)s)")
    url = parser.parse_args().url
    if not url.startswith(("http://", "https://")):
        parser.error(f"the address starts with http:// or https://, as in http://{url}")
    api, name = Api(url.rstrip("/").removesuffix("/api/v1")), f"bot-{secrets.token_hex(3)}"
    api.token = api.call("/players", {"username": name, "password": secrets.token_urlsafe(), "is_bot": True})["token"]
    return api, name


def main() -> None:
    api, name = sign_up(__doc__)
    game = api.call("/games", {"variant": RUSSIAN.key, "daily": "today"})
    print(f"{name} is playing the {RUSSIAN.title} daily of {game['daily']}")

    # One batch for each of the 21 face-down cards and one to win, far below a game's limit of 20,000 actions.
    memory = Memory(game["position"])
    while game["status"] != "won":
        actions = ["restart"] * bool(game["moves"]) + [str(move) for move in memory.plan()]
        game = api.call(f"/games/{game['id']}/actions", {"version": game["version"], "actions": actions})
        memory.look_at(game["position"])
    print(f"Won in {game['moves']} moves, after {game['version']} actions in all")

    while (claim := api.call(f"/claims/{game['claim']['id']}"))["status"] == "pending":
        time.sleep(0.1)
    if claim["status"] != "verified":
        sys.exit(f"The win was rejected: {claim['reason']}")
    me = api.call(f"/leaderboards/{RUSSIAN.key}/{game['daily']}?board=moves&bots=true")["me"]
    if me is None:
        sys.exit("The win was verified, but the daily had closed, so it is not ranked")
    print(f"Verified against a par of {claim['par']}: {name} has rank {me['rank']} on the bots' board")


if __name__ == "__main__":
    main()
