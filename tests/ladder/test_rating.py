"""The arithmetic, and whether it tells players apart."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import ladder
from competitions.ladder import rating
from competitions.ladder.rating import Skill
from games.engine import VARIANTS

MIDDLING = rating.of_deal([0.1, 0.35, 0.65, 0.9])
EASY, HARD = rating.of_deal([0.5, 0.8, 0.95, 1]), rating.of_deal([0, 0.05, 0.2, 0.6])
shares = st.lists(st.floats(0, 1), min_size=4, max_size=4)
players = st.builds(Skill, st.floats(0, 3000), st.floats(30, 350))


def change(player, deal, *, won):
    return rating.after(player, deal, won=won).mu - player.mu


@given(players, shares)
def test_a_win_raises_a_rating_and_a_loss_lowers_it_by_amounts_that_are_fair_on_average(player, shares):
    deal = rating.of_deal(shares)
    gain, loss, chance = change(player, deal, won=True), change(player, deal, won=False), rating.chance(player, deal)
    assert gain >= 0 >= loss
    assert gain > loss
    assert chance * gain + (1 - chance) * loss == pytest.approx(0, abs=0.5)


def test_a_harder_deal_earns_more_and_costs_less():
    for won in True, False:
        assert change(Skill(), EASY, won=won) < change(Skill(), MIDDLING, won=won) < change(Skill(), HARD, won=won)


@pytest.mark.parametrize("mu", [1000, 1500, 1900])
@pytest.mark.parametrize("shares", [[0, 0, 0, 0], [0, 0, 0.04, 0.17], [0.2, 0.25, 0.2, 0.25]])
def test_a_deal_that_the_expert_would_probably_lose_costs_little(mu, shares):
    player = Skill(mu, 80)
    even_match = Skill(mu, MIDDLING.sigma)
    assert abs(change(player, rating.of_deal(shares), won=False)) < abs(change(player, even_match, won=False)) / 4


def test_the_deal_chosen_is_near_the_players_strength_and_not_a_matter_of_luck():
    deals = [rating.of_deal([0.5, 0.5, 0.5, 0.5]), EASY, MIDDLING, HARD]
    assert [rating.best_match(Skill(mu, 80), deals) for mu in (950, 1450, 1900)] == [1, 2, 3]


def test_thirty_games_put_the_four_strengths_in_order_nine_times_in_ten():
    deals = list(islice(filter(None, ladder.played_deals(VARIANTS["purple"])), 150))
    assert ladder.share_in_order(ladder.trials(deals, 60)) >= 0.9
