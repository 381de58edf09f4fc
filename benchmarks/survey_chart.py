"""Turn the rows that `samesuit survey --json` prints into a Markdown table and an SVG chart.

python benchmarks/survey_chart.py rows.jsonl --svg docs/winnability.svg
"""

import argparse
import json
from html import escape
from pathlib import Path
from typing import TypedDict

from games.engine import VARIANTS
from games.management import display


class Row(TypedDict):
    variant: str
    budget: float
    deals: int
    winnable: int
    unwinnable: int
    unknown: int
    low: float
    high: float


WIDTH, MARGIN, ROW_HEIGHT, BAR_HEIGHT = 840, 28, 32, 18
BARS_LEFT, BARS_WIDTH, BARS_TOP = 200, 464, 116
LEGEND = {"winnable": "Winnable", "unknown": "Undecided", "unwinnable": "Proven unwinnable"}

# The chart brings its own background, so it reads even on a page whose theme is not the browser's.
STYLE = """
svg { font: 14px system-ui, -apple-system, "Segoe UI", sans-serif; font-variant-numeric: tabular-nums }
.card { fill: #fff; stroke: #d1d9e0 } text { fill: #1f2328 } .quiet { fill: #59636e; font-size: 12.5px }
.title { font-size: 19px; font-weight: 600 } .end { text-anchor: end } .middle { text-anchor: middle }
.grid { stroke: #d1d9e0 } .interval { stroke: #1f2328; stroke-width: 1.5; fill: none }
.winnable { fill: #2a9d78 } .unknown { fill: #f0b429 } .unwinnable { fill: #e3e8ed }
@media (prefers-color-scheme: dark) {
  .card { fill: #0d1117; stroke: #3d444d } text { fill: #f0f6fc } .quiet { fill: #9198a1 }
  .grid { stroke: #3d444d } .interval { stroke: #f0f6fc } .unknown { fill: #c99416 } .unwinnable { fill: #2a313c }
}
"""


def title(row: Row) -> str:
    return VARIANTS[row["variant"]].title


def interval(row: Row) -> str:
    return display.interval(row["low"], row["high"])


def markdown(rows: list[Row]) -> str:
    lines = [
        "| Variant | Winnable, 95% interval | Deals | Won | Proven lost | Undecided | Budget |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for row in rows:
        counts = [f"{count:,}" for count in (row["deals"], row["winnable"], row["unwinnable"], row["unknown"])]
        cells = [title(row), interval(row), *counts, f"{row['budget']:g} s"]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def x_of(share: float) -> float:
    return round(BARS_LEFT + share * BARS_WIDTH, 1)


def text(x: float, y: float, words: str, classes: str = "") -> str:
    return f'<text x="{x}" y="{y}" class="{classes}">{escape(words)}</text>'


def whisker(left: float, right: float, y: float) -> str:
    return f'<path class="interval" d="M{left} {y - 4}v8m0 -4H{right}m0 -4v8"/>'


def bar(row: Row, y: float) -> list[str]:
    """One variant, centred on `y`."""
    parts, start = [], 0.0
    for kind, count in zip(LEGEND, (row["winnable"], row["unknown"], row["unwinnable"]), strict=True):
        share = count / row["deals"]
        size = f'width="{share * BARS_WIDTH:.1f}" height="{BAR_HEIGHT}"'
        parts.append(f'<rect class="{kind}" x="{x_of(start)}" y="{y - BAR_HEIGHT / 2}" {size}/>')
        start += share
    return [
        *parts,
        whisker(x_of(row["low"]), x_of(row["high"]), y),
        text(BARS_LEFT - 12, y + 5, title(row), "end"),
        text(WIDTH - MARGIN, y + 5, interval(row), "end quiet"),
    ]


def legend(y: float) -> list[str]:
    parts, x = [], BARS_LEFT
    for kind, words in LEGEND.items():
        parts.append(f'<rect class="{kind}" x="{x}" y="{y - 6}" width="12" height="12" rx="2"/>')
        parts.append(text(x + 18, y + 4, words, "quiet"))
        x += 40 + 7 * len(words)
    return [*parts, whisker(x, x + 14, y), text(x + 21, y + 4, "95% interval", "quiet")]


def svg(rows: list[Row]) -> str:
    bottom = BARS_TOP + ROW_HEIGHT * len(rows)
    height = bottom + 44
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img">',
        "<title>The share of each variant's deals that can be won</title>",
        f"<desc>{escape('; '.join(f'{title(row)}: {interval(row)}' for row in rows))}</desc>",
        f"<style>{STYLE}</style>",
        f'<rect class="card" x="0.5" y="0.5" width="{WIDTH - 1}" height="{height - 1}" rx="10"/>',
        text(MARGIN, 42, "How many deals can be won?", "title"),
        text(MARGIN, 63, "With every card known. Each interval allows for the deals left undecided.", "quiet"),
        *legend(BARS_TOP - 20),
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path class="grid" d="M{x_of(share)} {BARS_TOP}V{bottom + 4}"/>')
        parts.append(text(x_of(share), bottom + 21, f"{share:.0%}", "middle quiet"))
    for index, row in enumerate(rows):
        parts += bar(row, BARS_TOP + ROW_HEIGHT * (index + 0.5))
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="one JSON row a line; a variant's last row counts")
    parser.add_argument("--svg", type=Path, help="where to write the chart")
    options = parser.parse_args()
    lines = [line for path in options.files for line in path.read_bytes().splitlines() if line.strip()]
    latest: dict[str, Row] = {row["variant"]: row for row in map(json.loads, lines)}
    rows = sorted(latest.values(), key=lambda row: row["winnable"] / row["deals"], reverse=True)
    print(markdown(rows))
    if options.svg:
        options.svg.write_text(svg(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
