"""How well a deal's difficulty foretells people's results, for staff."""

from math import sqrt
from typing import Any

from django.db.models import Count, F, OuterRef, Q, Subquery, Sum

from competitions.ladder.models import LadderGame
from games.engine import VARIANTS
from games.models import Game
from games.solver.answers import Level

LATEST_GAMES = 10_000
FEWEST_TO_JUDGE = 20
STANDARD_ERRORS = 2


def by_level() -> list[dict[str, Any]]:
    """For each variant and level: how many of people's games were won, beside how many were expected to be."""
    rated = LadderGame.objects.filter(expected__isnull=False, player__is_bot=False, player__is_active=True)
    starts = LadderGame.objects.order_by("-started_at").values_list("started_at", flat=True)
    if too_old := starts[LATEST_GAMES:].first():
        rated = rated.filter(started_at__gt=too_old)
    # For a join, PostgreSQL would read every game on the server.
    shown_as = Subquery(Game.objects.filter(pk=OuterRef("game")).values("deal__difficulty"))
    groups = (
        rated.annotate(level=shown_as)
        .values_list("variant", "level")
        .annotate(
            games=Count("pk"),
            wins=Count("pk", filter=Q(result=LadderGame.Result.WON)),
            expected_wins=Sum("expected"),
            variance=Sum(F("expected") * (1.0 - F("expected"))),
        )
    )
    found = {(variant, level): figures for variant, level, *figures in groups}
    return [
        {"variant": variant.title, "level": level.value, **_judged(*found[variant.key, level.value])}
        for variant in VARIANTS.values()
        for level in Level
        if (variant.key, level.value) in found
    ]


def _judged(games: int, wins: int, expected_wins: float, variance: float) -> dict[str, Any]:
    margin = STANDARD_ERRORS * sqrt(variance)
    if games < FEWEST_TO_JUDGE:
        finding = "Too few games to say"
    elif abs(wins - expected_wins) <= margin:
        finding = "As expected"
    else:
        finding = "Easier than expected" if wins > expected_wins else "Harder than expected"
    return {"games": games, "wins": wins, "expected_wins": expected_wins, "margin": margin, "finding": finding}
