from datetime import timedelta

from django.utils import timezone

from games.engine import VARIANTS
from games.models import Game
from leaderboard.models import Uptime
from leaderboard.services import boards, results, streaks
from leaderboard.tasks import note_uptime
from tests.leaderboard.support import account, client, file_win, listed, open_game, verify, win
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily

DAY = timedelta(days=1)


def run_server(clock, until):
    """Let time pass with the server up, its scheduled task running twice in each hour."""
    while timezone.now() < until:
        note_uptime()
        clock.shift(timedelta(minutes=30))


def points(api, path, **query):
    return listed(api, f"/standings/{path}", "rank", "player", "points", "wins", **query)


def test_a_win_earns_par_over_moves_and_overall_takes_the_days_best_three(api, daily):
    ada = account("Ada")
    win(ada, daily, over=30)
    assert points(api, "overall/week") == [(1, "Ada", 62.5, 1)]

    for variant in ("russian", "yukon", "freecell"):
        win(ada, plant_daily(variant))
    assert points(api, "overall/week") == [(1, "Ada", 300, 4)]
    assert points(api, "scorpion/week") == [(1, "Ada", 62.5, 1)]

    win(ada, daily, over=2)
    assert points(api, "overall/all") == [(1, "Ada", 300, 4)]
    assert points(api, "scorpion/all") == [(1, "Ada", 96.15, 1)]


def test_wins_with_no_undo_have_standings_of_their_own(api, daily):
    ada, bob = account("Ada"), account("Bob")
    win(ada, daily, over=30, how="clean")
    win(ada, daily, seconds=90)
    win(bob, daily, how="undoing")
    assert points(api, "overall/week", clean=True) == [(1, "Ada", 62.5, 1)]
    assert expect(client(api, bob).get("/standings/overall/week", clean=True), 200)["me"] is None

    for variant in ("russian", "yukon", "freecell", "purple"):
        win(bob, plant_daily(variant), how="clean", seconds=600)
    assert points(api, "overall/week", clean=True) == [(1, "Bob", 300, 4), (2, "Ada", 62.5, 1)]

    results.void(player_id=ada.pk, daily=daily)
    assert points(api, "scorpion/all", clean=True) == []


def test_beating_par_earns_more_than_a_hundred(api, clock):
    win(account("Ada"), plant_daily("scorpion", par=60))
    assert points(api, "overall/all") == [(1, "Ada", 120, 1)]


def test_standings_are_paged_with_shared_ranks_and_bots_apart(api, daily):
    players = {name: account(name) for name in "abcdef"}
    for name, over in zip("abcdef", (0, 0, 200, 200, 202, 204), strict=True):
        win(players[name], daily, over=over)
    win(account("bot", is_bot=True), daily)

    whole = listed(api, "/standings/overall/month")
    assert sorted(whole) == [(1, "a"), (1, "b"), (3, "c"), (3, "d"), (5, "e"), (6, "f")]
    for place, (rank, name) in enumerate(whole):
        me = expect(client(api, players[name]).get("/standings/overall/month"), 200)["me"]
        assert me["rank"] == rank
        assert listed(api, "/standings/overall/month", cursor=me["cursor"]) == whole[place:]
    assert points(api, "overall/month", bots=True) == [(1, "bot", 100, 1)]


def test_a_win_belongs_to_the_week_and_month_of_its_daily(api, daily, clock):
    ada = account("Ada")
    win(ada, daily)
    clock.shift(2 * DAY)
    win(ada, plant_daily("scorpion", 1), over=50)

    assert points(api, "overall/2027-W04") == points(api, "overall/2027-01") == [(1, "Ada", 100, 1)]
    assert points(api, "overall/week") == points(api, "overall/month") == [(1, "Ada", 50, 1)]
    assert points(api, "overall/all") == [(1, "Ada", 150, 2)]
    for period, neighbours in [
        ("week", ("2027-W04", None)),
        ("2027-W01", ("2026-W53", "2027-W02")),
        ("2027-01", ("2026-12", "2027-02")),
        ("all", (None, None)),
    ]:
        page = expect(api.get(f"/standings/overall/{period}"), 200)
        assert (page["earlier"], page["later"]) == neighbours


