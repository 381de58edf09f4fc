"""Tournaments for tests. `Director` stands in for the clock and the worker, against the app in this process."""

from datetime import UTC, datetime, timedelta

from games.engine import VARIANTS, deal

from .api import expect
from .deals import known_win

TERMS = {"name": "Friday cup", "variant": "russian", "rounds": 2, "time_limit": 600, "pause": 30}


def ask(maker, *, seconds_ahead=10, **terms):
    starts_at = datetime.now(UTC) + timedelta(seconds=seconds_ahead)
    return maker.post("/tournaments", **TERMS | {"starts_at": starts_at.isoformat()} | terms)


def schedule(maker, *entrants, **terms):
    """The tournament's path."""
    path = f"/tournaments/{expect(ask(maker, **terms), 201)['id']}"
    for entrant in entrants:
        expect(entrant.post(f"{path}/join"), 200)
    return path


def game_of(player, path):
    return expect(player.get(f"/games/{expect(player.get(path), 200)['game']}"), 200)


def winning_line(game):
    """For a Russian game that is still at the deal, and is one of `known_win`'s."""
    top = game["position"]["columns"][-1]["cards"]
    wins = (known_win("russian", number) for number in range(4))
    return next(line for seed, line in wins if list(deal(VARIANTS["russian"], seed).columns[-1][-5:]) == top)


def play(player, path, moves=None, *, resign=False):
    """Play so many moves of the round's winning line, or all of it."""
    game = game_of(player, path)
    game = player.play(game, winning_line(game)[:moves])
    return expect(player.post(f"/games/{game['id']}/resign"), 200) if resign else game


def nicknamed(api, nickname):
    guest = api.guest()
    expect(guest.request("PATCH", "/me", json={"nickname": nickname}), 200)
    return guest


def table(viewer, path):
    return [(row["player"], row["place"], row["points"]) for row in expect(viewer.get(path), 200)["players"]]


def advance():
    from competitions.tournaments.services import running

    for tournament_id in running.due(datetime.now(UTC)):
        running.advance(tournament_id, datetime.now(UTC))


class Director:
    def __init__(self, clock, work):
        self.clock, self.work = clock, work

    def wait(self, seconds):
        """Let time pass with the server up, so that whatever falls due is done, at most a minute late."""
        while True:
            self.work("claims")
            advance()
            if seconds <= 0:
                return
            step = 1 if seconds <= 2 else min(seconds - 2, 50)
            self.clock.shift(timedelta(seconds=step))
            seconds -= step

    def outage(self, seconds):
        self.clock.shift(timedelta(seconds=seconds))
        self.work.lose()
