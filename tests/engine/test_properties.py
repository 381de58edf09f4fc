import contextlib
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import SEED, VARIANTS, MalformedError, Position, deal, legal_moves, parse_move, play, visible
from tests.engine.playing import cards_in, every_variant, games_of, quick, spread


@every_variant
def test_no_move_makes_or_loses_a_card(variant):
    for position in spread(variant, 80):
        for move in legal_moves(variant, position):
            assert cards_in(variant, play(variant, position, move)) == Counter(variant.pack.cards), position.encode()


@every_variant
def test_cards_only_ever_turn_face_up_and_every_column_shows_its_top(variant):
    for game in games_of(variant):
        for before, after in pairwise(game):
            for index, (column, hidden) in enumerate(zip(after.columns, after.hidden, strict=True)):
                assert hidden <= before.hidden[index]
                assert column[:hidden] == before.columns[index][:hidden]
                assert hidden < len(column) or (hidden == 0 and not column)


@every_variant
def test_legal_moves_are_distinct_and_their_text_round_trips(variant):
    for position in spread(variant, 80):
        moves = legal_moves(variant, position)
        assert len(set(map(str, moves))) == len(moves)
        assert [parse_move(str(move)) for move in moves] == moves


@every_variant
def test_an_encoded_position_round_trips(variant):
    for game in games_of(variant):
        assert [Position.decode(position.encode()) for position in game] == game


@every_variant
def test_the_visible_position_shows_the_face_up_cards_and_counts_the_rest(variant):
    for position in spread(variant, 20):
        shown = visible(variant, position)
        assert shown["stock"] == len(position.stock)
        for seen, column, hidden in zip(shown["columns"], position.columns, position.hidden, strict=True):
            assert seen == {"hidden": hidden, "cards": list(column[hidden:])}


@quick
@given(st.text() | st.from_regex(r"[twcf][0-9]{0,2}-[twcf][0-9]{0,2}(:[0-9]{1,4})?\s?", fullmatch=True))
def test_any_text_is_malformed_or_the_one_spelling_of_a_move(text):
    with contextlib.suppress(MalformedError):
        assert str(parse_move(text)) == text.removesuffix(":1")


@pytest.mark.parametrize("text", ["", "t0-t1", "t11-f", "t1-w", "t1-f1", "f-t1", "t1-t2:0", "t1-t2\n", "t١-t2", "undo"])
def test_near_misses_are_not_moves(text):
    with pytest.raises(MalformedError, match="is not a move"):
        parse_move(text)


@quick
@given(st.sampled_from(list(VARIANTS.values())), st.text(max_size=70) | st.from_regex(SEED, fullmatch=True))
def test_any_text_is_refused_as_a_seed_or_deals_the_whole_pack(variant, seed):
    if 1 <= len(seed) <= 64 and seed.isascii() and all(letter.isalnum() or letter in "_-" for letter in seed):
        assert cards_in(variant, deal(variant, seed)) == Counter(variant.pack.cards)
    else:
        with pytest.raises(MalformedError, match="is not a seed"):
            deal(variant, seed)
