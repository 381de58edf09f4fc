"""The time of every page, call, socket and quick command, on data that `benchmarks.populate` has made.

    python -m benchmarks.calls DATA [DATA ...]

Each DATA is a data folder or a PostgreSQL URL, and is copied first. Give a small one and a large one to see whether
anything grows with the data. PostgreSQL gets a private Redis, and workers in processes of their own.
"""

import argparse
import json
import re
import secrets
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx
from rich.console import Console
from rich.table import Column, Table

from tests.support.api import PASSWORD, Api, expect, until
from tests.support.backing import Redis, database_copy
from tests.support.routes import addresses
from tests.support.server import SECRET_KEY, Server

Timings = Iterator[tuple[str, float]]

TRIES = 7
ROOMY = {f"SAMESUIT_RATE_{name}": "100000/1" for name in ("EXPORTS", "ACTIONS", "SOCKETS", "CLUBS")}
CSRF = "x" * 32
SIGN_IN = f"""
from django.conf import settings
from django.test import Client
from players.models import Player
regular = Player.objects.get(username="regular")
regular.set_password({PASSWORD!r}); regular.save()
for player in (regular, Player.objects.create_superuser("staff")):
    browser = Client(); browser.force_login(player)
    print(settings.SESSION_COOKIE_NAME + "=" + browser.session.session_key)
"""
# The supply is filled so that no search runs meanwhile.
FIND_THE_LARGEST = """
import json
from competitions.challenges.models import Challenge
from competitions.clubs.models import Club
from competitions.ladder.models import LadderGame, Measurement
from competitions.tournaments.models import Tournament
for number, level in enumerate(["easy", "medium", "hard", "expert"] * 25):
    deal = plant_stock(seed=f"spare{number}", line=known_win()[1], difficulty=level)
    Measurement.objects.create(deal=deal, win_shares=[0.1, 0.3, 0.5, 0.7])
club = Club.objects.get(name="The largest")
going_on, ended = Challenge.objects.filter(host=1).order_by("contest")[:2]
played, coming = Tournament.objects.filter(name="The largest").order_by("starts_at")
ids = {"club": club, "open challenge": going_on, "ended challenge": ended, "tournament": played}
ids |= {"coming tournament": coming, "ladder game": LadderGame.objects.filter(player=1).first()}
rest = {"invite": club.invite, "member": club.members.last().pk, "entrant": played.entrants.last().pk}
print(json.dumps([{name: str(row.pk) for name, row in ids.items()}, rest]))
"""
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<=/)\d+(?=/|$)")


