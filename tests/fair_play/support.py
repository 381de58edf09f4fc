"""Playing dailies through the API, at a chosen pace."""

from datetime import timedelta

from django.contrib.auth.models import Permission
from django.test import Client

from games.engine import VARIANTS, deal
from games.engine.actions import State, advance
from live.models import Notice
from players import tokens
from players.models import Player
from tests.support.api import Api, expect
from tests.support.deals import known_win


class Table:
    def __init__(self, api, clock, work):
        self.api, self.clock, self.work = api, clock, work

    def person(self, name, **fields):
        """With no password, which would take longer to hash than a test takes to run."""
        return Api(self.api.http, tokens.issue(Player.objects.create(username=name, **fields)), name)

    def play(self, client, variant, actions=None, *, seconds_a_batch=5.0):
        """On today's daily, a batch for each new card. A win gets its quick checks, and its claim is returned."""
        seed, line = known_win(variant)
        self.clock.shift(1)
        game, batch = client.start(variant), []
        rules, actions = VARIANTS[variant], list(actions or line)
        states = [State.dealt(deal(rules, seed))]
        for number, action in enumerate(actions, 1):
            states.append(advance(rules, states[-1], action, states.__getitem__))
            batch.append(action)
            if states[-1].unseen != states[-2].unseen or number == len(actions):
                self.clock.shift(timedelta(seconds=seconds_a_batch))
                game, batch = expect(client.act(game, *batch), 200), []
        self.work("claims")
        return game["claim"] and self.claim(client, game["claim"])

    def claim(self, client, claim):
        return expect(client.get(f"/claims/{claim['id']}"), 200)

    def names(self, variant, **query):
        """Who is on the moves, time and clean boards."""
        pages = (
            expect(self.api.get(f"/leaderboards/{variant}/today", board=board, **query), 200)
            for board in ("moves", "time", "clean")
        )
        return [sorted(row["player"] for row in page["results"]) for page in pages]


def inbox(name):
    return list(Notice.objects.filter(player__username=name).order_by("pk").values_list("text", flat=True))


def browser_of(name):
    browser = Client()
    browser.force_login(Player.objects.get(username=name))
    return browser


def staff(name="sam", *permissions):
    member = Player.objects.create(username=name, is_staff=True)
    member.user_permissions.set(Permission.objects.filter(codename__in=permissions or ["change_case"]))
    return browser_of(name)


def case_page(name, variant, day="today"):
    return f"/staff/{variant}/{day}/{Player.objects.get(username=name).pk}"
