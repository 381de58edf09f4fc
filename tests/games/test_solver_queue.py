"""The solver's workers are shared fairly, and an answer that is known costs nothing."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from games import tasks
from games.models import Analysis
from tests.support.api import expect
from tests.support.deals import known_win

SEED, LINE = known_win()


def ask(player, question, seed):
    game = player.start(seed=str(seed))
    expect(player.get(f"/games/{game['id']}/{question}"), 202)
    return game["id"]


def answered():
    return {str(game) for game in Analysis.objects.filter(answer__isnull=False).values_list("game", flat=True)}


def test_hints_come_first_and_players_take_turns(api):
    greedy, other, stuck = api.guest(), api.guest(), api.guest()
    reviews = [ask(greedy, "analysis", seed) for seed in range(6)]
    review, hint = ask(other, "analysis", 6), ask(stuck, "hint", 7)
    order = []
    for _ in range(8):
        tasks.answer_next()
        order += answered() - set(order)
    assert order == [hint, reviews[0], review, *reviews[1:]]


def test_one_players_reviews_never_take_a_second_worker(api):
    greedy = api.guest()
    first, _ = ask(greedy, "analysis", 1), ask(greedy, "analysis", 2)
    Analysis.objects.filter(game=first).update(taken_until=timezone.now() + timedelta(minutes=1))
    tasks.answer_next()
    assert not answered()
    hint = ask(greedy, "hint", 3)
    tasks.answer_next()
    assert answered() == {hint}


def test_a_class_at_one_address_pays_once_for_each_position(api, work, settings):
    settings.RATES = settings.RATES | {"solver_by_address": "2/600"}
    with time_machine.travel("2027-03-01 12:00Z", tick=False):
        pupils = [api.guest() for _ in range(5)]
        for moves in 0, 3:
            games = [pupil.play(pupil.start(seed=SEED), LINE[:moves]) for pupil in pupils]
            for status in 202, 200:
                answers = [
                    expect(pupil.get(f"/games/{g['id']}/hint"), status) for pupil, g in zip(pupils, games, strict=True)
                ]
                work("solver")
            assert answers[0]["move"] in games[0]["legal_moves"]
            assert answers == answers[:1] * 5
