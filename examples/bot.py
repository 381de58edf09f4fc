"""A bot that wins today's Russian daily: python examples/bot.py [URL]

Run it with the Python that has Samesuit installed, such as .venv/bin/python, because it borrows the solver.

It knows only the cards that it has seen. It guesses the face-down cards, solves the guess at home, and plays that line
until a new card turns up. Restarting is free, so it then guesses again with one more card known. The last guess is the
deal itself.
"""

import argparse
import random
import secrets
import sys
from typing import Any

from games.engine import VARIANTS, Card, Move, Position, VisiblePosition, replay
from games.engine.deal import lay_out
from games.solver.par import shorten
from games.solver.search import solve
from samesuit import Client, Game, RefusedError, UnreachableError

RUSSIAN = VARIANTS["russian"]


class Api(Client):
    def call(self, path: str, body: dict[str, object] | None = None) -> Any:
        """GET, or POST with a body, for a program that reads the API's JSON itself."""
        return self.get(path) if body is None else self.post(path, **body)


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


def win(game: Game) -> None:
    """One batch for each of the 21 face-down cards and one to win, far below a game's limit of 20,000 actions."""
    memory = Memory(game.position)
    while game.status != "won":
        game.play(*["restart"] * bool(game.moves), *map(str, memory.plan()))
        memory.look_at(game.position)


def sign_up(description: str) -> tuple[Api, str]:
    """A new bot account, and its name, on the server that the command line gives."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000", help="the site (default: %(default)s)")
    name = f"bot-{secrets.token_hex(3)}"
    try:
        client = Api(parser.parse_args().url)
        client.sign_up(name, secrets.token_urlsafe(), is_bot=True)
    except (ValueError, RefusedError, UnreachableError) as error:
        sys.exit(str(error))
    return client, name


def main() -> None:
    client, name = sign_up(__doc__)
    game = client.new_game(RUSSIAN.key, daily="today")
    print(f"{name} is playing the {RUSSIAN.title} daily of {game.data['daily']}")
    win(game)
    print(f"Won in {game.moves} moves, after {game.version} actions in all")
    claim = game.wait_for_claim()
    if claim["rank"] is None:
        sys.exit(f"The win is {claim['status']}, and not ranked: {claim['reason'] or 'the daily had closed'}")
    print(f"Verified against a par of {claim['par']}: {name} has rank {claim['rank']} on the bots' board")


if __name__ == "__main__":
    main()
