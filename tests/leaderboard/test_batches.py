"""A worker that is behind decides several claims at once."""

import pytest

from games import signals
from games.models import Claim
from games.services import claims
from leaderboard.fair_play.models import Check
from leaderboard.services import rebuilding
from tests.leaderboard.support import account, file_win, listed, together, win
from tests.support.deals import plant_daily


@pytest.fixture
def batches():
    """The names of the players in each batch that is verified."""
    heard = []

    def listen(claims, **kwargs):
        heard.append([claim.game.player.username for claim in claims])

    signals.batch_verified.connect(listen)
    yield heard
    signals.batch_verified.disconnect(listen)


def stored(filed, *fields):
    return [Claim.objects.values_list(*fields).get(pk=claim.pk) for claim in filed]


def test_one_batch_ranks_people_bots_and_guests_and_holds_a_win_that_is_too_fast(api, daily, work, batches):
    win(account("Old"), daily, over=2)
    bob = account("Bob")
    win(bob, plant_daily("russian"))
    batches.clear()
    filed = [
        file_win(account("Fast"), daily, seconds=1, how="clean"),
        file_win(account("Ada"), daily, over=6, seconds=101, how="clean"),
        file_win(bob, daily, over=2, seconds=102, how="undoing"),
        file_win(account("Cy"), daily, seconds=103),
        file_win(account("Bot", is_bot=True), daily, over=8, seconds=104),
        file_win(account(None), daily, over=4, seconds=105),
    ]
    work("claims")

    assert batches == [["Fast", "Ada", "Bob", "Cy", "Bot", None]]
    assert listed(api) == [(1, "Cy"), (2, "Old"), (2, "Bob"), (4, "Ada")]
    assert stored(filed[:1], "held") == [("pace",)]
    assert stored(filed[1:], "rank", "ranked", "timed", "is_clean") == [
        (4, True, True, True),
        (2, True, True, False),
        (1, True, False, False),
        (1, True, False, False),
        (4, False, False, False),
    ]
    assert Check.objects.filter(claim__in=filed).count() == 4
    assert not rebuilding.all_results().total()


def test_a_batch_has_one_contest_one_claim_a_player_and_a_limit(api, daily, work, batches, monkeypatch):
    monkeypatch.setattr(claims, "MOST_IN_A_BATCH", 3)
    ada, bob, cy, di, eve = map(account, ("Ada", "Bob", "Cy", "Di", "Eve"))
    wins = [(ada, daily), (ada, daily), (bob, plant_daily("russian")), (cy, daily), (di, daily), (eve, daily)]
    for number, (player, chosen) in enumerate(wins):
        file_win(player, chosen, seconds=100 + 10 * number)
    work("claims")

    assert batches == [["Ada", "Cy", "Di"], ["Ada", "Eve"], ["Bob"]]


def test_a_claim_that_keeps_failing_holds_up_no_other(api, daily):
    filed = [file_win(account(f"p{number}"), daily, seconds=100 + 10 * number) for number in range(3)]
    Claim.objects.filter(pk=filed[1].pk).update(line="not a move")
    claims.verify_with_backlog(filed[0].pk)

    assert stored(filed, "status") == [("verified",), ("pending",), ("verified",)]
    assert listed(api) == [(1, "p0"), (1, "p2")]


def test_workers_whose_batches_overlap_decide_each_claim_once(api, daily, batches):
    names = [f"p{number}" for number in range(6)]
    filed = [file_win(account(name), daily, seconds=200 - 10 * number) for number, name in enumerate(names)]
    together(*(lambda claim=claim: claims.verify_with_backlog(claim.pk) for claim in filed))

    assert sorted(name for batch in batches for name in batch) == names
    assert not rebuilding.all_results().total()
