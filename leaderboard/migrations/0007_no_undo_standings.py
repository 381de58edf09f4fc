from collections import defaultdict
from typing import Any

from django.db import migrations, models

BEST_A_DAY = 3


def add_up_wins_with_no_undo(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    results = apps.get_model("leaderboard", "Result").objects.using(alias).filter(clean_moves__isnull=False)
    standings = apps.get_model("leaderboard", "Standing").objects.using(alias)
    for player in list(results.order_by().values_list("player", flat=True).distinct()):
        by_day = defaultdict(list)
        totals: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
        columns = ("pk", "variant", "date", "clean_moves", "daily__contest__deal__par")
        for pk, variant, day, moves, par in list(results.filter(player=player).values_list(*columns)):
            points = round(100 * 100 * (par or moves) / moves)
            results.filter(pk=pk).update(clean_points=points)
            by_day["overall", day].append(points)
            by_day[variant, day].append(points)
        for (scope, day), earned in by_day.items():
            year, week, _ = day.isocalendar()
            for period in (f"{year:04}-W{week:02}", day.isoformat()[:7], "all"):
                totals[scope, period][0] += sum(sorted(earned)[-BEST_A_DAY:])
                totals[scope, period][1] += len(earned)
        for (scope, period), (points, wins) in totals.items():
            standings.filter(player=player, scope=scope, period=period).update(clean_points=points, clean_wins=wins)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0006_uptime")]

    operations = [
        migrations.AddField(model_name="result", name="clean_points", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(
            model_name="standing",
            name="clean_points",
            field=models.PositiveIntegerField(default=0, help_text="From first wins with no undo alone."),
        ),
        migrations.AddField(model_name="standing", name="clean_wins", field=models.PositiveIntegerField(default=0)),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["period", "scope", "pool", "clean_points", "player"], name="standing_clean_order"
            ),
        ),
        migrations.RunPython(add_up_wins_with_no_undo, migrations.RunPython.noop),
    ]
