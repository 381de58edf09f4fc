import pytest
import time_machine

from games.engine import VARIANTS, deal, parse_move, replay
from games.services import sweeping
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily

SEED, LINE = known_win()


def answer(player, game, question, work):
    response = player.get(f"/games/{game['id']}/{question}")
    if response.status_code == 202:
        work("solver")
        response = player.get(f"/games/{game['id']}/{question}")
    return expect(response, 200)


@pytest.mark.parametrize("variant", ["russian", "purple"])
def test_following_hints_wins_without_a_loop_and_the_game_says_so(api, work, variant):
    player, (seed, line) = api.guest(), known_win(variant)
    game = player.play(player.start(variant, seed=seed), line[:3])
    assert not game["assisted"]
    met = []
    while game["status"] != "won":
        assert game["position"] not in met
        met.append(game["position"])
        game = player.play(game, [answer(player, game, "hint", work)["move"]])
    assert game["assisted"]


def test_a_lost_deal_has_no_hint_and_no_losing_move(api, work):
    player = api.guest()
    game = player.start(seed="1")
    game = player.play(game, game["legal_moves"][:1])
    assert answer(player, game, "hint", work) == {"version": 1, "verdict": "unwinnable", "move": None}
    review = answer(player, game, "analysis", work)
    assert (review["verdict"], review["losing_move_index"]) == ("unwinnable", None)
    assert (review["last_winnable"], review["first_lost"]) == (None, 0)


def test_the_review_finds_the_losing_move_and_a_win_from_before_it(api, work):
    player = api.guest()
    game = player.start(seed=SEED)
    while game["status"] == "playing" and game["moves"] < 30:
        game = player.play(game, game["legal_moves"][-1:])
    review = answer(player, game, "analysis", work)
    assert review["verdict"] == "unwinnable"
    assert review["last_winnable"] == review["losing_move_index"] == review["first_lost"] - 1
    rescued = review["line"][: review["losing_move_index"]] + review["rescue"]
    assert replay(VARIANTS["russian"], deal(VARIANTS["russian"], SEED), map(parse_move, rescued)).won


def test_reviewing_a_win_does_not_mark_it_assisted(api, work):
    player = api.guest()
    game = player.play(player.start(seed=SEED), LINE)
    assert answer(player, game, "analysis", work)["verdict"] == "winnable"
    assert not expect(player.get(f"/games/{game['id']}"), 200)["assisted"]


@pytest.mark.parametrize("question", ["hint", "analysis", "chances", "review"])
def test_the_solver_answers_nobody_about_an_open_deal_until_it_closes(api, work, question):
    daily, player = plant_daily(), api.guest()
    games = player.start(), player.start(seed=SEED), player.start("yukon", seed=SEED)
    for game in games:
        expect(player.get(f"/games/{game['id']}/{question}"), 403, "deal_open")
    with time_machine.travel(daily.closes_at):
        found = answer(player, games[0], question, work)
        assert found["verdict"] == "winnable" if question in ("hint", "analysis") else found["version"] == 0


def test_a_burst_of_ten_passes_polling_is_free_and_a_flood_is_refused(api):
    player = api.guest()
    with time_machine.travel("2027-03-01 12:00Z", tick=False):
        paths = [f"/games/{player.start(seed=str(seed))['id']}/analysis" for seed in range(31)]
        for path in paths[:10] * 5 + paths[10:30]:
            expect(player.get(path), 202)
        expect(player.get(paths[30]), 429, "rate_limited")


def test_the_sweep_finds_a_question_whose_task_was_lost(api, work):
    player = api.guest()
    path = f"/games/{player.start(seed=SEED)['id']}/analysis"
    expect(player.get(path), 202)
    work.lose()
    sweeping.requeue(everything=True)
    work()
    expect(player.get(path), 200)


def test_reviewing_a_submitted_win_does_not_mark_it_assisted(api, work):
    player = api.guest()
    game = player.start(seed=SEED)
    player.submit(game, LINE)
    work()
    answer(player, game, "analysis", work)
    assert not expect(player.get(f"/games/{game['id']}"), 200)["assisted"]
