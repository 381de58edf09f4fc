import json

from games.engine import VARIANTS, deal, legal_moves, parse_move, replay
from games.engine.layout import format_layout
from games.solver.blind import Seen

PURPLE = VARIANTS["purple"]
TYPED = format_layout(PURPLE, Seen.after(PURPLE, deal(PURPLE, "1")).position)


def test_play_prints_each_games_moves_in_input_order(run, saved):
    code, out, _ = run("play", "purple-hard", "--seeds", saved("3\n1\n2\n4\n"), "--json")
    rows, variant = [json.loads(line) for line in out.splitlines()], VARIANTS["purple-hard"]
    assert code == 0
    assert [row["seed"] for row in rows] == ["3", "1", "2", "4"]
    assert {row["won"] for row in rows} == {True, False}
    for row in rows:
        assert list(row) == ["seed", "won", "line", "seconds"]
        outcome = replay(variant, deal(variant, row["seed"]), map(parse_move, row["line"]))
        assert (outcome.refusal, outcome.won) == (None, row["won"])


def test_a_layout_is_played_as_its_seed_is(run, saved):
    by_seed = json.loads(run("play", "purple", "1", "--json").out)
    by_layout = json.loads(
        run("play", "purple", "--layout", saved(format_layout(PURPLE, deal(PURPLE, "1"))), "--json").out
    )
    assert (by_layout["seed"], by_layout["line"]) == (None, by_seed["line"])
    assert f"{len(by_seed['line'])} moves" in run("play", "purple", "1").out
    assert " of 2 deals (" in run("play", "purple", "1", "2").out


def test_play_needs_every_card(run, saved):
    code, _, err = run("play", "purple", "--layout", saved(TYPED))
    assert code == 1
    assert "Only `samesuit chances` takes ??" in err


def test_chances_lists_every_legal_move_best_first(run, saved):
    code, out, _ = run("chances", "purple", "--layout", saved(TYPED), "--effort", "1", "--json")
    found = json.loads(out)
    figures = [row["chance"] for row in found["moves"]]
    assert code == 0
    assert {row["move"] for row in found["moves"]} == set(map(str, legal_moves(PURPLE, deal(PURPLE, "1"))))
    assert figures == sorted(figures, reverse=True)
    assert 0 < found["chance"] == figures[0] < 1
    assert f"won {found['chance']:.1%}" in run("chances", "purple", "--layout", saved(TYPED), "--effort", "1").out


def test_chances_names_a_mistake_in_the_layout(run, saved):
    code, _, err = run("chances", "purple", "--layout", saved(TYPED.replace("?? ", "", 1)))
    assert code == 1
    assert "42 of the pack's cards are not named, but the layout has 41 ??" in err
