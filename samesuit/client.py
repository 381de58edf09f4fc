"""A server's API, as a bot uses it."""

import re
import time
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any, Self

from . import answers
from .connection import Connection, given
from .online import OnlineGame

type Day = date | str
"""A date, or its text such as "2027-01-02", or "today"."""

SECONDS_BETWEEN_LOOKS_AT_A_TICKET = 1
SECONDS_BETWEEN_LOOKS_AT_A_TOURNAMENT = 5

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Client:
    """One player on one site. A refusal raises `RefusedError`, and a server that stays away `UnreachableError`.

    A call waits up to `patience` seconds for a server that is busy, still dealing or restarting.
    """

    def __init__(self, url: str = "http://127.0.0.1:8000", token: str | None = None, *, patience: float = 660) -> None:
        self._connection = Connection(url, token, patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def url(self) -> str:
        return self._connection.url

    @property
    def token(self) -> str | None:
        """Keep it, and give it to the next `Client`, to be the same player again."""
        return self._connection.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._connection.token = token

    # Any call of the API, by its path under /api/v1

    def get(self, path: str, /, **query: Any) -> Any:
        return self._connection.get(path, **query)

    def post(self, path: str, /, **body: Any) -> Any:
        """It is not sent again if its answer is lost."""
        return self.request("POST", path, **body)

    def request(self, method: str, path: str, /, **body: Any) -> Any:
        """For `PUT`, `PATCH` and `DELETE`."""
        return self._connection.call(method, path, body)

    def rows(self, path: str, /, **query: Any) -> Iterator[Any]:
        """Every row of a paged list."""
        return self._connection.rows(path, **query)

    def listen(self, path: str, *, timeout: float | None = None) -> Iterator[Any]:
        """The frames of a socket under /ws/v1, across any drops. `timeout` seconds without one raise `TimeoutError`."""
        for frame in self._connection.frames(path, quiet=timeout):
            if frame is None:
                raise TimeoutError(f"Nothing came from {path} for {timeout} s.")
            yield frame

    def _post_repeatable(self, path: str, /, **body: Any) -> Any:
        """For a call that changes nothing the second time."""
        return self._connection.call("POST", path, body, repeatable=True)

    # Players

    def sign_up(
        self, username: str, password: str, *, is_bot: bool = True, invite: str | None = None
    ) -> answers.Player:
        """Make an account, and be it. Only an invite-only server needs `invite`."""
        body = given(username=username, password=password, is_bot=is_bot, invite=invite)
        return self._become(self.post("/players", **body))

    def sign_in(self, username: str, password: str) -> answers.Player:
        return self._become(self.post("/tokens", username=username, password=password))

    def sign_in_as_guest(self) -> answers.Player:
        return self._become(self.post("/guests"))

    def me(self) -> answers.Player:
        return self.get("/me")

    def _become(self, answer: Any) -> answers.Player:
        self.token = answer["token"]
        return answer["player"]

    # Games

    def new_game(
        self,
        variant: str,
        seed: str | int | None = None,
        *,
        difficulty: str | None = None,
        daily: Day | None = None,
        club: str | None = None,
    ) -> OnlineGame:
        """Practice by `seed`, by `difficulty` or on any winnable deal; or the player's game in a `daily` or `club`."""
        body = given(variant=variant, seed=seed, difficulty=difficulty, daily=daily, club=club and _id(club))
        repeatable = daily == "today" or club is not None
        return OnlineGame(self._connection, self._connection.call("POST", "/games", body, repeatable=repeatable))

    def game(self, game_id: str) -> OnlineGame:
        return OnlineGame(self._connection, self.get(f"/games/{_id(game_id)}"))

    def games(self, variant: str | None = None, *, mode: str | None = None) -> Iterator[answers.GameSummary]:
        """The player's own, newest first."""
        return self.rows("/games", variant=variant, mode=mode)

    def events(self, *, timeout: float | None = None) -> Iterator[answers.Event]:
        """Everything that concerns the player. Each connection begins with a `hello` that has all that is waiting."""
        return self.listen("/events", timeout=timeout)

    def started_games(self, *, timeout: float | None = None) -> Iterator[OnlineGame]:
        """The player's games in open contests, then each race's or round's as it begins. None comes twice."""
        known: set[str] = set()
        for event in self.events(timeout=timeout):
            yield from self._new_games(event, known)

    def _new_games(self, event: answers.Event, known: set[str]) -> Iterator[OnlineGame]:
        for data in [event["game"]] if "game" in event else event.get("games", []):
            if data["id"] not in known:
                known.add(data["id"])
                yield OnlineGame(self._connection, data)

    # Dailies

    def daily(self, variant: str, day: Day = "today") -> answers.Daily:
        return self.get(f"/dailies/{variant}/{day}")

    def dailies(
        self, variant: str | None = None, *, first: Day | None = None, last: Day | None = None
    ) -> Iterator[answers.Daily]:
        """Newest first. `last` is today unless given, and `first` is `last`."""
        return self.rows("/dailies", **_days(variant, first, last))

    def leaderboard(
        self, variant: str, day: Day = "today", *, board: str = "moves", bots: bool = True
    ) -> Iterator[answers.Result]:
        return self.rows(f"/leaderboards/{variant}/{day}", board=board, bots=bots)

    def export_dailies(self, variant: str, *, first: Day, last: Day | None = None) -> Iterator[dict[str, Any]]:
        """Each closed daily of up to 31 days, with its `seed`, and with its ranked lines as `results`."""
        daily = None
        for row in self._connection.lines("/dailies/export", **_days(variant, first, last)):
            if daily and "commitment" not in row:
                daily["results"].append(row)
                continue
            if daily:
                yield daily
            daily = row | {"results": []}
        if daily:
            yield daily

    # The ladder

    def ladder_game(self, variant: str) -> OnlineGame:
        """A new rated game, or the one that is under way."""
        return OnlineGame(self._connection, self._post_repeatable("/ladder", variant=variant))

    def ladder_result(self, game: OnlineGame) -> answers.LadderGame:
        """What a ladder game did to the rating. For a win, this waits until it is verified."""
        if game.data["claim"]:
            game.wait_for_claim()
        return self.get(f"/games/{game.id}/ladder")

    def ladder(self, variant: str, *, bots: bool = True) -> Iterator[answers.LadderRow]:
        return self.rows(f"/ladder/{variant}", bots=bots)

    # Races

    def quick_match(self, variant: str, *, computer: str | None = None, pace: int | None = None) -> answers.Race:
        """Wait for an opponent. If none comes, take any `computer` (a strength) or `pace` (in seconds) given."""
        ticket = self._post_repeatable("/quick-match", variant=variant)
        while ticket["race"] is None:
            if ticket["pacer_offered"] and (computer or pace):
                path = "/quick-match/computer" if computer else "/quick-match/pacer"
                ticket = self._post_repeatable(path, **given(strength=computer, pace=pace))
            else:
                time.sleep(SECONDS_BETWEEN_LOOKS_AT_A_TICKET)
                ticket = self.get("/quick-match")
        return self.race(ticket["race"])

    def create_race(self, variant: str, *, time_limit: int | None = None) -> answers.Race:
        return self.post("/races", **given(variant=variant, time_limit=time_limit))

    def join_race(self, race_id: str) -> answers.Race:
        return self._post_repeatable(f"/races/{_id(race_id)}/join")

    def add_computer(self, race_id: str, strength: str = "expert") -> answers.Race:
        return self.post(f"/races/{_id(race_id)}/computers", strength=strength)

    def start_race(self, race_id: str) -> answers.Race:
        return self._post_repeatable(f"/races/{_id(race_id)}/start")

    def race(self, race_id: str) -> answers.Race:
        return self.get(f"/races/{_id(race_id)}")

    def race_game(self, race_id: str) -> OnlineGame:
        """Wait for the start, and give the player's game."""
        race = next(race for race in self._watch("race", race_id) if race["game"] or race["seat"] is None)
        if race["game"] is None:
            raise ValueError("This player has no seat in the race. Call join_race first.")
        return self.game(race["game"])

    def race_result(self, race_id: str) -> answers.Race:
        """Wait until the race has finished."""
        return next(race for race in self._watch("race", race_id) if race["status"] == "finished")

    def export_races(self, variant: str, *, first: Day, last: Day | None = None) -> Iterator[dict[str, Any]]:
        """The quick matches and the player's own races that finished in up to 31 days, with seeds and lines."""
        return self._connection.lines("/races/export", **_days(variant, first, last))

    def _watch(self, kind: str, key: str) -> Iterator[Any]:
        return (frame[kind] for frame in self.listen(f"/{kind}s/{_id(key)}") if frame["type"] == kind)

    # Challenges

    def create_challenge(
        self,
        variant: str,
        *,
        level: str | None = None,
        scoring: str | None = None,
        closes_at: datetime | str | None = None,
        seats: int | None = None,
        opponent: str | None = None,
    ) -> answers.Challenge:
        """Its host joins it like anyone else."""
        terms = given(level=level, scoring=scoring, closes_at=closes_at, seats=seats, opponent=opponent)
        return self.post("/challenges", variant=variant, **terms)

    def join_challenge(self, challenge_id: str) -> OnlineGame:
        """This starts the player's clock."""
        return self.game(self._post_repeatable(f"/challenges/{_id(challenge_id)}/join")["game"])

    def challenge(self, challenge_id: str) -> answers.Challenge:
        return self.get(f"/challenges/{_id(challenge_id)}")

    # Tournaments

    def tournaments(
        self, variant: str | None = None, *, status: str | None = None, own: bool = False
    ) -> Iterator[answers.TournamentSummary]:
        """The public ones that bots may join, or else the player's `own`. The latest start comes first."""
        which = {"list": "own"} if own else {"list": "public", "bots": "true"}
        return self.rows("/tournaments", variant=variant, status=status, **which)

    def create_tournament(
        self, name: str, variant: str, starts_at: datetime | str, *, bots: bool = True, **terms: Any
    ) -> answers.Tournament:
        """The player is entered. Among the terms are `rounds`, `time_limit`, `pause` and `listed`."""
        return self.post("/tournaments", name=name, variant=variant, starts_at=starts_at, bots=bots, **terms)

    def join_tournament(self, tournament_id: str) -> answers.Tournament:
        return self._post_repeatable(f"/tournaments/{_id(tournament_id)}/join")

    def tournament(self, tournament_id: str) -> answers.Tournament:
        return self.get(f"/tournaments/{_id(tournament_id)}")

    def tournament_games(self, tournament_id: str) -> Iterator[OnlineGame]:
        """The player's game in each round, as it opens. It ends when the tournament has finished."""
        tournament = self.tournament(tournament_id)
        if tournament["me"] is None:
            raise ValueError("This player is not in the tournament. Call join_tournament first.")
        known: set[str] = set()
        # The event socket brings the cards at the instant that a round opens, but does not tell of the end.
        for event in self._connection.frames("/events", quiet=SECONDS_BETWEEN_LOOKS_AT_A_TOURNAMENT):
            for game in self._new_games(event, known) if event else ():
                if game.data["tournament"] == tournament["id"]:
                    yield game
            tournament = self.tournament(tournament_id)
            has_played_the_last = tournament["round"] == tournament["rounds"] and tournament["game"] in known
            if has_played_the_last or tournament["status"] == "finished":
                break
        next(each for each in self._watch("tournament", tournament_id) if each["status"] == "finished")

    # Clubs

    def join_club(self, club_id: str, invite: str) -> answers.ClubSummary:
        """Its link is /clubs/{club_id}/join/{invite}. Then `new_game(variant, club=club_id)` plays today's deal."""
        return self._post_repeatable(f"/clubs/{_id(club_id)}/join", invite=invite)

    def clubs(self) -> Iterator[answers.ClubSummary]:
        return self.rows("/clubs")

    def club_standings(self, club_id: str, period: str | None = None) -> list[answers.ClubStanding]:
        return self.get(f"/clubs/{_id(club_id)}/standings", period=period)["results"]


def _days(variant: str | None, first: Day | None, last: Day | None) -> dict[str, Any]:
    return {"variant": variant, "from": first, "to": last}


def _id(text: str) -> str:
    """People share links, so a link will do for the id in it."""
    if not (isinstance(text, str) and (found := _UUID.search(text))):
        raise ValueError(f'{text!r:.50} is neither an id nor a link with one. The id of an answer is answer["id"].')
    return found[0]
