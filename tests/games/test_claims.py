import logging
import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import signals
from games.models import Action, Claim, Deal
from games.services import claims, sweeping
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily

SEED, LINE = known_win()


@pytest.fixture
def player(api):
    plant_daily()
    return api.account()


def flags():
    return list(Claim.objects.filter(status="verified").order_by("received_at").values_list("timed", "is_clean"))


def test_a_submitted_line_is_verified_and_leaves_the_position_alone(player, work):
    game = player.start()
    claim = player.submit(game, LINE)
    assert claim["status"] == "pending"
    work()
    decided = player.decided(claim)
    assert (decided["status"], decided["moves"], decided["par"]) == ("verified", len(LINE), len(LINE))
    assert player.start() == game | {"claim": {"id": claim["id"], "status": "verified"}}


@pytest.mark.parametrize(("line", "index"), [(LINE[:-1], len(LINE) - 1), ([], 0), ([*LINE, "draw"], len(LINE))])
def test_a_line_that_falls_short_or_runs_over_is_rejected_at_that_point(player, work, line, index):
    claim = player.submit(player.start(), line)
    work()
    decided = player.decided(claim)
    assert (decided["status"], decided["move_index"]) == ("rejected", index)


def test_a_rejection_names_a_card_in_practice_but_not_in_an_open_contest(player, work):
    line = [*LINE[:30], "t1-t2", "t2-t3", "t3-t4"]
    filed = [player.submit(game, line) for game in (player.start(seed=SEED), player.start())]
    work("claims")
    practice, contest = (re.findall(r"\b[2-9TJQKA][CDHS]\b", player.decided(claim)["reason"]) for claim in filed)
    assert practice
    assert not contest


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [(["undo"], 400, "malformed"), ("t1-f", 400, "malformed"), (["draw"] * 2001, 413, "too_large")],
    ids=["undo", "text", "long"],
)
def test_what_is_no_line_files_no_claim(player, line, status, code):
    expect(player.post(f"/games/{player.start()['id']}/claims", line=line), status, code)
    assert not Claim.objects.exists()


def test_a_claim_exists_only_for_its_owner(api, player):
    claim = player.submit(player.start(), LINE)
    expect(api.get(f"/claims/{claim['id']}"), 401, "unauthenticated")
    expect(api.guest().get(f"/claims/{claim['id']}"), 404, "not_found")


@pytest.mark.parametrize(
    ("before", "expected"), [([], (True, True)), ([LINE[0], "undo"], (True, False)), (["restart"], (True, False))]
)
def test_only_the_first_win_is_timed_and_only_one_without_going_back_is_clean(player, work, before, expected):
    won = player.play(player.start(), [*before, *LINE])
    player.play(won, ["undo", LINE[-1]])
    work()
    assert flags() == [expected, (False, False)]


def test_even_a_rejected_line_forfeits_time_and_clean(player, work):
    game = player.start()
    player.submit(game, LINE[:5])
    player.play(game, LINE)
    work()
    assert flags() == [(False, False)]


def test_a_line_submitted_after_the_win_forfeits_nothing_however_late_the_worker_is(player, work):
    player.submit(player.play(player.start(), LINE), LINE)
    work()
    assert flags() == [(True, True), (False, False)]


def test_a_win_that_its_own_batch_undoes_is_still_claimed(player, work):
    game = player.play(player.start(), [*LINE, "undo"])
    work()
    assert (game["status"], player.decided(game["claim"])["status"]) == ("playing", "verified")


def test_no_stored_position_is_trusted(player, work):
    won = player.play(player.start(seed=SEED), LINE)
    nearly = Action.objects.get(game_id=won["id"], version=len(LINE) - 1).state
    game = player.play(player.start(), LINE[:1])
    Action.objects.filter(game_id=game["id"]).update(state=nearly)
    game = player.play(game, LINE[-1:])
    work("claims")
    assert (game["status"], player.decided(game["claim"])["status"]) == ("won", "rejected")


def test_a_claim_verified_twice_is_announced_once(player, work):
    heard = []

    def listen(claim, **kwargs):
        heard.append(str(claim.pk))

    signals.claim_verified.connect(listen)
    claim = player.submit(player.start(), LINE)
    claims.verify(claim["id"])
    work()
    assert heard == [claim["id"]]


def test_the_sweep_finds_a_claim_whose_task_was_lost(player, work):
    claim = player.submit(player.start(), LINE)
    work.lose()
    with time_machine.travel(timezone.now() + timedelta(seconds=5)):
        sweeping.requeue()
    work()
    assert Claim.objects.get(pk=claim["id"]).status == "verified"


def test_par_of_a_chosen_seed_is_null_until_the_solver_answers(api, work):
    player = api.guest()
    claim = player.submit(player.start(seed=SEED), LINE)
    work("claims")
    assert player.decided(claim)["par"] is None
    work("solver")
    graded = player.decided(claim)
    assert 52 < graded["par"] <= len(LINE)
    assert graded["par_proven"]


def test_a_win_on_a_deal_held_unwinnable_stands_and_is_logged(api, work, caplog):
    player = api.guest()
    claim = player.submit(player.start(seed=SEED), LINE)
    Deal.objects.update(verdict="unwinnable")
    work()
    assert player.decided(claim)["status"] == "verified"
    assert [record.levelno for record in caplog.records if "unwinnable" in record.message] == [logging.ERROR]
    assert Deal.objects.get().verdict == "winnable"


def test_a_game_that_has_had_its_fill_of_claims_takes_only_a_better_win_by_play(player, monkeypatch):
    monkeypatch.setattr(claims, "MOST_CLAIMED_MOVES", 100)
    game = player.start()
    player.submit(game, ["draw"] * 100)
    expect(player.post(f"/games/{game['id']}/claims", line=LINE), 413, "too_large")
    won = player.play(game, LINE)
    assert player.play(won, ["undo", LINE[-1]])["claim"] == won["claim"]
    assert sorted(Claim.objects.values_list("moves", flat=True)) == [len(LINE), 100]
