"""No refusal is a free peek."""

import pytest

from games.engine import VARIANTS, deal, parse_move, replay, still_unseen
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily


def up_to_first_turn(variant):
    """The moves of the known line up to the one that first shows a card, and the next move."""
    seed, line = known_win(variant)
    positions = replay(VARIANTS[variant], deal(VARIANTS[variant], seed), map(parse_move, line)).positions
    count = next(n for n, position in enumerate(positions) if still_unseen(position) != still_unseen(positions[0]))
    return line[:count], line[count]


@pytest.mark.parametrize("variant", ["russian", "purple", "klondike-3", "scorpion", "spider-2"])
def test_a_batch_may_end_on_a_new_card_but_is_refused_alike_whatever_follows(api, variant):
    plant_daily(variant)
    player, (opening, legal) = api.guest(), up_to_first_turn(variant)
    game = player.start(variant)
    refusals = [expect(player.act(game, *opening, last), 422, "unseen_card") for last in (legal, "t1-t1", "undo")]
    assert refusals[0] == refusals[1] == refusals[2]
    assert refusals[0]["action_index"] == len(opening) - 1
    assert expect(player.act(game, *opening), 200)["version"] == len(opening)


def test_a_game_remembers_the_cards_that_it_has_shown(api):
    plant_daily()
    player, (opening, following) = api.guest(), up_to_first_turn("russian")
    game = player.play(player.start(), [*opening, "restart"])
    assert expect(player.act(game, *opening, following), 200)["moves"] == len(opening) + 1


def test_practice_takes_any_batch(api):
    player, (seed, line) = api.guest(), known_win()
    assert expect(player.act(player.start(seed=seed), *line), 200)["status"] == "won"
