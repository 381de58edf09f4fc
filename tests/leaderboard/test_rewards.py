"""What a win earns beyond its rank: badges, trophies, personal bests and the day's count."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.models import Claim, Game
from leaderboard.models import Uptime
from leaderboard.services import results
from leaderboard.services.streaks import Days
from tests.support.api import expect
from tests.support.deals import plant_daily, plant_stock
from tests.support.results import plant_players, plant_wins

from .support import BOARD, account, client, win


def earned(api, name):
    return {badge["key"] for badge in expect(api.get(f"/players/{name}"), 200)["badges"] if badge["earned"]}


def test_badges_follow_the_ranked_wins_that_stand(api):
    ada, bob, cat = plant_players("ada", "bob", "cat")
    today, yesterday = plant_daily(), plant_daily("yukon", days_ago=1)
    plant_wins(today, {cat: today.deal.par + 1, bob: today.deal.par + 2})
    plant_wins(yesterday, {ada: yesterday.deal.par - 1, bob: yesterday.deal.par})
    plant_wins(plant_daily("purple", days_ago=1), {cat: 500})

    # Cat leads a day that has not ended, and was first yesterday only for being alone.
    assert [earned(api, name) for name in ("ada", "bob", "cat")] == [{"first", "level", "under"}, {"level"}, set()]
    results.void(player_id=ada.pk, daily=yesterday)
    assert earned(api, "ada") == set()


@pytest.mark.parametrize(
    ("lost", "down", "today", "is_full"),
    [
        ([], [], date(2027, 2, 28), True),
        ([28], [], date(2027, 2, 28), False),
        ([28], [], date(2027, 3, 1), False),
        ([1], [], date(2027, 3, 1), False),
        ([9], [9], date(2027, 3, 1), True),
        ([1, 2, 3, 4], [1, 2, 3, 4], date(2027, 3, 1), False),
    ],
)
def test_a_full_month_misses_no_day_that_could_be_played(db, time_machine, lost, down, today, is_full):
    time_machine.move_to(date(2027, 2, 28))
    [ada] = plant_players("ada")
    for day in range(1, 29):
        Uptime.objects.create(date=date(2027, 2, day), hours=3 if day in down else 24, latest_hour=23)
        if day not in lost:
            plant_wins(plant_daily(seed=str(day), line=["draw"], days_ago=28 - day), {ada: 1})
    assert Days(ada, today=today).full_months == [date(2027, 2, 1)] * is_full


def test_a_personal_best_is_fewer_moves_than_any_earlier_win_of_that_game_without_help(api):
    ada, start = account("ada"), timezone.now()
    mine = client(api, ada)

    def compared(moves, variant="russian", is_first=True, **game):
        game = Game.objects.create(player=ada, deal=plant_stock(variant, use="pool"), **game)
        at = start + timedelta(seconds=Claim.objects.count())
        claim = Claim.objects.create(game=game, moves=moves, received_at=at, status="verified", timed=is_first)
        expect(api.guest().get(f"/claims/{claim.pk}/best"), 404, "not_found")
        return tuple(expect(mine.get(f"/claims/{claim.pk}/best"), 200).values())

    assert compared(90) == (True, None)
    assert compared(60, assisted=True) == (False, 90)
    assert compared(61, is_first=False) == (False, 90)
    assert compared(70, "yukon") == (True, None)
    assert compared(90) == (False, 90)
    assert compared(85) == (True, 90)
    assert [row["fewest_moves"] for row in expect(mine.get("/me/profile"), 200)["variants"]] == [85, 70]


def test_after_a_win_i_learn_whom_i_beat_and_what_is_left_today(api, settings):
    settings.DAILY_VARIANTS = []
    ada, scorpion = account("ada"), plant_daily("scorpion")
    plant_wins(scorpion, dict(zip(plant_players("a", "b", "c", "d"), (50, 52, 54, 56), strict=True)))
    purple, mine = plant_daily("purple"), client(api, ada)
    win(ada, scorpion, over=2)

    assert expect(mine.get(f"{BOARD}/me"), 200)["beaten"] == 2
    assert expect(mine.get("/me/today"), 200) == {
        "won": 1,
        "goal": 2,
        "streak": {"current": 1, "longest": 1, "won_today": True},
        "next": "purple",
        "next_title": "Purple Rules Klondike",
    }
    results.void(player_id=ada.pk, daily=scorpion)
    assert expect(mine.get("/me/today"), 200)["won"] == 0
    win(ada, purple)
    assert expect(mine.get("/me/today"), 200)["next"] is None
