"""An account with more history than one short transaction can take changes in steps."""

import pytest

from games.models import Action, Claim, Game
from leaderboard.models import Recount, Result
from leaderboard.services import results
from leaderboard.tasks import catch_up_accounts
from players import services
from players.models import Player
from players.tasks import finish_deleting
from tests.leaderboard.support import account, change, client, derived, listed, win
from tests.support.api import expect
from tests.support.deals import plant_daily

DAYS = 4
ALL_TIME = "/standings/overall/all"


@pytest.fixture
def ada(clock, monkeypatch):
    """She has won on each of the last days, and a step takes one of them."""
    monkeypatch.setattr("leaderboard.services.accounts.GAMES_A_STEP", 1)
    monkeypatch.setattr("games.receivers.GAMES_A_PART", 1)
    ada = account("Ada")
    for ago in range(DAYS):
        win(ada, plant_daily("scorpion", ago, days_ago=ago), how="clean")
    return ada


def test_a_suspension_clears_todays_board_at_once_and_a_worker_the_rest(api, work, ada):
    whole = derived()
    change(ada, is_active=False)
    assert (listed(api), Result.objects.count()) == ([], DAYS - 1)
    work("upkeep")
    assert not any(derived().values())

    change(ada, is_active=True)
    assert listed(api) == [(1, "Ada")]
    work("upkeep")
    assert derived() == whole
    assert not Recount.objects.exists()


def test_a_suspension_lifted_half_way_loses_nothing_even_if_the_queue_does(work, ada):
    whole = derived()
    change(ada, is_active=False)
    catch_up_accounts()
    change(ada, is_active=True)
    work.lose()
    catch_up_accounts()
    work("upkeep")
    assert derived() == whole


def test_a_void_on_a_day_not_yet_moved_leaves_the_standings_among_the_bots(api, work, ada):
    change(ada, is_bot=True)
    for result in Result.objects.filter(pool=0):
        results.void(player_id=ada.pk, daily=result.daily)
    work("upkeep")
    assert (listed(api, ALL_TIME), listed(api, ALL_TIME, "player", "wins", bots=True)) == ([], [("Ada", 1)])


def test_a_deleted_accounts_row_leaves_open_pages_at_once(api, ada, monkeypatch):
    monkeypatch.setattr("live.hub._publish", (events := []).append)
    services.delete_player(ada)
    assert listed(api) == []
    assert {"board.scorpion.2027-01-30", "standings"} <= {event.topic for event in events}


def test_a_deleted_account_with_many_results_leaves_the_latest_boards_first(api, work, ada, monkeypatch):
    monkeypatch.setattr("leaderboard.services.accounts.RESULTS_DELETED_A_STEP", 1)
    services.delete_player(ada)
    assert (listed(api), listed(api, ALL_TIME)) == ([], [])
    assert Result.objects.exists()
    work("upkeep")
    assert not any(derived().values())
    assert not Player.objects.filter(pk=ada.pk).exists()


def test_a_deleted_account_is_shut_at_once_and_a_worker_takes_its_history(api, work, ada):
    as_ada = client(api, ada)
    services.delete_player(ada)
    expect(as_ada.get("/me"), 401, "unauthenticated")
    expect(api.get("/players/Ada"), 404, "not_found")
    assert Game.objects.count() == DAYS - 1
    assert listed(api) == listed(api, ALL_TIME) == []

    work.lose()
    finish_deleting()
    work("upkeep")
    assert not any(model.objects.exists() for model in (Player, Game, Action, Claim))
    assert not any(derived().values())
