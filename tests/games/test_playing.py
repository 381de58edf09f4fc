from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import VARIANTS
from games.engine.actions import MOST_ACTIONS
from games.models import Action
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily

SEED, LINE = known_win()


@pytest.fixture
def player(api):
    return api.guest()


@pytest.fixture
def game(player):
    return player.start(seed=SEED)


def fetch(player, game):
    return expect(player.get(f"/games/{game['id']}"), 200)


@pytest.mark.parametrize("variant", [key for key in VARIANTS if key != "spider-4"])
def test_winning_files_a_claim_that_a_worker_verifies(player, work, variant):
    seed, line = known_win(variant)
    game = player.play(player.start(variant, seed=seed), line)
    assert (game["status"], game["moves"], game["claim"]["status"]) == ("won", len(line), "pending")
    work("claims")
    assert player.decided(game["claim"])["status"] == "verified"
    assert fetch(player, game)["claim"]["status"] == "verified"


def test_undo_and_restart_shorten_the_line_and_stay_in_the_history(player, game):
    two = player.play(game, LINE[:2])
    back = player.play(two, [*LINE[2:5], "undo", "undo", "undo"])
    assert back == two | {"version": 8}
    assert expect(player.get(f"/games/{game['id']}/line"), 200) == {"version": 8, "line": list(LINE[:2])}
    again = player.play(back, ["restart"])
    assert again["clock_started_at"] > game["clock_started_at"]
    assert again == game | {"version": 9, "clock_started_at": again["clock_started_at"]}
    history = expect(player.get(f"/games/{game['id']}/actions"), 200)["results"]
    assert [entry["action"] for entry in history] == [*LINE[:5], "undo", "undo", "undo", "restart"]
    assert [entry["at"] for entry in history] == sorted(entry["at"] for entry in history)


def test_a_won_game_still_takes_actions(player, game):
    won = player.play(game, LINE)
    again = player.play(won, ["undo"])
    assert (again["status"], again["finish"], again["claim"]) == ("playing", [LINE[-1]], won["claim"])


def test_the_cached_states_are_disposable(player, game):
    game = player.play(game, [*LINE[:20], "undo", "restart", *LINE[:9]])
    expected = player.play(player.start(seed=SEED), LINE[:8])["position"]
    Action.objects.update(state="")
    assert fetch(player, game) == game
    assert player.play(game, ["undo"])["position"] == expected


def test_a_batch_is_applied_whole_or_not_at_all(player, game):
    refusal = expect(player.act(game, LINE[0], LINE[1], "t1-t1"), 422, "illegal_move")
    assert refusal["action_index"] == 2
    assert fetch(player, game) == game


def test_a_refusal_names_the_rule(player):
    assert expect(player.act(player.start(seed="1"), "t1-t2"), 422, "illegal_move")["detail"] == "5H goes only on 6H."


def test_a_retry_answers_with_the_present_game_and_applies_nothing(player, game):
    later = player.play(player.play(game, LINE[:2]), LINE[2:3])
    assert expect(player.act(game, *LINE[:2]), 200) == later


