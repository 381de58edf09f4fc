"""Deals whose seed and winning line a test knows. `plant_*` store one as a worker would have."""

from datetime import UTC, datetime, timedelta
from functools import cache

from tests.vectors import rows


@cache
def known_win(variant="russian", number=0):
    """A seed, and a line that wins it. The vectors have about three for each variant but spider-4."""
    row = [row for row in rows("wins") if row["variant"] == variant][number]
    return row["seed"], tuple(row["line"])


def plant_stock(variant="russian", number=0, *, seed=None, line=None, **fields):
    """A deal in the secret supply, from which dailies, races and practice draw."""
    from games.models import Deal

    if seed is None:
        seed, line = known_win(variant, number)
    known = {"verdict": "winnable", "line": " ".join(line), "par": len(line), "difficulty": "medium", "score": 0.4}
    return Deal.objects.update_or_create(variant=variant, seed=seed, defaults={"use": "supply"} | known | fields)[0]


def plant_daily(variant="russian", number=0, *, days_ago=0, **fields):
    """Each daily of a variant needs a `number`, or a `seed` and `line`, of its own."""
    from dailies.models import Daily

    deal = plant_stock(variant, number, use="contest", **fields)
    return Daily.create(deal, datetime.now(UTC).date() - timedelta(days=days_ago))
