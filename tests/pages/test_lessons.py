import pytest

from frontend.rulebook.lessons import lesson
from games.engine import VARIANTS


@pytest.mark.parametrize("key", VARIANTS)
def test_each_lesson_asks_for_a_few_legal_moves_and_ends_in_a_win(key):
    variant = VARIANTS[key]
    steps = lesson(variant)
    assert 4 <= len(steps) <= 8
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        assert step["move"] in step["legal_moves"]
        # With no praise there is no pause, so the cards must stay as they lie.
        assert step["praise"] or (following["before"], following["piles"]) == (step["after"], step["piles"])
        shown = [card for column in step["before"]["columns"][:3] for card in column["cards"]]
        assert len(shown) == len(set(shown))
    end = steps[-1]["after"]
    assert [column["cards"] for column in end["columns"][:3]] == [[], [], []]
    assert {card[0] for card in end["foundations"]} == {variant.pack.ranks[-1]}


@pytest.mark.parametrize("key", VARIANTS)
def test_the_first_step_has_one_right_answer_and_a_reason_against_the_other(key):
    first = lesson(VARIANTS[key])[0]
    assert [move for move in first["legal_moves"] if move.endswith("-t2")] == [first["move"]]
    assert first["before"]["columns"][0]["cards"][-1] in first["refusals"]["t1-t2"]


def test_a_lesson_teaches_only_the_piles_that_its_game_has():
    def titles(key):
        return {step["title"] for step in lesson(VARIANTS[key])} - {"Build down", "Move several", "Fill a gap", "Win"}

    assert titles("russian") == {"Send cards home"}
    assert titles("purple") == {"The stock", "Send cards home"}
    assert titles("freecell") == {"The cells", "Send cards home"}
    assert titles("spider-2") == {"The stock"}