@pytest.mark.parametrize(
    ("version", "actions"), [(0, LINE[:1]), (0, LINE[:3]), (0, ["restart"]), (1, LINE[1:2]), (10**30, ["undo"])]
)
def test_any_other_version_is_stale_and_gets_the_present_game(player, game, version, actions):
    present = player.play(player.play(game, LINE[:2]), LINE[2:3])
    assert expect(player.act(game | {"version": version}, *actions), 409, "stale_version")["game"] == present
    assert fetch(player, game) == present


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "malformed"),
        (b"", 400, "malformed"),
        (b"[]", 400, "malformed"),
        (b"\xff", 400, "malformed"),
        (b"[" * 60_000, 400, "malformed"),
        (b'{"version": true, "actions": ["undo"]}', 400, "malformed"),
        (b'{"version": 0, "actions": []}', 400, "malformed"),
        (b'{"version": 0, "actions": [7]}', 400, "malformed"),
        (b'{"version": 0, "actions": ["t3 t5"]}', 400, "malformed"),
        (b'{"version": 0, "actions": ["\\ud800\\u0000"]}', 400, "malformed"),
        (b'{"version": 0, "actions": ["undo"]}', 422, "illegal_move"),
        (b'{"version": 0, "actions": ["t9-t1"]}', 422, "illegal_move"),
        (b'{"version": 0, "actions": [' + b'"restart",' * 1000 + b'"restart"]}', 413, "too_large"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_bad_input_gets_its_error_and_changes_nothing(player, game, body, status, code):
    expect(player.request("POST", f"/games/{game['id']}/actions", content=body), status, code)
    assert fetch(player, game) == game


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused_and_a_full_one_is_read(server, chunked):
    player = server.api.guest()
    game = player.start(seed=SEED)

    def send(size):
        body = f'{{"version": 0, "actions": ["{LINE[0]}"]}}'.ljust(size).encode()
        return player.request("POST", f"/games/{game['id']}/actions", content=iter([body]) if chunked else body)

    expect(send(64 * 1024 + 1), 413, "too_large")
    assert fetch(player, game) == game
    assert expect(send(64 * 1024), 200)["version"] == 1


def test_a_line_ends_at_2000_moves_and_a_game_at_20000_actions(player, settings):
    settings.RATES = settings.RATES | {"actions": "9999/10"}
    game = player.start("purple", seed="1")
    for _ in range(2):
        game = player.play(game, ["draw"] * 1000)
    expect(player.act(game, "draw"), 413, "too_large")
    while game["version"] < MOST_ACTIONS:
        game = player.play(game, ["undo", "draw"] * 500)
    expect(player.act(game, "undo"), 413, "too_large")
    assert game["status"] == "stuck"


@pytest.mark.parametrize("path", ["", "/actions", "/line", "/analysis", "/hint"])
def test_a_game_exists_only_for_its_owner(api, game, path):
    expect(api.get(f"/games/{game['id']}{path}"), 401, "unauthenticated")
    expect(api.guest().get(f"/games/{game['id']}{path}"), 404, "not_found")


def test_an_outsider_cannot_act_or_claim(api, player, game):
    outsider = api.account()
    expect(outsider.act(game, LINE[0]), 404, "not_found")
    expect(outsider.post(f"/games/{game['id']}/claims", line=LINE), 404, "not_found")
    assert expect(outsider.get("/games"), 200)["results"] == []
    assert fetch(player, game) == game


def test_of_simultaneous_actions_on_one_version_exactly_one_is_applied(server):
    player = server.api.guest()
    for _ in range(10):
        game = player.start(seed="1")
        moves, gate = game["legal_moves"], Barrier(len(game["legal_moves"]))

        def act(move, game=game, gate=gate):
            gate.wait()
            return player.act(game, move).status_code

        with ThreadPoolExecutor(len(moves)) as threads:
            statuses = list(threads.map(act, moves))
        assert sorted(statuses) == [200] + [409] * (len(moves) - 1)
        history = expect(player.get(f"/games/{game['id']}/actions"), 200)["results"]
        assert [entry["action"] for entry in history] == [moves[statuses.index(200)]]


@pytest.mark.parametrize(("action", "queries"), [(LINE[1], 3), ("undo", 4)])
def test_a_late_action_takes_the_same_queries_as_an_early_one(player, game, action, queries):
    counts = []
    for padding in ([], [LINE[0], "undo"] * 490):
        game = player.play(game, ["restart", *padding, LINE[0]])
        with CaptureQueriesContext(connection) as captured:
            game = expect(player.act(game, action), 200)
        counts.append(len(captured))
    assert counts == [queries] * 2


def test_lists_take_a_fixed_number_of_queries(player, game, django_assert_num_queries):
    player.play(game, LINE)
    newest = [player.start("yukon", seed=str(seed))["id"] for seed in range(5)][::-1]
    with django_assert_num_queries(2):
        games = expect(player.get("/games"), 200)["results"]
    assert [(entry["id"], entry["version"]) for entry in games] == [
        *((id, 0) for id in newest),
        (game["id"], len(LINE)),
    ]
    with django_assert_num_queries(3):
        expect(player.get(f"/games/{game['id']}/actions"), 200)


@pytest.mark.parametrize(
    "query", [f"cursor={b64encode(b'p=2027-01-').decode()}", "a=1&" * 1001], ids=["cursor", "long"]
)
def test_a_damaged_query_is_malformed(player, game, query):
    for path in ("/games", f"/games/{game['id']}/actions", "/tokens"):
        expect(player.get(f"{path}?{query}"), 400, "malformed")


@pytest.mark.parametrize(("choice", "says"), [({"day": "today"}, "'day' is no field"), ({"daily": True}, '"today"')])
def test_a_mistaken_choice_of_deal_is_named_and_starts_no_game(api, choice, says):
    guest = api.guest()
    assert says in expect(guest.post("/games", variant="russian", **choice), 400, "malformed")["detail"]
    assert expect(guest.get("/games"), 200)["results"] == []


def test_a_caller_without_a_token_is_told_how_to_send_one(api):
    refusal = api.request("GET", "/games", headers={"Authorization": "Token abc"})
    assert "Authorization: Bearer" in expect(refusal, 401, "unauthenticated")["detail"]


def test_a_list_of_games_is_filtered_and_refuses_a_filter_that_it_does_not_have(player):
    plant_daily()
    daily, freecell = player.start(), player.start("freecell", seed="2")

    def listed(**query):
        return [game["id"] for game in expect(player.get("/games", **query), 200)["results"]]

    assert listed(variant="freecell") == listed(mode="practice") == [freecell["id"]]
    assert listed(mode="daily") == [daily["id"]]
    assert listed(mode="daily", variant="freecell") == []
    assert "varient" in expect(player.get("/games", varient="freecell"), 400, "malformed")["detail"]


def test_a_resigned_game_takes_nothing_more_and_a_won_one_stays_won(api, player):
    seed, line = known_win()
    game, won = player.start(seed=seed), player.play(player.start(seed=seed), line)
    expect(api.guest().post(f"/games/{game['id']}/resign"), 404, "not_found")
    for _ in range(2):
        assert expect(player.post(f"/games/{game['id']}/resign"), 200) == game | {"status": "resigned"}
    expect(player.act(game, line[0]), 409, "game_over")
    assert expect(player.post(f"/games/{won['id']}/resign"), 200)["status"] == "won"


def test_what_a_player_and_an_address_store_in_a_day_is_bounded(api, settings):
    settings.RATES = settings.RATES | {"stored": "250/86400", "stored_by_address": "400/86400"}
    batch = ["draw", "undo"] * 50
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        for batches in 2, 1:
            guest = api.guest()
            game = guest.start("klondike-1", seed="1")
            for _ in range(batches):
                game = expect(guest.act(game, *batch), 200)
            expect(guest.act(game, *batch), 429, "rate_limited")
        clock.shift(86400)
        expect(guest.act(game, *batch), 200)
