"""The clubs, ladders, challenges and tournaments of `benchmarks.populate`, in proportion to its players.

`regular` is in the largest that each kind allows: a club whose every member has played every day for seven months, an
open and an ended challenge with every seat taken, and a full tournament of ten rounds. Every deal has the same winning
line, which is not its own. Outside those two challenges a game has one action, which stands for its last.
"""

import random
import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from competitions.challenges import models as challenges
from competitions.clubs import models as clubs
from competitions.clubs.services import results, schedule
from competitions.ladder import models as ladder
from competitions.tournaments import models as tournaments
from competitions.tournaments.services import placing
from games.engine import VARIANTS, deal
from games.engine.actions import State
from games.models import Action, Claim, Contest, Deal, Game
from live.models import Notice
from tests.support.deals import known_win

REGULAR, VARIANT, LARGEST = 1, "russian", "The largest"
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
SHARE_WON = 0.7
DAYS_OF_THE_LARGEST_CLUB = 215
PLAYERS_A_CLUB, PLAYERS_A_CHALLENGE, PLAYERS_A_CLIMBER, PLAYERS_A_TOURNAMENT = 100, 20, 10, 500
SEED, LINE = known_win(VARIANT)
STATE = State.dealt(deal(VARIANTS[VARIANT], SEED)).encode()


def store(rows: Iterable[Any]) -> None:
    """Each kind of row in one statement. Rows must come after the first of each kind that they refer to."""
    by_model: dict[Any, list[Any]] = {}
    for row in rows:
        by_model.setdefault(type(row), []).append(row)
    for model, same in by_model.items():
        model.objects.bulk_create(same)


