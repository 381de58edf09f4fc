import random
from dataclasses import replace

import pytest

from games.engine import (
    THOROUGH_STUCK_SEARCH,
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
from games.engine import stuck as stuck_module
from games.engine.cards import Pack
from tests.engine.playing import SMALL, every_variant, explore, games_of, reshuffled, table, walk, with_unseen
from tests.vectors import rows

WITH_A_WIN = [VARIANTS[key] for key in dict.fromkeys(row["variant"] for row in rows("wins"))]


def safe(variant, position):
    return [str(move) for move in safe_moves(variant, position, legal_moves(variant, position))]


def rest_of_line(variant, position, unseen=None):
    return finish(variant, position, unseen or still_unseen(position), legal_moves(variant, position))


def stuck(variant, position, unseen=None, **bound):
    return is_stuck(variant, position, unseen or still_unseen(position), legal_moves(variant, position), **bound)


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


@pytest.mark.parametrize(
    ("key", "encoded", "expected"),
    [
        (
            "freecell",
            "QH 9H,3C JH 3S 5H 8S KC QD JC,6H 6C 8C 5C 3H 6S 5D 4S,4H TS AD JS KH 9C 4D,TD AC TH QS 9S,7S 8D 4C 3"
            "D 2C,9D 2S QC JD TC,KS 5S KD 8H 7C 6D|0 0 0 0 0 0 0 0|0 0 2 1|||7H - 2D 7D",
            True,
        ),
        (
            "freecell",
            "7S 2C 7H 9H 3C 5C 4D 3S,KS QD,8H 5D 2H 3D TD 7C KH QS JD,QH JS,6D 5S 4S 8C TC 5H 4C 3H 2S,KC 9D 8S,6"
            "H AS TS 9C JC 4H,7D 6S TH 6C QC JH|0 0 0 0 0 0 0 0|1 2 1 0|||KD 8D 9S -",
            False,
        ),
        (
            "klondike-1",
            "KD QC JD TC 9H,KC QH JS TD 9S 8D 7C 6D,KH,AS 3D 8C 7D 6S 5D 4S,4H 7S 6H 5S 4D 3S,QS 8S 6C 5H,2S QD J"
            "C TH 9C 8H|0 0 0 3 2 2 1|5 2 3 0|KS|9D JH 7H TS|",
            True,
        ),
        (
            "klondike-3",
            ",KD QS JD TS 9H 8C 7D,KH,8S 7H 6S,4S JH TC,KC QD JS TH 9C 8D 7S 6H 5S,5H 8H|0 0 0 0 1 0 1|7 5 4 3||6"
            "D 9S TD 9D QC QH KS JC|",
            True,
        ),
    ],
    ids=["freecell dead", "freecell alive", "klondike-1 dead", "klondike-3 dead"],
)
def test_the_thorough_search_decides_what_the_quick_one_leaves_open(key, encoded, expected):
    variant, position = VARIANTS[key], Position.decode(encoded)
    assert stuck(variant, position, all_seen(position)) is None
    assert stuck(variant, position, all_seen(position), most_positions=THOROUGH_STUCK_SEARCH) is expected


def test_a_dead_spider_game_with_hundreds_of_rearrangements_is_stuck():
    variant = VARIANTS["spider-2"]
    line = (
        "t4-t9 t3-t5 t6-t2 t1-t4 draw t6-t4:2 t6-t7 t8-t3 t10-t7 t10-t1 t3-t10:2 t7-t4:3 draw t4-t9 t10-t2 t5-t9 draw "
        "t1-t9:2 t8-t6 t2-t7 t4-t10 t3-t10 t3-t5 draw t1-t7 t8-t1 t5-t8 t10-t5 draw t6-t10 t3-t4 t7-t2 t8-t2 t2-t7:3"
    )
    end = replay(variant, deal(variant, "85"), map(parse_move, line.split())).end
    assert stuck(variant, end, most_positions=THOROUGH_STUCK_SEARCH) is True


@pytest.mark.parametrize("groups", ["SSSS", "HSHS", "CDHS"])
def test_counting_spiders_ranks_changes_no_answer(monkeypatch, groups):
    variant = replace(
        VARIANTS["spider-2"], pack=Pack("A2345", groups), columns=(4, 4, 4, 4), hidden=(1, 1, 0, 0), draw=4
    )
    positions = [position for seed in range(60) for position in walk(variant, str(seed), 20) if not position.stock]
    counted = [stuck(variant, position, most_positions=10**6) for position in positions]
    assert sum(not stuck_module._ranks_allow_progress(variant, position) for position in positions) > 20
    monkeypatch.setattr(stuck_module, "_ranks_allow_progress", lambda *_: True)
    assert [stuck(variant, position, most_positions=10**6) for position in positions] == counted
    assert set(counted) == {True, False}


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
