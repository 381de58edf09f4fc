import json

import pytest

from tests.vectors import rows

WINS = {row["variant"]: row for row in reversed(rows("wins"))}
SEED, LINE = WINS["russian"]["seed"], WINS["russian"]["line"]


@pytest.mark.parametrize("key", WINS)
def test_a_winning_line_is_verified(run, saved, key):
    code, out, _ = run("verify", key, WINS[key]["seed"], saved(" ".join(WINS[key]["line"])))
    assert code == 0
    assert f"in {len(WINS[key]['line']):,} moves" in out


def test_verify_reads_standard_input_and_never_imports_numba(samesuit):
    code, out, imports = samesuit("verify", "russian", SEED, "-", stdin=json.dumps(LINE))
    assert (code, out.split()[0]) == (0, "Verified.")
    assert "games.engine" in imports
    assert "numba" not in imports


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(run, saved, encoding):
    assert run("verify", "russian", SEED, saved("\r\n".join(LINE).upper(), encoding)).code == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ([LINE[0], "t1-t2", "garbled"], "Move 2, t1-t2, is illegal: 3C goes only on 4C."),
        ([LINE[0], "t1t2", "t1-t2"], "Move 2: 't1t2' is not a move."),
        ([*LINE, "t1-f"], f"Move {len(LINE) + 1}, t1-f, is illegal: Column 1 is empty."),
        (LINE[:-1], f"stops after {len(LINE) - 1} moves, with 1 card left."),
        ([], "stops after 0 moves, with 52 cards left."),
    ],
    ids=["illegal", "garbled", "past the win", "short", "empty"],
)
def test_any_other_line_exits_1_with_its_first_fault(run, saved, line, message):
    code, out, _ = run("verify", "russian", SEED, saved(" ".join(line)))
    assert code == 1
    assert message in out


def test_bad_input_exits_1_with_the_cause(run, saved, tmp_path):
    for seed, path, cause in [
        ("no such seed", saved("t1-f"), "is not a seed"),
        (SEED, str(tmp_path / "absent"), "No such file"),
        (SEED, saved(" " * 70_000), "over the limit of 64 KiB"),
    ]:
        code, _, err = run("verify", "russian", seed, path)
        assert code == 1
        assert cause in err


def test_what_solve_prints_reads_back_as_a_line_and_as_a_layout(run, saved):
    path = saved(run("solve", "russian", SEED).out)
    assert run("verify", "russian", SEED, path).code == 0
    assert "Winnable" in run("solve", "russian", "--layout", path).out
    assert "A file goes after --layout" in run("solve", "russian", path).err
