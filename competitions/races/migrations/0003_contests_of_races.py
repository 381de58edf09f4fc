from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def make_contests(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    Contest = apps.get_model("games", "Contest")
    races = apps.get_model("races", "Race").objects.using(database).exclude(deal=None)
    Contest.objects.using(database).bulk_create(
        (
            Contest(
                kind="race", key=str(race.pk), deal_id=race.deal_id, opens_at=race.starts_at, closes_at=race.ends_at
            )
            for race in races
        ),
        batch_size=1000,
    )
    of_same_deal = Subquery(Contest.objects.filter(deal=OuterRef("deal")).values("pk"))
    races.update(contest=of_same_deal)
    games = apps.get_model("games", "Game").objects.using(database)
    games.exclude(race=None).update(contest=of_same_deal)
    games.filter(entrant__second=True).update(second=True)


class Migration(migrations.Migration):
    # Dailies go first, because their contests keep their old ids.
    dependencies = [("races", "0002_contest"), ("dailies", "0002_contests_of_dailies")]
    run_before = [("games", "0003_games_belong_to_contests")]

    operations = [migrations.RunPython(make_contests)]
