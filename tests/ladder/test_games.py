"""Starting, playing and ending ladder games over REST."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random
from threading import Barrier

import pytest
from django.db import connections
from django.utils import timezone

from competitions.ladder import tasks
from competitions.ladder.models import LadderGame, LadderRating, Measurement
from games.models import Deal, Game
from games.services import analyses, restoring, supply
from games.signals import game_changed, game_reviewed
from players.models import Player
from tests.support.api import expect
from tests.support.deals import known_win
from tests.support.ladder import MIDDLING, listed, lose, me, plant_measured, result, start

SEED, LINE = known_win()
DAY = timedelta(days=1)


def play_until_stuck(player, game):
    chance = Random(1)
    while game["status"] == "playing":
        game = expect(player.act(game, chance.choice(game["legal_moves"])), 200)
    assert game["status"] == "stuck"
    return game


def test_an_open_game_has_no_undo_no_help_and_no_word_of_its_deal(api):
    ada = api.account()
    game = ada.play(start(ada, seed=SEED, line=LINE), LINE[:2])
    assert (game["mode"], game["ladder"], game["seed"]) == ("ladder", "russian", None)
    for action in "undo", "restart":
        expect(ada.act(game, action), 422, "illegal_move")
    for call in "hint", "analysis":
        expect(ada.get(f"/games/{game['id']}/{call}"), 403, "deal_open")
    expect(ada.post(f"/games/{game['id']}/claims", line=LINE), 403, "deal_open")
    shown = result(ada, game)
    assert (shown["result"], shown["win_shares"], shown["expected"]) == ("open", None, None)
    assert expect(ada.post("/ladder", variant="russian"), 200) == game
    assert start(ada, "purple")["id"] != game["id"]


def test_a_win_counts_once_its_claim_is_verified_and_opens_the_review(api, work):
    ada = api.account("Ada")
    game = ada.play(start(ada, seed=SEED, line=LINE), LINE)
    expect(ada.post(f"/games/{game['id']}/resign"), 200)
    expect(ada.post("/ladder", variant="russian"), 503, "dealing")
    assert (result(ada, game)["result"], me(ada)["games"], listed(api)) == ("open", 0, [])

    work("claims")
    assert expect(ada.get(f"/games/{game['id']}"), 200)["seed"] == SEED
    expect(ada.get(f"/games/{game['id']}/analysis"), 202)
    tasks.sweep()
    won = result(ada, game)
    assert (won["result"], won["rating"], won["win_shares"]) == ("won", 1500 + won["change"], list(MIDDLING))
    assert won["change"] > 0
    assert me(ada) == {"rank": 1, "player": "Ada", "rating": won["rating"], "games": 1, "provisional": True}


def test_resigning_loses_once_and_the_next_game_is_on_a_new_deal(api):
    ada = api.account()
    lost = lose(ada)
    expect(ada.post(f"/games/{lost['game']}/resign"), 200)
    assert (lost["result"], me(ada)["games"], me(ada)["rating"]) == ("resigned", 1, lost["rating"])
    assert lost["rating"] < 1500
    expect(ada.post("/ladder", variant="russian"), 503, "dealing")
    game = start(ada)
    history = expect(ada.get("/ladder/russian/games"), 200)["results"]
    assert [(each["game"], each["result"]) for each in history] == [(game["id"], "open"), (lost["game"], "resigned")]


def test_getting_stuck_loses_and_winning_afterwards_changes_nothing(api, work):
    ada = api.account()
    game = play_until_stuck(ada, start(ada, seed=SEED, line=LINE))
    assert LadderGame.objects.get().result == "stuck"
    before = me(ada)
    assert ada.play(game, ["restart", *LINE])["status"] == "won"
    work("claims")
    assert (result(ada, game)["result"], me(ada)) == ("stuck", before)
    assert before["rating"] < 1500


@pytest.mark.parametrize("catch_up", [lambda ada: tasks.sweep(), me], ids=["sweep", "reading"])
def test_a_dead_end_whose_signal_was_lost_still_counts(api, monkeypatch, catch_up):
    ada = api.account()
    monkeypatch.setattr(game_changed, "send", lambda *args, **kwargs: [])
    play_until_stuck(ada, start(ada, seed=SEED, line=LINE))
    assert LadderGame.objects.get().result == "open"
    catch_up(ada)
    assert LadderGame.objects.get().result == "stuck"


@pytest.mark.parametrize("catch_up", [lambda ada: tasks.sweep(), me], ids=["sweep", "reading"])
def test_a_game_is_lost_a_week_after_its_last_move(api, clock, catch_up):
    ada = api.account()
    game = start(ada, seed=SEED, line=LINE)
    for move in LINE[:2]:
        clock.shift(7 * DAY - timedelta(minutes=1))
        catch_up(ada)
        game = ada.play(game, [move])
        assert game["seed"] is None
    clock.shift(7 * DAY)
    catch_up(ada)
    assert LadderGame.objects.get().result == "abandoned"
    assert "counts as lost" in expect(ada.get("/notices"), 200)["results"][0]["text"]
    assert me(ada)["rating"] < 1500


def test_requests_that_come_at_once_get_one_game(api):
    ada, together = api.account(), Barrier(4)
    for _ in range(4):
        plant_measured()

    def ask(_):
        together.wait()
        try:
            return ada.post("/ladder", variant="russian")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(ask, range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert {answer.json()["id"] for answer in answers} == {str(Game.objects.get().pk)}
    assert Deal.objects.filter(use="contest").count() == 1


def test_the_deal_suits_the_player_and_never_goes_to_anyone_else(api):
    ada, bob = api.account(), api.account()
    LadderRating.objects.create(player=Player.objects.get(username=ada.name), variant="russian", mu=950, sigma=80)
    hopeless, middling, easy = (plant_measured(shares=each) for each in ([0] * 4, MIDDLING, [0.5, 0.8, 0.95, 1]))
    plant_measured(shares=[0] * 4)
    for player, deal in (ada, easy), (bob, middling):
        game = expect(player.post("/ladder", variant="russian"), 201)
        expect(player.post(f"/games/{game['id']}/resign"), 200)
        assert Game.objects.get(pk=game["id"]).deal == deal
    assert Deal.objects.get(use="pool") == hopeless
    assert not Deal.objects.filter(games__isnull=False).exclude(use="contest").exists()


def test_the_last_deals_are_left_for_other_competitions(api):
    plant_measured()
    supply.withdraw(Deal.objects.get(seed="reserve-0"))
    expect(api.account().post("/ladder", variant="russian"), 503, "dealing")


def test_on_an_empty_server_workers_find_and_measure_a_deal(api, work):
    ada = api.guest()
    expect(ada.post("/ladder", variant="purple-hard"), 503, "dealing")
    work("solver")
    game = expect(ada.post("/ladder", variant="purple-hard"), 201)
    deal = Game.objects.get(pk=game["id"]).deal
    assert deal.verdict == "winnable"
    assert len(Measurement.objects.get(deal=deal).win_shares) == 4


def test_a_restored_backup_cancels_an_open_game_and_forgets_measured_deals(api):
    ada = api.account()
    game = start(ada)
    plant_measured()
    restoring.replace_exposed_deals(timezone.now())
    assert (result(ada, game)["result"], me(ada)["games"], me(ada)["rating"]) == ("cancelled", 0, 1500)
    assert Measurement.objects.count() == 1


def test_a_worker_finds_the_accuracy_of_the_rated_moves_alone(api, work):
    ada = api.account()
    game = play_until_stuck(ada, start(ada, seed=SEED, line=LINE))
    game = ada.play(game, ["restart", LINE[0]])
    work.lose()
    analyses.wake_a_worker()
    work("solver")
    accuracy = result(ada, game)["accuracy"]
    assert 0 <= accuracy < 100
    game_reviewed.send(Game, game=Game.objects.get(), version=game["version"], accuracy=100)
    assert result(ada, game)["accuracy"] == accuracy


def test_outsiders_and_bad_input_are_refused(api, work):
    ada, eve = api.account(), api.account()
    game = start(ada)
    expect(eve.get(f"/games/{game['id']}/ladder"), 404, "not_found")
    expect(eve.post(f"/games/{game['id']}/resign"), 404, "not_found")
    expect(eve.post("/games", variant="russian", ladder="russian"), 400, "malformed")
    assert expect(eve.get("/ladder/russian/games"), 200)["results"] == []
    assert result(ada, game)["result"] == "open"
    expect(ada.get(f"/games/{ada.start(seed='1')['id']}/ladder"), 404, "not_found")
    expect(api.post("/ladder", variant="russian"), 401, "unauthenticated")
    expect(ada.post("/ladder", variant="chess"), 400, "malformed")
    expect(api.get("/ladder/chess"), 404, "not_found")
    for query in {"cursor": "x"}, {"bots": "maybe"}, {"size": 0}:
        expect(api.get("/ladder/russian", **query), 400, "malformed")
