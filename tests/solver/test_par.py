import random
from dataclasses import replace

import pytest

from games.engine import DRAW, VARIANTS, deal, legal_moves, parse_move, play, replay
from games.engine.cards import Pack
from games.solver import general, par, search
from games.solver.family import Budget
from games.solver.general import beam, minimal, thinning
from games.solver.general.weights import weights_for
from tests.engine.playing import SMALL, explore, walk
from tests.solver.general_declarations import invented
from tests.vectors import label, rows, verdicts

FIRST_WINS = list({row["variant"]: row for row in reversed(rows("wins"))}.values())


def recorded(row):
    variant = VARIANTS[row["variant"]]
    return variant, deal(variant, row["seed"]), tuple(map(parse_move, row["line"]))


def fewest_moves(variant, start):
    layer, met, moves = {start}, {start}, 0
    while not any(position.won for position in layer):
        layer = {play(variant, here, move) for here in layer for move in legal_moves(variant, here)} - met
        met, moves = met | layer, moves + 1
    return moves


def wandering_win(variant, start, winnable, chance):
    line, position = [], start
    while not position.won:
        line.append(
            chance.choice([m for m in legal_moves(variant, position) if play(variant, position, m) in winnable])
        )
        position = play(variant, position, line[-1])
    return line


def small_wins(variants, seeds):
    for variant in variants:
        for seed in seeds:
            start = deal(variant, seed)
            _, winnable = explore(variant, start, most=400)
            if start in winnable:
                yield variant, start, wandering_win(variant, start, winnable, random.Random(seed))


@pytest.mark.parametrize("row", FIRST_WINS, ids=label)
def test_par_wins_and_is_no_longer_than_the_line(row):
    variant, start, line = recorded(row)
    solution = par.shorten(variant, start, line, budget=0.1)
    assert replay(variant, start, solution.line).won
    assert len(solution.line) <= len(line)
    assert len(par.shorten(variant, start, solution.line, budget=0.005).line) <= len(solution.line)


def test_russian_par_is_proven_minimal():
    shortest = {row["seed"]: row["shortest"] for row in verdicts("russian")}
    wins = [row for row in rows("wins") if row["variant"] == "russian" and row["seed"] in shortest]
    assert wins
    for row in wins:
        solution = par.shorten(*recorded(row), budget=20)
        assert (len(solution.line), solution.par_proven) == (int(shortest[row["seed"]]), True)


def test_par_is_the_true_minimum_on_small_packs():
    wins = list(small_wins([*SMALL.values(), *map(invented, range(120))], "a"))
    assert len(wins) >= 8
    for variant, start, line in wins:
        assert len(par.shorten(variant, start, line, budget=0.05).line) == fewest_moves(variant, start), start.encode()


@pytest.mark.parametrize(
    ("key", "groups", "columns"),
    [("purple", "GZB", (2, 3)), ("purple-hard", "GZB", (1, 2, 3)), ("purple", "GZV", (4, 4))],
)
def test_a_proven_purple_par_is_the_true_minimum(key, groups, columns):
    hidden = tuple(size - 1 for size in columns)
    variant = replace(VARIANTS[key], pack=Pack("89TJ", groups), columns=columns, hidden=hidden)
    starts = [walk(variant, str(seed), seed % 8)[-1] for seed in range(30)]
    wins = [(start, line) for start in starts if (line := search.solve(variant, start, budget=10).line)]
    assert len(wins) >= 8
    for start, line in wins:
        best = minimal.run(variant, start, line, Budget(10))
        assert replay(variant, start, best.line).won
        assert (len(best.line), best.par_proven) == (fewest_moves(variant, start), True), start.encode()


@pytest.mark.parametrize("key", ["purple", "purple-hard"])
def test_purples_par_is_proven_given_the_time_and_not_otherwise(key):
    variant, start, line = recorded(next(row for row in FIRST_WINS if row["variant"] == key))
    assert par.shorten(variant, start, line, budget=10).par_proven
    assert not par.shorten(variant, start, line, budget=0).par_proven


def test_thinning_keeps_a_win_under_any_rules():
    given = kept = 0
    for variant, start, line in small_wins(map(invented, range(120)), "a"):
        thinned = thinning.run(variant, start, line, Budget(0.2))
        assert replay(variant, start, thinned).won, (variant, start.encode())
        assert len(thinned) <= len(line)
        given, kept = given + len(line), kept + len(thinned)
    assert kept < given * 0.7


def test_thinning_drops_a_needless_pass_through_the_stock():
    variant, start, line = recorded(next(row for row in FIRST_WINS if row["variant"] == "klondike-3"))
    assert replay(variant, start, [DRAW] * 9).end == start
    assert len(thinning.run(variant, start, (DRAW,) * 9 + line, Budget(20))) <= len(line)


def test_a_beam_that_looks_ahead_to_the_next_deal_wins_spider_in_fewer_moves():
    variant = VARIANTS["spider-1"]

    def moves_with(receives):
        weights = weights_for(variant)._replace(move=100, receives=receives)
        starts = [deal(variant, str(seed)) for seed in range(4)]
        lines = [beam.run(variant, start, Budget(20), weights, width=60).line for start in starts]
        assert all(replay(variant, start, line).won for start, line in zip(starts, lines, strict=True))
        return sum(map(len, lines))

    assert moves_with(-50) < 0.98 * moves_with(0)


def test_an_unproven_par_says_so():
    variant = replace(VARIANTS["freecell"], key="three-cells", cells=3)
    start = deal(variant, "1")
    line = general.solve(variant, start, Budget(20)).line
    solution = par.shorten(variant, start, line, budget=0.1)
    assert len(solution.line) < len(line)
    assert not solution.par_proven


@pytest.mark.parametrize("row", FIRST_WINS, ids=label)
def test_no_budget_gives_back_a_win(row):
    variant, start, line = recorded(row)
    assert replay(variant, start, par.shorten(variant, start, line, budget=0).line).won


def test_a_won_position_has_a_par_of_nothing():
    variant, start, line = recorded(FIRST_WINS[0])
    solution = par.shorten(variant, replay(variant, start, line).end, (), budget=1)
    assert (solution.line, solution.par_proven) == ((), True)


def test_a_line_that_does_not_win_is_refused():
    variant, start, line = recorded(FIRST_WINS[0])
    with pytest.raises(ValueError, match="cards are left"):
        par.shorten(variant, start, line[:-1], budget=1)