class Competitions:
    def __init__(self, *, players: int, days: int) -> None:
        self.dice, self.now, self.players, self.days = random.Random(2), timezone.now(), players, days

    @transaction.atomic
    def add(self) -> None:
        for number in range(max(1, self.players // PLAYERS_A_CLUB)):
            self.add_club(number)
        for number in range(max(2, self.players // PLAYERS_A_CHALLENGE)):
            self.add_challenge(number)
        for player in range(1, max(1, self.players // PLAYERS_A_CLIMBER) + 1):
            self.add_climber(player, games=3 * self.days if player == REGULAR else self.dice.randint(1, 3))
        for number in range(max(2, self.players // PLAYERS_A_TOURNAMENT)):
            self.add_tournament(number)
        store(Notice(player_id=REGULAR, text="A challenge has ended.", link="/challenges") for _ in range(self.days))

    def field(self, size: int, *, with_regular: bool) -> list[int]:
        others = self.dice.sample(range(2, self.players + 1), min(size, self.players - 1))
        return [REGULAR, *others][:size] if with_regular else others

    def long_ago(self) -> datetime:
        return self.now - DAY - self.dice.random() * self.days * DAY

    def contest(self, kind: str, key: Any, opens_at: datetime, closes_at: datetime) -> Contest:
        known = {"verdict": "winnable", "difficulty": "medium", "line": " ".join(LINE), "par": len(LINE)}
        dealt = Deal(variant=VARIANT, seed=secrets.token_hex(16), use=Deal.Use.CONTEST, **known)
        return Contest(kind=kind, key=str(key), deal=dealt, opens_at=opens_at, closes_at=closes_at)

    def play(self, contest: Contest, players: Sequence[int], *, in_full: bool = False) -> list[Any]:
        """The contest's rows, and each player's game with its actions and perhaps a win."""
        rows: list[Any] = [contest.deal, contest]
        for player in players:
            game = Game(player_id=player, deal=contest.deal, contest=contest, started_at=contest.opens_at)
            taken = self.dice.random() * min(HOUR / 6, self.now - contest.opens_at)
            line = LINE if in_full else LINE[:1]
            rows.append(game)
            for version, move in enumerate(line, 1):
                at = game.started_at + taken * version / len(line)
                rows.append(Action(game=game, version=version, batch=version - 1, action=move, at=at, state=STATE))
            if self.dice.random() < SHARE_WON:
                won = {"status": "verified", "timed": True, "version": len(line), "line": contest.deal.line}
                rows.append(Claim(game=game, moves=len(LINE) + self.dice.randrange(40), received_at=at, **won))
        return rows

    def add_club(self, number: int) -> None:
        """The others have twelve members, of whom eight played on each of the last few days."""
        members = self.field(12 if number else clubs.MOST_MEMBERS, with_regular=number < clubs.MOST_CLUBS_JOINED - 2)
        members = members[::-1] if number else members
        terms = {"variants": [VARIANT], "time_zone": "UTC", "season": "week" if number else "month"}
        since = self.now - DAY * min(self.days, 3 if number else DAYS_OF_THE_LARGEST_CLUB)
        name = f"Club {number}" if number else LARGEST
        club = clubs.Club(name=name, **terms, created_at=since, visited_at=self.now)
        rows: list[Any] = [club]
        for player in members:
            role = clubs.Role.OWNER if player == members[0] else clubs.Role.MEMBER
            rows.append(clubs.Member(club=club, player_id=player, role=role, joined_at=since))
        deals = []
        for ago in range((self.now - since).days):
            date = club.date_at(self.now) - ago * DAY
            opens_at = schedule.midnight(club, date)
            contest = self.contest(clubs.KIND, club.pk, opens_at, opens_at + DAY)
            rows += self.play(contest, members[: 8 if number else None])
            deals.append(clubs.ClubDeal(contest=contest, club=club, date=date, variant=VARIANT, scoring=club.scoring))
        store([*rows, *deals])
        for closed in deals[1:]:
            results.keep(closed, self.now)

    def add_challenge(self, number: int) -> None:
        """The first is open and the second has just ended. The others were between two players."""
        full = number < 2
        players = self.field(challenges.MOST_PLAYERS if full else 2, with_regular=full or number % 10 == 0)
        closes_at = self.now + (30 * DAY, -HOUR)[number] if full else self.long_ago()
        challenge = challenges.Challenge(host_id=players[0], scoring="moves", seats=len(players), finished=number > 0)
        challenge.contest = self.contest(challenges.KIND, challenge.pk, min(closes_at, self.now) - HOUR, closes_at)
        rows = self.play(challenge.contest, players, in_full=full)
        games = [row for row in rows if isinstance(row, Game) and challenge.finished]
        store([*rows, challenge, *(challenges.FinalPlace(game=game, place=at) for at, game in enumerate(games, 1))])

    def add_climber(self, player: int, *, games: int) -> None:
        rating = round(self.dice.gauss(1500, 200))
        rows: list[Any] = [
            ladder.LadderRating(player_id=player, variant=VARIANT, mu=rating, rating=rating, games=games, games_to_go=0)
        ]
        for started_at in (self.long_ago() for _ in range(games)):
            contest = self.contest(ladder.KIND, VARIANT, started_at, started_at + HOUR)
            _, _, game, _, *won = played = self.play(contest, [player])
            entry = ladder.LadderGame(game=game, player_id=player, variant=VARIANT, started_at=started_at, version=1)
            entry.result, entry.ended_at = "won" if won else "resigned", contest.closes_at
            entry.expected, entry.rating, entry.change = SHARE_WON, rating + self.dice.randrange(50), 5 if won else -9
            rows += [*played, ladder.Measurement(deal=contest.deal, win_shares=[0.1, 0.3, 0.5, 0.7]), entry]
        store(rows)

    def add_tournament(self, number: int) -> None:
        """The first is the largest, and the second is as full but yet to come. The others had twenty players."""
        players = self.field(
            20 if number > 1 else tournaments.MOST_ENTRANTS, with_regular=number < 2 or number % 4 == 0
        )
        starts_at = self.now + 30 * DAY if number == 1 else self.long_ago()
        times = {"starts_at": starts_at, "series_starts_at": starts_at, "created_at": self.now, "time_zone": "UTC"}
        terms = {"round_count": 3 if number else tournaments.MOST_ROUNDS, "time_limit": 600, "pause": 60}
        tournament = tournaments.Tournament(
            name=LARGEST if number < 2 else f"Cup {number}",
            **{"maker_id": players[0], "variant": VARIANT, "bots": True, "listed": True, **times, **terms},
            finished_at=None if number == 1 else starts_at + 10 * HOUR,
        )
        store([tournament, *(tournaments.Entrant(tournament=tournament, player_id=player) for player in players)])
        for played in range(tournament.round_count if tournament.finished_at else 0):
            opens_at = starts_at + played * HOUR
            contest = self.contest(tournaments.KIND, tournament.pk, opens_at, opens_at + HOUR / 2)
            store(self.play(contest, players))
            round = tournament.rounds.create(number=played + 1, contest=contest, stage=tournaments.Round.Stage.SETTLED)
            placing.record(tournament, round, placing.outcomes(tournament, round, self.now), self.now)
