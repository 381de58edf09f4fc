import random
from dataclasses import replace

import pytest

from games.engine import (
    VARIANTS,
    Position,
    deal,
    finish,
    is_stuck,
    legal_moves,
    parse_move,
    play,
    replay,
    safe_moves,
    still_unseen,
)
from tests.engine.playing import SMALL, every_variant, explore, games_of, reshuffled, table, with_unseen
from tests.vectors import rows

WITH_A_WIN = [VARIANTS[key] for key in dict.fromkeys(row["variant"] for row in rows("wins"))]


def safe(variant, position):
    return [str(move) for move in safe_moves(variant, position, legal_moves(variant, position))]


def rest_of_line(variant, position, unseen=None):
    return finish(variant, position, unseen or still_unseen(position), legal_moves(variant, position))


def stuck(variant, position, unseen=None):
    return is_stuck(variant, position, unseen or still_unseen(position), legal_moves(variant, position))


def all_seen(position):
    return (*position.hidden, 0)


@pytest.mark.parametrize(
    ("key", "seeds", "some_move_up_loses"),
    [
        ("russian", range(1, 9), False),
        ("purple-hard", [19], False),
        ("yukon", range(1, 6), True),
        ("purple", [24, 58], True),
        ("klondike-1", [68, 311], True),
        ("klondike-3", [42, 102, 175], True),
        ("freecell", [18, 65], True),
    ],
)
def test_a_safe_move_never_costs_the_win(key, seeds, some_move_up_loses):
    variant, safe_ones, losing_ones = SMALL[key], 0, 0
    for seed in seeds:
        _, winnable = explore(variant, deal(variant, str(seed)))
        for position in winnable:
            ups = [move for move in legal_moves(variant, position) if move.target == "f"]
            losing = {move for move in ups if play(variant, position, move) not in winnable}
            advised = safe_moves(variant, position, ups)
            assert losing.isdisjoint(advised), position.encode()
            safe_ones, losing_ones = safe_ones + len(advised), losing_ones + len(losing)
    assert safe_ones > 100
    assert bool(losing_ones) == some_move_up_loses


@pytest.mark.parametrize(("key", "expected"), [("klondike-1", ["w-f"]), ("klondike-3", [])])
def test_autoplay_takes_from_the_waste_only_when_cards_turn_one_at_a_time(key, expected):
    variant, position = table(key, "Foundations: KC KD KH JS / Waste: KS QS / : / : / : / : / : / : / :")
    assert parse_move("w-f") in legal_moves(variant, position)
    assert safe(variant, position) == expected


def test_a_yukon_two_stays_while_an_ace_may_need_it_to_carry_cards_away():
    position = Position.decode("2S,KD AH 9C,,,,,|0 0 0 0 0 0 0|0 1 0 1|||")
    assert parse_move("t1-f") in legal_moves(VARIANTS["yukon"], position)
    assert safe(VARIANTS["yukon"], position) == []
    assert safe(VARIANTS["russian"], position) == ["t1-f"]


def test_a_freecell_two_goes_up_because_an_ace_never_needs_it():
    assert safe(VARIANTS["freecell"], Position.decode("2S,KD AH 9C,,,,,,|0 0 0 0 0 0 0 0|0 1 0 1|||- - - -")) == [
        "t1-f"
    ]


@pytest.mark.parametrize("variant", WITH_A_WIN, ids=lambda v: v.key)
def test_a_finish_is_offered_before_the_win_and_always_wins(variant):
    *_, won_game = games_of(variant)
    offers = [
        (position, line)
        for position, unseen in list(with_unseen(won_game))[-30:]
        if (line := rest_of_line(variant, position, unseen)) is not None
    ]
    assert offers
    for position, line in offers:
        assert line
        assert replay(variant, position, line).won


def test_a_finish_draws_through_a_waste_that_has_been_seen():
    variant, position = table("klondike-1", "Foundations: KC KD KH TS / Stock: QS JS / KS / : / : / : / : / : / :")
    assert rest_of_line(variant, position) is None
    assert " ".join(map(str, rest_of_line(variant, position, all_seen(position)))) == "draw draw w-f w-f t1-f"


@pytest.mark.parametrize("second_column", ["KS | QS", "QS KS"], ids=["face down", "needs thought"])
def test_no_finish_while_more_than_clearing_up_is_left(second_column):
    assert (
        rest_of_line(*table("russian", f"Foundations: KC KD KH JS / : / {second_column} / : / : / : / : / :")) is None
    )


@pytest.mark.parametrize("key", SMALL)
def test_stuck_means_that_no_run_of_moves_wins_or_turns_a_card(key):
    variant, stuck_ones = SMALL[key], 0
    for seed in range(1, 40):
        positions, winnable = explore(variant, deal(variant, str(seed)), most=150)
        for position in positions[::5]:
            if stuck(variant, position, all_seen(position)):
                stuck_ones += 1
                assert position not in winnable
                assert {later.hidden for later in explore(variant, position)[0]} == {position.hidden}
        if stuck_ones >= 10:
            break
    assert stuck_ones


def test_shuffling_a_king_between_gaps_is_stuck_and_a_win_is_not():
    variant, position = table("russian", "Foundations: KC KD KH 9S / KS / : / TS | JS QS / : / : / : / :")
    blocked = Position.decode("KS,,QS TS JS,,,,|0 0 2 0 0 0 0|13 13 13 9|||")
    assert legal_moves(variant, blocked)
    assert stuck(variant, blocked)
    assert not stuck(variant, position)
    assert not stuck(variant, games_of(variant)[-1][-1])


def test_a_game_is_not_stuck_while_a_stock_card_is_unseen():
    variant = replace(VARIANTS["klondike-1"], take_back=False)
    position = Position.decode(",,TS KS JS,,,,|0 0 2 0 0 0 0|13 13 13 9|QS||")
    assert not stuck(variant, position)
    assert stuck(variant, play(variant, position, parse_move("draw")))


@every_variant
def test_advice_is_the_same_wherever_the_unseen_cards_lie(variant):
    chance = random.Random(variant.key)
    for game in games_of(variant):
        for position, unseen in list(with_unseen(game))[:: -(len(game) // 6 + 1)]:
            twin = reshuffled(position, unseen, chance)
            assert safe(variant, position) == safe(variant, twin)
            assert rest_of_line(variant, position, unseen) == rest_of_line(variant, twin, unseen)
            assert stuck(variant, position, unseen) == stuck(variant, twin, unseen)
