import json
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from benchmarks import blind, calibration_chart


def test_played_games_become_a_calibration_table_and_chart(monkeypatch, tmp_path, capsys):
    rows, chart = tmp_path / "rows.jsonl", tmp_path / "chart.svg"
    for arguments in (
        ["play", "purple-hard", "--deals=12", f"--rows={rows}"],
        ["calibration", str(rows), f"--svg={chart}"],
    ):
        monkeypatch.setattr(sys, "argv", ["blind.py", *arguments])
        blind.main()
    tenths = calibration_chart.tenths([json.loads(line) for line in rows.read_text().splitlines()])
    assert " of 12 deals" in capsys.readouterr().out
    assert len(ElementTree.parse(chart).findall("{*}circle")) == len(tenths) > 1


def test_the_fit_finds_how_far_chances_are_off():
    chance = Random(0)
    # Each is won at twice the odds that it is called.
    rows = [{"chance": p, "won": chance.random() < 2 * p / (1 + p)} for p in [0.1, 0.3, 0.5, 0.8] * 2000]
    assert blind.refitted(rows) == pytest.approx((1, 0.69), abs=0.08)
