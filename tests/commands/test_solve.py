import json

import pytest
from django.core.management import CommandError

from games.engine import VARIANTS, deal, parse_move, replay
from games.engine.layout import format_layout, parse_layout
from tests.vectors import verdicts

RUSSIAN = VARIANTS["russian"]
KNOWN = {row["seed"]: row for row in verdicts("russian")}


def json_rows(outcome):
    assert outcome.code == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


def wins(variant, position, row):
    return replay(variant, position, map(parse_move, row["line"])).won


def test_json_is_one_object_a_seed_in_input_order(run):
    rows = json_rows(run("solve", "russian", "--json", "320", "2", "320"))
    assert [(row["seed"], row["verdict"]) for row in rows] == [
        ("320", "winnable"),
        ("2", "unwinnable"),
        ("320", "winnable"),
    ]
    assert list(rows[0]) == ["seed", "verdict", "line", "par_proven", "nodes", "seconds"]
    assert wins(RUSSIAN, deal(RUSSIAN, "320"), rows[0])
    assert rows[1]["line"] is None


def test_seeds_come_from_standard_input_as_a_person_saves_them(samesuit):
    seeds = [str(seed) for seed in range(60, 0, -1)]
    rows = json_rows(samesuit("solve", "russian", "--seeds", "-", "--json", stdin="\ufeff" + " \r\n\r\n".join(seeds)))
    assert [(row["seed"], row["verdict"]) for row in rows] == [(seed, KNOWN[seed]["verdict"]) for seed in seeds]


def test_shortest_finds_the_proven_minimum(run):
    (row,) = json_rows(run("solve", "russian", "320", "--shortest", "--json"))
    assert (len(row["line"]), row["par_proven"]) == (int(KNOWN["320"]["shortest"]), True)


def test_a_search_out_of_budget_is_unknown(run):
    (row,) = json_rows(run("solve", "freecell", "11982", "--budget", "0.0001", "--json"))
    assert (row["verdict"], row["line"]) == ("unknown", None)


def test_a_mid_game_layout_is_solved_from_where_it_stands(run, saved):
    (whole,) = json_rows(run("solve", "russian", "320", "--json"))
    position = replay(RUSSIAN, deal(RUSSIAN, "320"), map(parse_move, whole["line"][:20])).end
    (row,) = json_rows(
        run("solve", "russian", "--layout", saved(format_layout(RUSSIAN, position), "utf-8-sig"), "--json")
    )
    assert row["seed"] is None
    assert wins(RUSSIAN, position, row)


def test_a_freecell_board_is_its_columns_alone(run, saved):
    position = deal(VARIANTS["freecell"], "617")
    (row,) = json_rows(
        run("solve", "freecell", "--layout", saved("\n".join(map(" ".join, position.columns))), "--json")
    )
    assert wins(VARIANTS["freecell"], position, row)


def test_one_deal_is_shown_with_a_layout_that_reads_back_and_each_move_in_words(run):
    _, layout, moves, verdict = run("solve", "russian", "320", "--shortest").out.split("\n\n")
    assert parse_layout(RUSSIAN, layout) == deal(RUSSIAN, "320")
    assert moves.count(" up") == 52
    assert verdict.startswith(f"Winnable in {KNOWN['320']['shortest']} moves, and no line is shorter.")


def test_several_deals_are_shown_a_row_each_with_totals(run):
    out = run("solve", "russian", "1", "2", "320").out
    assert [row.split()[:2] for row in out.splitlines()[3:6]] == [
        ["1", "unwinnable"],
        ["2", "unwinnable"],
        ["320", "winnable"],
    ]
    assert "1 winnable, 2 unwinnable" in out


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        (["--seeds"], "1\n\n2 3\n", "Line 3: '2 3' is not a seed"),
        (["--seeds"], "\n", "There is no seed in"),
        (["--layout"], "KS\n1S", "Line 2: '1S' is not a card"),
        (["--layout"], "KS " * 30_000, "over the limit of 64 KiB"),
        (["7", "--seeds"], "1", "only one of the three"),
        (["7"], "", "is not a seed"),
    ],
    ids=["bad seed", "no seed", "bad card", "too large", "two sources", "path for a seed"],
)
def test_bad_input_is_refused_before_anything_is_solved(run, saved, arguments, text, cause):
    code, out, err = run("solve", "russian", *arguments, saved(text), "--json")
    assert (code, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["klondike", "1"], "Choose from russian"), (["russian", "1", "--budget", "nan"], "not a number above 0")],
)
def test_bad_arguments_are_refused(run, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("solve", *arguments)
