from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services import claims
from leaderboard.services import boards, rebuilding
from players import services
from players.models import Player
from tests.leaderboard.support import (
    BOARD,
    account,
    change,
    client,
    derived,
    file_win,
    line_of,
    listed,
    marked_seed,
    together,
    verify,
    win,
)
from tests.support.api import Api, expect
from tests.support.deals import known_win, plant_daily


def test_a_played_win_is_on_all_three_boards_and_its_claim_has_the_rank(api, work, daily, clock):
    ada = api.account("Ada")
    game = ada.start("scorpion")
    clock.shift(timedelta(seconds=90.5))
    game = ada.play(game, line_of(daily))
    work()

    claim = ada.decided(game["claim"])
    assert (claim["rank"], claim["ranked"]) == (1, True)
    row = {"rank": 1, "player": "Ada", "moves": 50, "seconds": 90.5, "points": 100}
    for board in boards.BOARDS:
        page = expect(ada.get(BOARD, board=board), 200)
        assert (page["results"], page["total"], page["next"]) == ([row], 1, None)
        assert page["me"].items() >= (row | {"ranked": True}).items()
    assert expect(api.get(BOARD), 200)["me"] is None


def test_equal_scores_share_a_rank_and_are_listed_by_time_taken(api, daily):
    for name, over, seconds in [("slow", 0, 300), ("long", 4, 10), ("quick", 0, 100), ("also", 4, 100)]:
        win(account(name), daily, over=over, seconds=seconds, how="clean")

    by_moves = [(1, "quick"), (1, "slow"), (3, "long"), (3, "also")]
    assert listed(api) == listed(api, board="clean") == by_moves
    assert listed(api, board="time") == [(1, "long"), (2, "quick"), (2, "also"), (4, "slow")]
    assert expect(api.get(f"{BOARD}/histogram"), 200) == [{"moves": 50, "players": 2}, {"moves": 54, "players": 2}]


def test_an_undo_forfeits_clean_and_a_submitted_line_forfeits_time_too(api, daily):
    win(account("clean"), daily, how="clean", seconds=100)
    win(account("undoing"), daily, how="undoing", seconds=200)
    prober = account("prober")
    win(prober, daily, seconds=300)
    win(prober, daily, how="clean", seconds=400)

    assert listed(api) == [(1, "clean"), (1, "undoing"), (1, "prober")]
    assert listed(api, board="time") == [(1, "clean"), (2, "undoing")]
    assert listed(api, board="clean") == [(1, "clean")]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_the_best_line_stands_in_whichever_order_claims_are_verified(api, daily, order):
    ada = account("Ada")
    filed = [
        file_win(ada, daily, over=6, seconds=10, how="clean"),
        file_win(ada, daily, over=2, seconds=20, how="clean"),
        file_win(ada, daily, over=4, seconds=30),
    ]
    for index in order:
        verify(filed[index])

    assert listed(api, BOARD, "moves", "seconds") == [(52, 20)]
    assert listed(api, BOARD, "moves", "seconds", board="time") == [(56, 10)]
    assert listed(api, BOARD, "moves", "seconds", board="clean") == [(56, 10)]
    assert boards.histogram(daily) == [{"moves": 52, "players": 1}]


def test_bots_have_boards_of_their_own_and_follow_their_mark(api, daily):
    bot = account("bot", is_bot=True)
    win(bot, daily)
    assert win(account("Ada"), daily, over=2).rank == 1
    assert (listed(api), listed(api, bots=True)) == ([(1, "Ada")], [(1, "bot")])
    assert expect(client(api, bot).get(BOARD), 200)["me"] is None
    assert expect(client(api, bot).get(BOARD, bots=True), 200)["me"]["rank"] == 1

    change(bot, is_bot=False)
    assert (listed(api), listed(api, bots=True)) == ([(1, "bot"), (2, "Ada")], [])
    assert boards.winners([daily]) == {daily.pk: 2}
    assert boards.winners([daily], bots=True) == {daily.pk: 0}