class Visit:
    """`regular`, the player with the most history, in a browser and as a program; and a member of staff."""

    def __init__(self, server: Server) -> None:
        self.server, self.http = server, server.api.http
        self.browser, self.staff = (
            {"Cookie": f"{session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
            for session in server.python(SIGN_IN).split()
        )
        self.regular: Api = server.api.sign_in("regular")
        self.game = self.regular.start("purple", seed=secrets.token_hex(4))
        self.race = expect(self.regular.post("/races", variant="russian"), 201)
        self.ids, self.largest = json.loads(server.python(FIND_THE_LARGEST))
        self.ids |= {"game": self.game["id"], "race": self.race["id"]}
        self.yesterday = str(datetime.now(UTC).date() - timedelta(days=1))
        self.times: dict[str, list[float]] = defaultdict(list)

    def label(self, address: str) -> str:
        """The same on any data."""
        names = {value: name for name, value in self.ids.items()}
        address = address.replace(self.yesterday, "yesterday").replace(self.largest["invite"], "{invite}")
        return ID.sub(lambda found: f"{{{names.get(found[0], 'id')}}}", address)

    def reads(self) -> Timings:
        """Every route that answers a GET. A download grows with what it holds."""
        self.ids["claim"] = self.regular.submit(self.game, ["draw"])["id"]
        values: dict[str, list[Any]] = {"variant": ["russian"], "day": ["today", self.yesterday], "name": ["regular"]}
        values |= {"seed": ["1"], "scope": ["overall"], "period": ["week", "all"], "round": [1], "player_id": [1]}
        values |= {name: [value] for name, value in self.largest.items()} | {"id": list(self.ids.values())}
        club, last_month = f"/clubs/{self.ids['club']}", datetime.now(UTC).replace(day=1) - timedelta(days=1)
        of_a_month = (club, *(f"/api/v1{club}/{part}" for part in ("standings", "standings/csv", "days")))
        days = f"variant=russian&from={last_month:%Y-%m}-01&to={last_month:%Y-%m-%d}"
        with_queries = [f"{each}?period={last_month:%Y-%m}" for each in of_a_month]
        with_queries += [f"/api/v1/{kind}/export?{days}" for kind in ("dailies", "races")]
        for address in (*addresses(values), *with_queries, "/api/v1/tournaments?list=public"):
            get = partial(self.http.get, address, headers=self.staff if "/staff" in address else self.browser)
            if (answer := get()).status_code == 200:
                if "Content-Disposition" in answer.headers:
                    yield f"Download {self.label(address)}", milliseconds(get, tries=1)
                else:
                    yield f"GET {self.label(address)}", milliseconds(get)
            assert not answer.is_server_error, address

    def writes(self) -> Timings:
        regular, stranger, game = self.regular, self.server.api, self.game
        guests = [stranger.guest() for _ in range(TRIES)]
        calls: dict[str, Callable[[], object]] = {
            "actions": lambda: game.update(expect(regular.act(game, "draw"), 200)),
            "claims": partial(regular.post, f"/games/{game['id']}/claims", line=["draw"] * 100),
            "games, by seed": lambda: regular.post("/games", variant="spider-4", seed=secrets.token_hex(4)),
            "games, today's": partial(regular.post, "/games", variant="russian", daily="today"),
            "guests": partial(stranger.post, "/guests"),
            "players": lambda: stranger.post("/players", username=secrets.token_hex(8), password=PASSWORD),
            "tokens": partial(stranger.post, "/tokens", username="regular", password=PASSWORD),
            "tokens, as a guest": lambda: guests.pop().sign_in("regular"),
            "races": partial(regular.post, "/races", variant="russian"),
            "quick-match": partial(regular.post, "/quick-match", variant="russian"),
        }
        return ((f"POST {name}", milliseconds(call)) for name, call in calls.items())

    def competing(self) -> Timings:
        """Calls that can be made only once, so each try takes a new competition from its start to its end."""
        for _ in range(TRIES):
            friend = self.server.api.guest()
            for life in (self._club, self._challenge, self._tournament, self._race):
                life(friend)
            self._timed("POST", f"/games/{self._timed('POST', '/ladder', variant='russian')['id']}/resign")
            self._timed("POST", "/notices/read", up_to=2**31 - 1)
            self._timed("PATCH", "/me/settings", felt="blue")
            for step in ("pause", "resume"):
                self._timed("POST", f"/games/{self.game['id']}/{step}")
        return ((name, statistics.median(times)) for name, times in self.times.items())

    def _club(self, friend: Api) -> None:
        made = self._timed("POST", "/clubs", name="Timed", variants=["russian"], time_zone="UTC")
        club, largest = f"/clubs/{made['id']}", f"/clubs/{self.ids['club']}"
        self._timed("POST", f"{club}/join", by=friend, invite=made["invite"])
        _, member = expect(self.regular.get(f"{club}/members"), 200)["results"]
        self._timed("POST", "/games", by=friend, variant="russian", club=made["id"])
        self._timed("PATCH", f"{club}/members/{member['id']}", role="removed")
        for step in ("invite", "close", "leave"):
            self._timed("POST", f"{club}/{step}")
        self._timed("PATCH", largest, name=secrets.token_hex(4))
        for method in ("PUT", "DELETE"):
            self._timed(method, f"{largest}/days/{self.yesterday}/russian/voids/{self.largest['member']}")

    def _challenge(self, friend: Api) -> None:
        challenge = f"/challenges/{self._timed('POST', '/challenges', variant='russian')['id']}"
        for player in (friend, self.regular):
            expect(player.post(f"/games/{self._timed('POST', f'{challenge}/join', by=player)['game']}/resign"), 200)
        self._timed("POST", f"{challenge}/end")
        self._timed("POST", f"/challenges/{self.ids['ended challenge']}/back")

    def _tournament(self, friend: Api) -> None:
        later = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        made = self._timed("POST", "/tournaments", name="Timed", variant="russian", starts_at=later, rounds=3)
        self._timed("POST", f"/tournaments/{made['id']}/join", by=friend)
        self._timed("DELETE", f"/tournaments/{made['id']}")
        for step in ("leave", "join"):
            self._timed("POST", f"/tournaments/{self.ids['coming tournament']}/{step}")

    def _race(self, friend: Api) -> None:
        race = f"/races/{expect(self.regular.post('/races', variant='russian'), 201)['id']}"
        self._timed("POST", f"{race}/join", by=friend)
        self._timed("POST", f"{race}/reactions", by=friend, reaction="good_luck")
        self._timed("POST", f"{race}/computers", strength="beginner")
        self._timed("DELETE", f"{race}/computers/3")
        self._timed("POST", f"{race}/start")

    def _timed(self, method: str, path: str, *, by: Api | None = None, **body: Any) -> Any:
        answers = []
        taken = milliseconds(lambda: answers.append((by or self.regular).request(method, path, json=body or None)), 1)
        self.times[f"{method} /api/v1{self.label(path)}"].append(taken)
        assert answers[0].is_success, (path, answers[0].text)
        return answers[0].json() if answers[0].content else None

    def sockets(self) -> Timings:
        def first_frame(path: str) -> None:
            with self.regular.socket(path) as socket:
                socket.next()

        game = self.game
        paths = {"game": f"/games/{game['id']}", "race": f"/races/{self.race['id']}"}
        paths |= {"board": "/leaderboards/russian/today", "tournament": f"/tournaments/{self.ids['tournament']}"}
        for name, path in (paths | {"player's events": "/events"}).items():
            yield f"Socket: first frame of a {name}", milliseconds(partial(first_frame, path))
        with self.regular.socket(paths["game"]) as socket:
            socket.next()
            yield "Socket: a move", milliseconds(lambda: game.update(socket.act(game, "draw")["game"]))

    def admin(self) -> Timings:
        """Every list, whole and searched, and its first row. Then the changes that most follows from."""
        rows = {}
        for listing in dict.fromkeys(re.findall(r'href="(/admin/\w+/\w+/)"', self._as_staff("/admin/").text)):
            search = f"{listing}?q=regular"
            screens = {listing: listing, search: search}
            if found := re.findall(rf'href="({listing}[^/"]+/change/)', self._as_staff(search).text):
                screens[f"{listing}{{id}}"], rows[listing.split("/")[-2]] = found[0], found[-1]
            yield from ((f"GET {name}", milliseconds(partial(self._as_staff, at))) for name, at in screens.items())

        def toggle(row: str, field: str, **others: str) -> float:
            forms = cycle([others | {field: "on"}, others])
            return milliseconds(lambda: self._submit(rows[row], self.staff, next(forms)))

        yield "Admin: void or restore an early placing", toggle("placing", "voided")
        yield "Admin: mark or unmark as a bot", toggle("player", "is_bot", username="regular", is_active="on")
        # An odd number of tries ends with the account active.
        yield "Admin: suspend or restore", toggle("player", "is_active", username="regular")

    def commands(self) -> Timings:
        for command in ("help", "check", "migrate"):
            yield f"samesuit {command}", milliseconds(partial(self.server.run, command), tries=3)

    def leaving(self) -> Timings:
        """The account's deletion, and what it costs another player for as long as a worker is on it."""
        other = self.server.api.guest()
        game, waits = other.start("purple", seed="1"), []
        password = {"current": PASSWORD}
        yield "POST /account/delete", milliseconds(partial(self._submit, "/account/delete", self.browser, password), 1)

        def gone() -> bool:
            waits.append(milliseconds(lambda: game.update(expect(other.act(game, "draw", "undo"), 200)), 1))
            return "/change/" not in self._as_staff("/admin/players/player/?q=regular").text

        until(gone, seconds=600, pause=0.1)
        yield "Meanwhile, another player's slowest move", max(waits)

    def _as_staff(self, address: str) -> httpx.Response:
        return self.http.get(address, headers=self.staff, follow_redirects=True)

    def _submit(self, address: str, headers: dict[str, str], form: dict[str, str]) -> None:
        answer = self.http.post(address, headers=headers, data=form)
        assert answer.is_redirect, answer.text
        assert not re.search("login|sign-in", answer.headers["Location"])


def milliseconds(call: Callable[[], object], tries: int = TRIES) -> float:
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        if isinstance(answer := call(), httpx.Response):
            answer.raise_for_status()
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def measure(data: str) -> dict[str, float]:
    with ExitStack() as stack:
        folder, env = stack.enter_context(tempfile.TemporaryDirectory()), dict(ROOMY)
        if "://" in data:
            env |= {"DATABASE_URL": stack.enter_context(database_copy(data)), "SECRET_KEY": SECRET_KEY}
            env["REDIS_URL"] = stack.enter_context(Redis()).url()
        else:
            shutil.copytree(data, Path(folder) / "data")
        visit = Visit(stack.enter_context(Server(folder, **env)))
        steps = (visit.commands, visit.reads, visit.writes, visit.competing, visit.sockets, visit.admin, visit.leaving)
        return {name: taken for step in steps for name, taken in step()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="+", metavar="DATA")
    sources = parser.parse_args().data
    runs = [measure(data) for data in sources]
    table = Table("Median ms", *(Column(Path(data).name, justify="right") for data in sources), box=None)
    for name in sorted(runs[-1], key=lambda name: -runs[-1][name]):
        table.add_row(name, *(f"{run[name]:.1f}" if name in run else "" for run in runs))
    Console(width=140).print(table)


if __name__ == "__main__":
    main()
