import json

import pytest

from games.coach.judging import Estimate, Step, judge
from games.coach.plans import plan_for
from games.coach.review import Review, accuracy
from games.engine import VARIANTS, deal
from games.solver import blind
from games.solver.blind import Dealer, Seen
from games.solver.blind.seen import filled
from tests.support.deals import known_win

QUIET, SHOWS, REVERSIBLE = Step(False, False, False), Step(True, True, False), Step(False, False, True)


def at(best, played=None, worst=0.0):
    return Estimate(16, best, best if played is None else played, worst)


def test_a_worse_move_is_a_loss_and_a_bad_card_is_luck():
    judged = judge([QUIET, SHOWS], [at(0.8, 0.5), at(0.5, worst=0.3), at(0.1)])
    assert judged == ([0.8, 0.5, 0.1], {0: 0.3}, {1: -0.4}, 85.0)


def test_a_lucky_card_does_not_excuse_a_mistake():
    judged = judge([SHOWS], [at(0.8, 0.5), at(0.9)])
    assert (judged.losses, judged.luck) == ({0: 0.3}, {0: 0.4})


@pytest.mark.parametrize(
    ("steps", "estimates"),
    [
        pytest.param([SHOWS], [at(0.8, 0.76), at(0.76)], id="within noise"),
        pytest.param([REVERSIBLE], [at(0.8, 0.5), at(0.5)], id="it can be moved back"),
        pytest.param([QUIET, QUIET], [at(0.8, 0.5), at(0.5), at(0.8)], id="the player found what the search missed"),
    ],
)
def test_what_may_be_the_estimates_fault_is_not_the_players(steps, estimates):
    judged = judge(steps, estimates)
    assert (judged.losses, judged.accuracy) == ({}, 100)


def test_there_is_no_accuracy_where_no_choice_mattered():
    assert judge([QUIET], [at(0.5, worst=0.49), at(0.5)]).accuracy is None


@pytest.mark.parametrize("key", ["russian", "purple-hard", "klondike-3", "freecell", "spider-1"])
def test_following_hints_never_meets_a_position_twice(key):
    variant, plan, met = VARIANTS[key], None, set()
    dealer = Dealer(variant, deal(variant, known_win(key)[0]), promised=True)
    while plan := plan_for(dealer.seen, blind.chances(dealer.seen), plan):
        # A plan may only be left for a higher chance, so its chance is part of where the player is.
        assert (dealer.seen.position, plan.chance) not in met
        met.add((dealer.seen.position, plan.chance))
        dealer.act(plan.moves[0])
    assert len(dealer.line) > 5


def finished(review):
    list(review.sharpen())
    return review.findings()


def test_a_review_that_stops_after_every_estimate_ends_as_one_that_never_stops():
    variant, (seed, line) = VARIANTS["russian"], known_win("russian", 2)
    start, actions, kept = deal(variant, seed), [*line[:4], "undo", *line[3:10], "t4-t2:13"], ()
    while not (review := Review(variant, start, actions, promised=True, estimates=kept)).is_done:
        next(review.sharpen())
        kept = json.loads(json.dumps(review.estimates))
        for mistake in review.findings()["mistakes"]:
            assert review.estimates[mistake["index"]].effort == blind.THOROUGH
    whole = finished(Review(variant, start, actions, promised=True))
    assert review.findings() == whole
    assert whole["line"] == [*line[:10], "t4-t2:13"]
    assert whole["accuracy"] == accuracy(variant, start, actions)


def test_a_review_is_the_same_whatever_the_cards_that_never_showed():
    variant, (seed, line) = VARIANTS["russian"], known_win("russian", 2)
    start, actions = deal(variant, seed), line[:1]
    seen = Seen.after(variant, start, actions)
    other = filled(seen.start, seen.unseen_cards)
    assert other != start
    assert finished(Review(variant, start, actions, promised=True)) == finished(
        Review(variant, other, actions, promised=True)
    )


def test_a_beginners_moves_are_blamed_in_spider():
    variant = VARIANTS["spider-2"]
    start = deal(variant, known_win("spider-2")[0])
    line = blind.play_blind(variant, start, blind.Strength.BEGINNER).line[:150]
    mistakes = finished(Review(variant, start, list(map(str, line)), promised=True))["mistakes"]
    assert mistakes
    for mistake in mistakes:
        good = {row["move"] for row in mistake["moves"] if row["good"]}
        assert mistake["better"] in good
        assert mistake["move"] not in good
