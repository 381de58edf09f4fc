"""Each daily's contest gets the daily's old id, so the results and voids that name it need no change."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import F


def make_contests(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    Contest, Daily = apps.get_model("games", "Contest"), apps.get_model("dailies", "Daily")
    old = list(apps.get_model("games", "Daily").objects.using(database))
    Contest.objects.using(database).bulk_create(
        Contest(
            id=daily.pk,
            kind="daily",
            key=daily.date.isoformat(),
            deal_id=daily.deal_id,
            opens_at=datetime.combine(daily.date, time.min, UTC),
            closes_at=datetime.combine(daily.date + timedelta(days=1), time.min, UTC),
            takes_lines=True,
        )
        for daily in old
    )
    Daily.objects.using(database).bulk_create(
        Daily(contest_id=daily.pk, variant=daily.variant, date=daily.date) for daily in old
    )
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [Contest]):
        editor.execute(statement)
    apps.get_model("games", "Game").objects.using(database).exclude(daily=None).update(contest=F("daily"))
    apps.get_model("games", "Deal").objects.using(database).filter(use="stock").update(use="supply")


class Migration(migrations.Migration):
    dependencies = [("dailies", "0001_initial")]

    operations = [migrations.RunPython(make_contests)]
