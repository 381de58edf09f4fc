"""Fill the new columns from `Game.second` and `Deal.par_due_at`, keeping every stored result as it was."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Q


def replace_doubled_games(apps: Any, editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    doubled = games.filter(second=True).values_list("player", "contest", "contest__kind").distinct()
    for player, contest, kind in list(doubled):
        all_of_them = games.filter(player=player, contest=contest)
        first = kept = all_of_them.get(second=False)
        if kind == "daily":
            # A second game's wins were timed from the first game's start, and were never timed or clean.
            for game in all_of_them.filter(second=True):
                game.claims.update(head_start=game.started_at - first.started_at, timed=False, is_clean=False)
            wins = Count("claims", filter=Q(claims__status="verified"), distinct=True)
            kept = max(all_of_them.annotate(wins=wins), key=lambda game: (game.wins > 0, game.actions.count()))
        all_of_them.exclude(pk=kept.pk).update(replaced_by=kept.pk)


def queue_wanted_pars(apps: Any, editor: Any) -> None:
    for deal in apps.get_model("games", "Deal").objects.using(editor.connection.alias).exclude(par_due_at=None):
        if game := deal.games.first():
            game.analyses.create(kind="par", version=0, digest=f"par {deal.pk}", due_at=deal.par_due_at)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_merges_holds_and_the_solver_queue")]

    operations = [migrations.RunPython(replace_doubled_games), migrations.RunPython(queue_wanted_pars)]
