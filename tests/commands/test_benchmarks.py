import json
import sys
from xml.etree import ElementTree

import pytest

from benchmarks import solver, survey_chart


def compare(monkeypatch, tmp_path, answer):
    """Run the benchmark on Russian seeds 1 and 2, both unwinnable, beside a peer that gives one answer to all."""
    peer = tmp_path / "peer"
    peer.write_text(f'#!/bin/sh\nwhile read seed cards; do echo "$seed {answer}"; done\n')
    peer.chmod(0o755)
    monkeypatch.setattr(sys, "argv", ["solver.py", "russian", "--deals=2", "--first-seed=1", f"--peer={peer}"])
    solver.main()


def test_a_peers_unknown_is_undecided_and_no_contradiction(monkeypatch, tmp_path, capsys):
    compare(monkeypatch, tmp_path, "unknown 5 0.25")
    rows = {
        line.split("│")[1].strip(): line.split()[-2] for line in capsys.readouterr().out.splitlines() if "│" in line
    }
    assert (rows["Decided"], rows["Unknown"]) == ("0.00%", "2")


def test_a_contradiction_and_a_false_line_fail_the_benchmark(monkeypatch, tmp_path):
    with pytest.raises(
        SystemExit, match=r"(?s)Seed 2: samesuit says unwinnable, peer says winnable.*line of peer fails"
    ):
        compare(monkeypatch, tmp_path, "winnable 5 0.25 draw")


def test_survey_rows_become_a_table_and_a_chart_to_scale(monkeypatch, tmp_path, capsys, saved):
    counts = {"deals": 2000, "winnable": 1000, "unwinnable": 750, "unknown": 250}
    row = {"variant": "yukon", "budget": 1.0, "seconds": 4.0, "low": 0.478, "high": 0.646, **counts}
    monkeypatch.setattr(sys, "argv", ["survey_chart.py", saved(json.dumps(row)), f"--svg={tmp_path / 'chart.svg'}"])
    survey_chart.main()
    assert "| Yukon | 47.80% to 64.60% | 2,000 | 1,000 | 750 | 250 | 1 s |\n" in capsys.readouterr().out
    bars = ElementTree.parse(tmp_path / "chart.svg").findall("{*}rect")[-3:]
    shares = {bar.get("class"): float(bar.get("width")) / survey_chart.BARS_WIDTH for bar in bars}
    assert shares == {"winnable": 0.5, "unknown": 0.125, "unwinnable": 0.375}


def test_an_interval_just_short_of_every_deal_is_not_rounded_up_to_it():
    assert survey_chart.interval({"low": 0.999984, "high": 0.999993}) == "99.998% to 99.999%"
