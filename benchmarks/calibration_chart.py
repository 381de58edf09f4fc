"""The blind solver's chances against the results that followed, as a Markdown table and an SVG chart."""

from typing import Any, NamedTuple

from benchmarks.survey_chart import MARGIN, STYLE, text
from games.solver.survey import share_interval

Row = dict[str, Any]
LEFT, TOP, SIZE = 76, 92, 400
TOLERANCE = 0.05


class Tenth(NamedTuple):
    number: int
    positions: int
    called: float
    wins: int

    @property
    def won(self) -> float:
        return self.wins / self.positions


def tenths(rows: list[Row]) -> list[Tenth]:
    groups: dict[int, list[Row]] = {}
    for row in rows:
        groups.setdefault(min(int(row["chance"] * 10), 9), []).append(row)
    return [
        Tenth(number, len(group), sum(row["chance"] for row in group) / len(group), sum(row["won"] for row in group))
        for number, group in sorted(groups.items())
    ]


def markdown(rows: list[Row]) -> str:
    """A column for all the rows, and one each for those with and without the promise of a winnable deal."""
    parts = rows, [row for row in rows if row["promised"]], [row for row in rows if not row["promised"]]
    lines = ["| Chance | All: called, won (positions) | Promised winnable | No promise |", "|---|--:|--:|--:|"]
    columns = [
        {each.number: f"{each.called:.1%}, {each.won:.1%} ({each.positions:,})" for each in tenths(part)}
        for part in parts
    ]
    for number in range(10):
        lines.append(f"| {10 * number}% to {10 * number + 10}% | {' | '.join(c.get(number, '') for c in columns)} |")
    return "\n".join(lines)


def point(called: float, won: float) -> tuple[float, float]:
    return round(LEFT + called * SIZE, 1), round(TOP + (1 - won) * SIZE, 1)


def path(*shares: tuple[float, float]) -> str:
    return "M" + "L".join("{} {}".format(*point(*share)) for share in shares)


def svg(rows: list[Row]) -> str:
    width, height, near = LEFT + SIZE + MARGIN + 12, TOP + SIZE + 64, TOLERANCE
    band = path((0, 0), (0, near), (1 - near, 1), (1, 1), (1, 1 - near), (near, 0))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img">',
        "<title>The share of positions that were won, by the chance that they were given</title>",
        f"<style>{STYLE}</style>",
        f'<rect class="card" x="0.5" y="0.5" width="{width - 1}" height="{height - 1}" rx="10"/>',
        text(MARGIN, 42, "Are the chances right?", "title"),
        text(
            MARGIN,
            63,
            f"Share won of {len(rows):,} positions, with 95% intervals. Band: ±5 points.",
            "quiet",
        ),
        f'<path class="unwinnable" d="{band}Z"/>',
        text(LEFT + SIZE / 2, TOP + SIZE + 44, "Chance given", "middle"),
    ]
    for share in (0, 0.2, 0.4, 0.6, 0.8, 1):
        x, y = point(share, share)
        parts.append(f'<path class="grid" d="{path((share, 0), (share, 1))}{path((0, share), (1, share))}"/>')
        parts.append(text(x, TOP + SIZE + 20, f"{share:.0%}", "middle quiet"))
        parts.append(text(LEFT - 10, y + 4, f"{share:.0%}", "end quiet"))
    for tenth in tenths(rows):
        low, high = share_interval(tenth.wins, tenth.positions)
        x, y = point(tenth.called, tenth.won)
        parts.append(f'<path class="interval" d="{path((tenth.called, low), (tenth.called, high))}"/>')
        parts.append(f'<circle class="winnable" cx="{x}" cy="{y}" r="4.5"/>')
    return "\n".join([*parts, "</svg>\n"])
