import contextlib
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import VARIANTS, MalformedError, deal
from games.engine.layout import format_layout, parse_layout
from tests.engine.playing import cards_in, every_variant, quick, spread, table
from tests.vectors import label, rows

FREECELL = VARIANTS["freecell"]
BOARD = "".join(" ".join(column) + "\n" for column in deal(FREECELL, "1").columns)
END_GAME = "Founds: H-J C-K S-10 D-Q\nFC: - KD\nQH JS\n\nKH\nKS QS\n\n\n\n\n"


def printed(key, seed="1"):
    return format_layout(VARIANTS[key], deal(VARIANTS[key], seed))


@every_variant
def test_a_printed_position_reads_back(variant):
    for position in spread(variant, 60):
        assert parse_layout(variant, format_layout(variant, position)) == position


@every_variant
def test_the_words_around_a_printed_position_are_passed_over(variant):
    text = f"{variant.title}, seed 1\n\n{printed(variant.key)}\n1 t7-t5:5  6H on 7H\n\nUnknown: it stopped.\n"
    assert parse_layout(variant, text) == deal(variant, "1")


def test_columns_of_the_deals_sizes_read_back_when_all_face_up():
    variant = VARIANTS["russian"]
    position = deal(variant, "1")._replace(hidden=(0,) * 7)
    assert parse_layout(variant, format_layout(variant, position)) == position


@pytest.mark.parametrize("row", rows("deals")[::3], ids=label)
def test_a_deal_needs_no_marks_for_its_face_down_cards(row):
    variant = VARIANTS[row["variant"]]
    assert parse_layout(variant, "\n".join([*row["columns"], f"Stock: {row['stock']}"])) == deal(variant, row["seed"])


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(BOARD.lower(), id="lower case"),
        pytest.param(BOARD.replace("T", "10"), id="10"),
        pytest.param(BOARD.translate(str.maketrans("CDHS", "♣♦♥♠")), id="suit symbols"),
        pytest.param(BOARD.replace("H", "♥\ufe0f").replace("C", "♧"), id="emoji and hollow symbols"),
        pytest.param(BOARD.replace("\n", "\r\n"), id="CRLF"),
        pytest.param("\n" + BOARD.replace("\n", "\n \n"), id="blank lines"),
        pytest.param(BOARD.replace(" ", ",\t"), id="commas and tabs"),
        pytest.param("# Game: 1\n" + BOARD.replace("\n", " # a column\n"), id="comments"),
        pytest.param(re.sub("(?m)^(?=.)", ": ", BOARD), id="leading colons"),
        pytest.param("Foundations: H-0 C-0 D-0 S-0 \nFreecells:        \n" + BOARD, id="fc-solve's heading"),
    ],
)
def test_the_way_a_board_is_typed_makes_no_difference(text):
    assert parse_layout(FREECELL, text) == deal(FREECELL, "1")


def test_a_mid_game_board_is_read_as_fc_solve_reads_it():
    position = parse_layout(FREECELL, END_GAME)
    assert position.foundations == (13, 12, 11, 10)
    assert position.cells == (None, "KD", None, None)
    assert position.columns == (("QH", "JS"), (), ("KH",), ("KS", "QS"), (), (), (), ())


