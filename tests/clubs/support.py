"""Clubs for tests, with deals whose winning line is known."""

import itertools
from datetime import datetime, timedelta

from django.utils import timezone

from competitions.clubs.models import Member
from competitions.clubs.services import dealing
from games.models import Action, Claim, Game
from games.services import contests
from players.models import Player
from tests.support.api import expect
from tests.support.deals import known_win, plant_stock

SEED, LINE = known_win()
_numbers = itertools.count()


def moment(text):
    return datetime.fromisoformat(text)


def stock(count=1, variant="russian", **fields):
    """Deals for the supply. Their line is not their own, so they are for games that are planted or never won."""
    return [plant_stock(variant, seed=f"club-{next(_numbers)}", line=["t1-t2"], **fields) for _ in range(count)]


class Club:
    """A club made over the API. Its calls are made by `owner` unless `by` names another client."""

    def __init__(self, owner, **settings):
        settings = {"name": "Tuesday Club", "variants": ["russian"], "time_zone": "UTC"} | settings
        made = expect(owner.post("/clubs", **settings), 201)
        self.owner, self.id, self.invite = owner, made["id"], made["invite"]

    @classmethod
    def stored(cls, row, owner):
        """For a club that was made some other way."""
        club = cls.__new__(cls)
        club.owner, club.id, club.invite = owner, str(row.pk), row.invite
        return club

    def call(self, method, path="", *, by=None, **body):
        return (by or self.owner).request(method, f"/clubs/{self.id}{path}", json=body or None)

    def get(self, path="", *, by=None):
        return expect(self.call("GET", path, by=by), 200)

    def join(self, client):
        return self.call("POST", "/join", by=client, invite=self.invite)

    def add(self, *clients):
        for client in clients:
            expect(self.join(client), 200)
        return clients

    def roles(self, *, by=None):
        return {row["player"]: row["role"] for row in self.get("/members", by=by)["results"]}

    def number(self, name):
        return Member.objects.get(club=self.id, player__username=name).pk

    def give(self, name, role, *, by=None):
        return self.call("PATCH", f"/members/{self.number(name)}", by=by, role=role)

    def start(self, client, variant="russian"):
        return client.post("/games", variant=variant, club=self.id)

    def standings(self, period="", *, by=None):
        rows = self.get(f"/standings?period={period}" if period else "/standings", by=by)["results"]
        return [(row["rank"], row["player"], row["points"]) for row in rows]

    def plant(self, variant="russian", **moves):
        """Each named member's game on today's deal: a verified win in that many moves or, for None, an attempt."""
        now = timezone.now()
        for name, count in moves.items():
            player = Player.objects.get(username=name)
            if not Game.objects.filter(
                contest__key=self.id, contest__closes_at__gt=now, deal__variant=variant
            ).exists():
                stock(3, variant)
            game, _ = contests.enter(dealing.find(player, variant, self.id, now), player, now)
            Action.objects.create(game=game, version=1, batch=0, action="restart", at=now)
            if count:
                won = {"status": "verified", "timed": True, "is_clean": True, "received_at": now + timedelta(minutes=3)}
                Claim.objects.create(game=game, moves=count, line="", **won)