def test_a_streak_crosses_a_months_end_and_a_late_verification_mends_it(api, daily, clock):
    ada = account("Ada")

    def streak():
        return tuple(streaks.of(ada, today=timezone.now().date()))

    assert streak() == (0, 0, False)
    win(ada, daily)
    clock.shift(DAY)
    assert streak() == (1, 1, False)
    last_of_january = plant_daily("russian")
    pending = file_win(ada, last_of_january)
    Uptime.objects.bulk_create(Uptime(date=daily.date + n * DAY, hours=24, latest_hour=23) for n in range(5))
    for number in (1, 2):
        clock.shift(DAY)
        win(ada, plant_daily("scorpion", number))
    assert streak() == (2, 2, True)

    verify(pending)
    assert streak() == (4, 4, True)
    clock.shift(2 * DAY)
    assert streak() == (0, 4, False)

    results.void(player_id=ada.pk, daily=last_of_january)
    assert streak() == (0, 2, False)


def test_an_outage_ends_no_streak_but_a_day_missed_while_the_server_ran_does(api, daily, clock):
    ada = account("Ada")
    ahead = [plant_daily(variant, 1, days_ago=-days) for days, variant in enumerate(list(VARIANTS)[:5], 1)]

    def streak():
        return expect(api.get("/players/Ada"), 200)["streak"]["current"]

    win(ada, daily)
    # Down from 3 in the morning on one day until late in the evening two days later.
    run_server(clock, daily.closes_at + timedelta(hours=3))
    clock.move_to(ahead[2].closes_at - timedelta(hours=1))
    run_server(clock, ahead[2].closes_at)
    assert streak() == 1
    win(ada, ahead[3])
    assert streak() == 2

    run_server(clock, ahead[4].closes_at)
    assert streak() == 0


def test_a_day_with_no_daily_ends_no_streak(api, daily, clock):
    win(account("Ada"), daily)
    run_server(clock, daily.closes_at + DAY)
    assert expect(api.get("/players/Ada"), 200)["streak"]["current"] == 1


def test_a_profile_has_win_rates_and_moves_against_par(api, work, daily):
    ada, russian = account("Ada"), plant_daily("russian")
    win(ada, daily, over=10)
    win(ada, daily, over=4)
    open_game(ada, russian)
    seed, line = known_win("scorpion", 1)
    caller = client(api, ada)
    helped = caller.start("scorpion", seed=seed)
    Game.objects.filter(pk=helped["id"]).update(assisted=True)
    for game in (helped, caller.start("scorpion", seed=seed)):
        caller.submit(game, line)
    work("claims")

    profile = expect(api.get("/players/ADA"), 200)
    assert profile == expect(caller.get("/me/profile"), 200)
    assert profile["streak"] == {"current": 1, "longest": 1, "won_today": True}
    figures = ("played", "won", "win_rate", "over_par", "ranked_wins", "points")
    assert [profile[figure] for figure in figures] == [4, 2, 0.5, 4, 1, 92.59]
    assert {row["variant"]: [row[figure] for figure in figures] for row in profile["variants"]} == {
        "russian": [1, 0, 0, None, 0, 0],
        "scorpion": [3, 2, 0.667, 4, 1, 92.59],
    }
    [result] = boards.results_of(ada, first=daily.date, last=daily.date)
    assert (result.variant, result.moves, result.par, result.points) == ("scorpion", 54, 50, 9259)

    results.void(player_id=ada.pk, daily=daily)
    assert [expect(api.get("/players/Ada"), 200)[figure] for figure in figures] == [4, 1, 0.25, None, 0, 0]