def test_a_complete_run_on_the_table_leaves():
    run = " ".join(rank + "S" for rank in "KQJT98765432A")
    assert table("scorpion", f"Foundations: KC KD KH / {run} / : / : / : / : / : / :")[1].won


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("freecell", BOARD.replace("9H", "JD"), "JD appears twice, on line 1 and line 3; 9H is missing$"),
        ("freecell", "\n\n" + BOARD.replace("9H ", ""), "9H is missing; line 5 has 6 of its column's 7 cards"),
        ("freecell", BOARD.replace("9H", "1H"), "Line 3: '1H' is not a card in FreeCell"),
        ("freecell", "Foundations: H-A\n" + BOARD, "AH appears twice, on line 1 and line 8"),
        ("freecell", "Foundations: H-X\n" + BOARD, "Line 1: 'H-X' is not a card"),
        ("freecell", "Foundations: AH 2H\n" + BOARD, "Line 1: 2H has no foundation left"),
        ("freecell", "FC: - - - - AH\n" + BOARD, "Line 1: FreeCell has only 4 cells"),
        ("freecell", "FC:\nFreecells:\n" + BOARD, "Line 2: line 1 already gave the freecells"),
        ("freecell", "Stock: AH\n" + BOARD, "Line 1: FreeCell has no stock"),
        ("freecell", "Reserve: AH\n" + BOARD, "Line 1: 'Reserve' is not a pile"),
        ("freecell", BOARD + ":", "Line 9: FreeCell has only 8 columns"),
        ("freecell", END_GAME.rstrip(), "has 8 columns, and this layout has 3.* a lone : for an empty one"),
        ("freecell", "", "has 8 columns, and this layout has 0"),
        ("freecell", BOARD.replace("KD", "| KD"), "Line 1: FreeCell deals 0 of this column's cards face down, not 1"),
        ("russian", printed("russian").replace("t2", "t3"), "Line 2: column 2 comes next, not column 3"),
        ("russian", printed("russian") + "\n" + printed("russian", "2"), "Line 9: column 8 comes next, not column 1"),
        ("russian", printed("russian").replace("|", "| |"), r"Line 2: a column has one \|"),
        ("russian", "Founds: KC KD KH QS\n:\nKS |\n:\n:\n:\n:\n:", "Line 3: a column's last card is always face up"),
        ("purple", printed("purple").replace("AB", "AS"), "'AS' is not a card in Purple.* G Z V Y R P B"),
        ("purple", printed("purple").partition("\n")[2], "and 14 more are missing; the stock goes on a line"),
        ("klondike-1", "Founds: KC KD KH JS\n:\nKS QS\n:\n:\n:\n:\n:", "Line 3: QS cannot lie on a face-up KS"),
        ("klondike-1", re.sub(r"(.*)\nt1:(.*)", r"\1\2\nt1:", printed("klondike-1")), "only 24 cards undealt, not 25"),
        ("scorpion", re.sub(r" (..)\n(t1:.*)", r"\n\2 \1", printed("scorpion")), "Line 1: .* cannot hold 2"),
        ("scorpion", "Foundations: 5H", "Line 1: only complete runs leave"),
        (
            "spider-4",
            printed("spider-4").replace("AS", "KH", 1),
            r"KH appears 3 times.*the pack has 2\); AS is missing",
        ),
    ],
    ids=lambda value: re.sub(r"\W+", " ", value[:20]),
)
def test_a_mistake_is_named_with_its_line(key, text, message):
    with pytest.raises(MalformedError, match=message):
        parse_layout(VARIANTS[key], text)


@quick
@given(
    st.sampled_from(list(VARIANTS)),
    st.integers(0, 300),
    st.integers(0, 4),
    st.text("AT10HS|:-#t \n", max_size=4) | st.text(),
)
def test_any_edit_is_refused_or_leaves_a_whole_pack(key, start, removed, inserted):
    variant, text = VARIANTS[key], printed(key)
    with contextlib.suppress(MalformedError):
        position = parse_layout(variant, text[:start] + inserted + text[start + removed :])
        assert cards_in(variant, position) == Counter(variant.pack.cards)


TYPED = """Stock: ??x24
t1: 7H
t2: ?? 9S
t3: ?? ?? | KD
t4: ??x3 2C
t5: ? ? ? ? AH
t6: ??x5 JC
t7: ??x6 4D
"""


def test_unseen_cards_lie_face_down_with_or_without_a_bar():
    klondike = VARIANTS["klondike-3"]
    position = parse_layout(klondike, TYPED, allow_unseen=True)
    assert (position.hidden, position.stock) == (klondike.hidden, ("??",) * 24)
    assert position.columns[2] == ("??", "??", "KD")
    assert parse_layout(klondike, format_layout(klondike, position), allow_unseen=True) == position
    with pytest.raises(MalformedError, match="Line 3: every card must be named"):
        parse_layout(klondike, TYPED)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("?? 9S", "9S ??", "Line 3: a pile's last card is face up"),
        ("?? ?? | KD", "?? | ?? KD", "Line 4: cards after the | are face up"),
        ("??x24", "??x23\nWaste: ??", "Line 2: a pile's last card is face up"),
        ("??x24", "??x23\nFoundations: ??", "Line 2: these cards are face up"),
        ("??x6", "??x5", "45 of the pack's cards are not named, but the layout has 44 ??; line 8 has 6 of its"),
    ],
)
def test_a_misplaced_unseen_card_is_named(right, wrong, message):
    with pytest.raises(MalformedError, match=re.escape(message)):
        parse_layout(VARIANTS["klondike-3"], TYPED.replace(right, wrong), allow_unseen=True)
