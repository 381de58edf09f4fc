"""Races through the public API."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime

import psycopg

from .api import expect
from .deals import known_win
from .server import Server

SEED, LINE = known_win()


def read(client, race):
    return expect(client.get(f"/races/{race['id']}"), 200)


def call(client, race, verb, **body):
    return client.post(f"/races/{race['id']}/{verb}", **body)


def lobby(maker, *others, variant="russian", **options):
    race = expect(maker.post("/races", variant=variant, **options), 201)
    for player in others:
        race = expect(call(player, race, "join"), 200)
    return race


def game_of(player, race):
    return expect(player.get(f"/games/{read(player, race)['game']}"), 200)


def column(race, name):
    """One field of every player, by seat."""
    return [player[name] for player in race["players"]]


def moment(race, name):
    return datetime.fromisoformat(race[name])


@contextmanager
def race_server(folder):
    """A real server with short waits, whose first three Russian races need no search."""
    with Server(folder, SAMESUIT_RACE_COUNTDOWN="0.5", SAMESUIT_PACER_WAIT="0.5") as server:
        server.python("for number in range(3): plant_stock('russian', number)")
        yield server


def query(server, statement, *values):
    """The first row of a statement on the server's database."""
    if url := server.env["DATABASE_URL"]:
        with psycopg.connect(url, options="-c timezone=UTC") as database:
            cursor = database.execute(statement.replace("?", "%s"), values)
            return cursor.description and cursor.fetchone()
    with closing(sqlite3.connect(server.folder / "data" / "samesuit.sqlite3", timeout=20)) as database, database:
        return database.execute(statement, values).fetchone()


def secrets_of(server, race):
    """The seed and a winning line of a race that has its deal."""
    statement = "SELECT seed, line FROM games_deal JOIN games_contest k ON deal_id = games_deal.id WHERE k.key = ?"
    seed, line = query(server, statement, race["id"])
    return seed, line.split()


def heard(socket, condition):
    """The first race on a race socket that has this status, or for which this function is true."""
    while True:
        race = socket.next("race")["race"]
        if condition(race) if callable(condition) else race["status"] == condition:
            return race


def name_of(player):
    """As races show it."""
    me = expect(player.get("/me"), 200)
    return me["username"] or f"{me['nickname']} (guest)"
