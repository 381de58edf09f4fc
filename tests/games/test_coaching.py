import pytest

from games import signals
from games.models import Analysis
from games.services import analyses, blind_reviews
from games.tasks import SEARCHES
from tests.games.test_analyses import answer
from tests.support.api import expect
from tests.support.deals import known_win, plant_stock

SEED, LINE = known_win("russian", 2)
LOST_LINE = (*LINE[:10], "t4-t2:13")


def test_chances_list_every_legal_move_best_first_and_mark_the_game(api, work):
    player = api.guest()
    game = player.play(player.start(seed=SEED), LINE[:3])

    found = answer(player, game, "chances", work)

    assert found.keys() == {"version", "chance", "moves", "hint"}
    chances = [row["chance"] for row in found["moves"]]
    assert sorted(row["move"] for row in found["moves"]) == sorted(game["legal_moves"])
    assert (chances, found["chance"]) == (sorted(chances, reverse=True), max(chances))
    assert found["hint"]["move"] in game["legal_moves"]
    assert expect(player.get(f"/games/{game['id']}"), 200)["assisted"]


def test_chances_use_the_promise_of_a_win_and_cards_seen_before_an_undo(api, work):
    def chance(actions):
        player = api.guest()
        game = player.start(seed=SEED)
        return answer(player, player.play(game, actions) if actions else game, "chances", work)["chance"]

    unpromised = chance([])
    assert chance([*LINE, "restart"]) == 1 > unpromised
    plant_stock(seed=SEED, line=LINE, use="pool")
    assert chance([]) > unpromised


def test_a_hint_follows_the_plan_of_the_one_before(api, work):
    player = api.guest()
    game = player.play(player.start(seed=SEED), [*LINE, "restart"])
    plans = []
    for _ in range(3):
        game = player.play(game, [answer(player, game, "chances", work)["hint"]["move"]])
        plans.append(Analysis.objects.filter(kind="chances").latest("version").answer["plan"]["line"].split())
    assert plans[2] == plans[1][1:] == plans[0][2:]


def test_hints_do_not_use_up_the_allowance_for_long_searches(api, settings):
    settings.RATES = settings.RATES | {"solver": "0/600", "chances": "1/100000000"}
    player = api.guest()
    expect(player.get(f"/games/{player.start(seed='1')['id']}/chances"), 202)
    expect(player.get(f"/games/{player.start(seed='2')['id']}/chances"), 429, "rate_limited")


def test_a_review_answers_after_one_turn_and_lets_other_questions_pass_as_it_sharpens(api, work, monkeypatch):
    monkeypatch.setattr(blind_reviews, "SECONDS_A_TURN", 0)
    plant_stock(seed=SEED, line=LINE, use="pool")
    player, heard = api.guest(), []
    game = player.play(player.start(seed=SEED), LOST_LINE)
    path = f"/games/{game['id']}"

    def hear(game, accuracy, **_):
        heard.append((str(game.pk), accuracy))

    signals.game_reviewed.connect(hear)
    work("solver")
    expect(player.get(f"{path}/review"), 202)
    analyses.answer_next(SEARCHES)
    first = expect(player.get(f"{path}/review"), 200)
    assert (first["done"], first["mistakes"], len(first["chances"])) == (False, [], len(LOST_LINE) + 1)

    expect(player.get(f"{path}/analysis"), 202)
    analyses.answer_next(SEARCHES)
    assert expect(player.get(f"{path}/analysis"), 200)["verdict"] == "unwinnable"

    work("solver")
    last = expect(player.get(f"{path}/review"), 200)
    assert (last["done"], last["line"]) == (True, list(LOST_LINE))
    assert None not in last["chances"]
    assert last["mistakes"][-1]["move"] == LOST_LINE[-1]
    assert heard == [(game["id"], last["accuracy"])]
    assert expect(player.get(path), 200)["version"] == game["version"]


@pytest.mark.parametrize("question", ["chances", "review"])
def test_a_game_with_no_moves_and_a_won_one_both_get_an_answer(api, work, question):
    player = api.guest()
    game = player.start(seed=SEED)
    assert answer(player, game, question, work)["version"] == 0
    won = answer(player, player.play(game, LINE), question, work)
    assert won.get("chances", [won.get("chance")])[-1] == 1