def test_pages_of_any_size_give_the_same_ranks_as_counting_does(api, daily):
    players = [account(f"p{number}") for number in range(11)]
    for number, player in enumerate(players):
        # Many share a length, and pairs share a time.
        win(player, daily, over=number % 3 * 2, seconds=600 + number // 2 * 4, how="clean")

    for board, score in [("moves", "moves"), ("time", "seconds")]:
        whole = expect(api.get(BOARD, board=board), 200)["results"]
        assert [row["rank"] for row in whole] == [1 + sum(it[score] < row[score] for it in whole) for row in whole]
        for size in (1, 3, 5):
            page = expect(api.get(BOARD, board=board, size=size), 200)
            rows = page["results"]
            while page["next"]:
                page = expect(api.http.get(page["next"]), 200)
                rows += page["results"]
            assert rows == whole
        me = expect(client(api, players[7]).get(BOARD, board=board), 200)["me"]
        place = [row["player"] for row in whole].index("p7")
        assert me["rank"] == whole[place]["rank"]
        assert expect(api.get(BOARD, board=board, cursor=me["cursor"]), 200)["results"] == whole[place:]


def test_a_guest_sees_the_rank_on_offer_and_takes_it_with_a_name(api, work, daily):
    win(account("Ada"), daily)
    guest = api.guest()
    claim = guest.submit(guest.start("scorpion"), line_of(daily, 2))
    work()

    assert (guest.decided(claim)["rank"], guest.decided(claim)["ranked"]) == (2, False)
    assert expect(guest.get(BOARD), 200)["me"].items() >= {"rank": 2, "ranked": False}.items()
    assert listed(api) == [(1, "Ada")]

    assert guest.account("Bob").decided(claim)["ranked"]
    assert listed(api) == [(1, "Ada"), (2, "Bob")]


def test_a_name_or_a_sign_in_after_closing_does_not_enter_the_board(api, daily, clock):
    named, merged = account(None), account(None)
    win(named, daily)
    win(merged, daily)
    clock.move_to(daily.closes_at)
    change(named, username="late")
    services.merge(guest=merged, account=account("later"))

    assert not rebuilding.all_results()
    assert listed(api, f"/leaderboards/scorpion/{daily.date}") == []


def test_a_win_counts_by_when_it_was_received_not_when_it_was_verified(api, daily, clock):
    noon_to_midnight = 12 * 3600
    just_in_time = file_win(account("Ada"), daily, seconds=noon_to_midnight - 0.001, how="clean")
    too_late = file_win(account("Bob"), daily, seconds=noon_to_midnight, how="clean")
    clock.move_to(daily.closes_at + timedelta(hours=1))

    assert [(claim.status, claim.rank, claim.ranked) for claim in map(verify, (just_in_time, too_late))] == [
        ("verified", 1, True),
        ("verified", None, False),
    ]
    assert listed(api, f"/leaderboards/scorpion/{daily.date}") == [(1, "Ada")]
    assert listed(api, "/standings/overall/all") == [(1, "Ada")]


def test_practice_and_rejected_claims_are_on_no_board(api, work, daily):
    ada = client(api, account("Ada"))
    seed, line = known_win("scorpion", 1)
    practice = ada.submit(ada.start("scorpion", seed=seed), line)
    short = ada.submit(ada.start("scorpion"), line_of(daily)[:-1])
    work("claims")

    assert [ada.decided(claim)["status"] for claim in (practice, short)] == ["verified", "rejected"]
    assert not any(derived().values())


def test_a_claim_verified_twice_or_by_two_workers_at_once_counts_once(api, daily):
    claim = file_win(account("Ada"), daily)
    together(*[partial(claims.verify, claim.pk)] * 3)
    verify(claim)

    assert expect(api.get(BOARD), 200)["total"] == 1
    assert listed(api, "/standings/overall/all", "points", "wins") == [(100, 1)]


def test_workers_sign_ins_and_deletions_at_once_leave_nothing_for_a_rebuild_to_correct(api, daily):
    other = plant_daily("russian")
    ada, bob, leaver, guest, newcomer = account("Ada"), account("Bob"), account("leaver"), account(None), account(None)
    filed = [
        file_win(player, chosen, over=over)
        for player in (ada, bob, leaver, guest, newcomer)
        for chosen, over in [(daily, 2), (daily, 0), (other, 0)]
    ]
    together(
        *(partial(claims.verify, claim.pk) for claim in filed),
        partial(services.merge, guest=guest, account=account("Cy")),
        partial(change, newcomer, username="Di"),
        partial(services.delete_player, leaver),
    )

    assert listed(api, BOARD, "rank", "moves") == [(1, 50)] * 4
    assert listed(api, "/standings/overall/week", "points", "wins") == [(200, 2)] * 4
    assert not rebuilding.all_results()


def test_suspension_hides_results_until_it_is_lifted_and_deletion_removes_them(api, daily):
    ada, bob = account("Ada"), account("Bob")
    win(ada, daily, over=2)
    win(bob, daily, over=4)
    pending = file_win(ada, daily)
    change(ada, is_active=False)
    verify(pending)
    assert listed(api) == listed(api, "/standings/scorpion/month") == [(1, "Bob")]

    change(ada, is_active=True, username="Eve")
    assert listed(api, BOARD, "player", "moves") == [("Eve", 50), ("Bob", 54)]

    services.delete_player(ada)
    assert listed(api) == listed(api, "/standings/overall/all") == [(1, "Bob")]
    assert expect(client(api, bob).get(BOARD), 200)["me"]["rank"] == 1
    assert Player.objects.get() == bob


def test_bad_requests_are_refused_by_name(api, daily):
    plant_daily("scorpion", 1, days_ago=-1)
    for path, query, status, code in [
        (BOARD, {"board": "style"}, 400, "malformed"),
        (BOARD, {"bots": "perhaps"}, 400, "malformed"),
        (BOARD, {"player": "Ada"}, 400, "malformed"),
        (BOARD, {"size": 201}, 400, "malformed"),
        (BOARD, {"cursor": "1.2"}, 400, "malformed"),
        (BOARD, {"cursor": "1.2.x"}, 400, "malformed"),
        (BOARD, {"cursor": "1.2." + "9" * 30}, 400, "malformed"),
        ("/leaderboards/chess/today", {}, 404, "not_found"),
        ("/leaderboards/scorpion/2027-01-31", {}, 404, "not_found"),
        ("/leaderboards/scorpion/2027-01-31/csv", {}, 404, "not_found"),
        ("/dailies/scorpion/2027-01-31/export", {}, 404, "not_found"),
        ("/standings/chess/all", {}, 404, "not_found"),
        *((f"/standings/overall/{it}", {}, 400, "malformed") for it in ("year", "2027-13", "2027-W60", "0001-01")),
        ("/players/nobody", {}, 404, "not_found"),
        ("/players/%00", {}, 404, "not_found"),
        ("/ratings/chess", {}, 404, "not_found"),
    ]:
        expect(api.get(path, **query), status, code)
    assert listed(api, cursor=".".join(["9" * 18] * 3)) == []


def test_strangers_and_guests_read_what_is_public_and_a_bad_token_reads_nothing(api, daily):
    win(account("Ada"), daily)
    public = [BOARD, f"{BOARD}/histogram", f"{BOARD}/csv", "/standings/overall/week", "/ratings/scorpion"]
    public += ["/players/ada", "/players/ada/ratings/scorpion"]
    private = ["/me/profile", "/me/export"]
    sealed = [f"/dailies/scorpion/today/{rest}" for rest in ("replays", "replays/Ada", "export")]
    guest, seed = api.guest(), marked_seed(daily.deal)

    answers = [caller.get(path) for caller in (api, guest) for path in public] + list(map(guest.get, private))
    assert {answer.status_code for answer in answers} == {200}
    assert not any(seed in answer.text or line_of(daily)[0] in answer.text for answer in answers)
    for path in private:
        expect(api.get(path), 401, "unauthenticated")
    for path in sealed:
        expect(api.get(path), 403, "deal_open")
        expect(guest.get(path), 403, "deal_open")
    for path in public + private + sealed:
        expect(Api(api.http, "revoked").get(path), 401, "unauthenticated")


def test_each_call_takes_a_fixed_number_of_queries(api, daily, clock):
    players = [account(f"p{number}") for number in range(6)]
    claim = file_win(players[0], daily, how="clean")
    for number, player in enumerate(players[1:], 1):
        win(player, daily, over=2 * number, seconds=100 + number, how="clean")
    caller, day = client(api, players[1]), f"scorpion/{daily.date}"
    clock.move_to(daily.closes_at)

    def count(call):
        with CaptureQueriesContext(connection) as queries:
            call()
        return len([query for query in queries if not query["sql"].startswith(("BEGIN", "COMMIT"))])

    assert count(partial(claims.verify, claim.pk)) == 16
    expected = {
        f"/leaderboards/{day}": 4,
        f"/leaderboards/{day}?cursor=52.0.0": 7,
        f"/leaderboards/{day}/histogram": 3,
        f"/leaderboards/{day}/csv": 3,
        f"/dailies/{day}/replays": 4,
        f"/dailies/{day}/replays/p3": 4,
        f"/dailies/{day}/export": 4,
        "/standings/overall/all": 3,
        "/players/p1": 10,
        "/players/p1/ratings/scorpion": 3,
        "/ratings/scorpion": 2,
        "/me/export": 5,
    }
    assert {path: count(lambda path=path: caller.get(path).raise_for_status()) for path in expected} == expected
