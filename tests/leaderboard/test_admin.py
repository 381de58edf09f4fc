from uuid import uuid4

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from common.api import show
from leaderboard.models import Placing, Result, Void
from leaderboard.serializers import PlayerRatingSerializer
from leaderboard.services import ratings, results
from players.models import Player
from tests.leaderboard.support import account, line_of, listed, marked_seed, win
from tests.support.deals import plant_daily, plant_stock


@pytest.fixture
def staff(client, clock):
    client.defaults["SERVER_NAME"] = "localhost"
    client.force_login(account("boss", is_staff=True, is_superuser=True))
    return client


def race(*in_order):
    places = {player.pk: place for place, player in enumerate(in_order, 1)}
    ratings.record(race_id=uuid4(), variant="scorpion", places=places, at=timezone.now())


def address(model, screen, *key):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{screen}", args=key)


def every_screen(staff):
    paths = ["/admin/"]
    for model in admin.site._registry:
        paths += [address(model, "changelist"), address(model, "changelist") + "?q=ada", address(model, "add")]
        for key in model.objects.values_list("pk", flat=True):
            paths += [address(model, screen, key) for screen in ("change", "delete")]
    answers = [staff.get(path) for path in paths]
    assert {answer.status_code for answer in answers} <= {200, 302, 403}
    return "".join(answer.content.decode() for answer in answers)


def test_staff_void_a_result_and_it_stays_void_until_they_lift_it(api, staff, daily):
    cheat = account("cheat")
    win(cheat, daily, over=2)
    win(account("Ada"), daily, over=4)

    staff.post(address(Result, "changelist"), {"action": "void", "_selected_action": cheat.results.get().pk})
    again = win(cheat, daily)
    assert (again.status, again.rank, again.ranked) == ("verified", None, False)
    assert listed(api) == listed(api, "/standings/overall/week") == [(1, "Ada")]

    staff.post(address(Void, "delete", Void.objects.get().pk), {"post": "yes"})
    assert listed(api) == listed(api, "/standings/overall/week") == [(1, "cheat"), (2, "Ada")]


def test_staff_filter_results_by_variant_and_date(staff, daily):
    win(account("Ada"), daily)
    win(account("Bob"), plant_daily("russian", days_ago=1))
    for query, name in [({"variant": "russian"}, "Bob"), ({"date__gte": daily.date}, "Ada")]:
        shown = staff.get(address(Result, "changelist"), query).context["cl"].result_list
        assert [result.player.name for result in shown] == [name]


def test_staff_rename_reflag_suspend_and_delete_an_account(api, staff, daily):
    ada = account("Ada")
    win(ada, daily)
    edit = address(Player, "change", ada.pk)

    assert "That name is taken" in staff.post(edit, {"username": "BOSS", "is_active": "on"}).text
    staff.post(edit, {"username": "Eve", "is_active": "on", "is_bot": "on"})
    assert (listed(api), listed(api, bots=True)) == ([], [(1, "Eve")])
    staff.post(edit, {"username": "Eve"})
    assert listed(api) == listed(api, bots=True) == []
    staff.post(edit, {"username": "Eve", "is_active": "on"})
    assert listed(api) == [(1, "Eve")]

    staff.post(address(Player, "delete", ada.pk), {"post": "yes"})
    assert api.get("/leaderboards/scorpion/today").json()["total"] == 0


def test_staff_void_a_placing_and_ratings_follow(staff):
    cheat, ada = account("cheat"), account("Ada")
    race(cheat, ada)
    staff.post(address(Placing, "change", cheat.placings.get().pk), {"voided": "on"})
    assert show(PlayerRatingSerializer, ratings.of(ada.pk, "scorpion")) == {
        "rating": 1500,
        "provisional": True,
        "races": 0,
    }


def test_no_screen_shows_an_open_contests_secrets_or_tomorrows_daily(staff, daily, clock):
    ada, bob = account("Ada"), account("Bob")
    tomorrow, stocked = plant_daily("scorpion", 1, days_ago=-1), plant_stock("scorpion", 2)
    claim = win(ada, daily, how="clean")
    results.void(player_id=bob.pk, daily=daily)
    race(ada, bob)

    seeds = list(map(marked_seed, (daily.deal, tomorrow.deal, stocked)))
    shown = every_screen(staff)
    assert daily.commitment in shown
    secrets = [*seeds, tomorrow.commitment, address(tomorrow, "change", tomorrow.pk), *line_of(daily)]
    assert [secret for secret in secrets if secret in shown] == []
    for model, query in [(claim, "line__startswith=t"), (claim, "game__deal__seed__gt=a"), (ada, "password__gt=a")]:
        assert staff.get(f"{address(model, 'changelist')}?{query}").status_code == 400

    clock.move_to(daily.closes_at)
    assert daily.deal.seed in staff.get(address(daily, "change", daily.pk)).text
    assert claim.line in staff.get(address(claim, "change", claim.pk)).text


def test_outsiders_are_kept_out_and_a_moderator_cannot_gain_powers(staff, daily):
    ada, moderator = account("Ada"), account("moderator", is_staff=True)
    win(ada, daily)
    moderator.user_permissions.set(Permission.objects.filter(codename__in=["change_player", "view_result"]))
    void = (address(Result, "changelist"), {"action": "void", "_selected_action": ada.results.get().pk})

    staff.force_login(ada)
    assert staff.post(*void).url.startswith("/admin/login/")
    staff.force_login(moderator)
    staff.post(*void)
    staff.post(address(Player, "change", ada.pk), {"username": "Eve", "is_active": "on", "is_superuser": "on"})
    boss = Player.objects.get(username="boss")
    assert staff.post(address(Player, "change", boss.pk), {"username": "boss"}).status_code == 403
    assert not Player.objects.get(username="Eve").is_superuser
    assert not Void.objects.exists()


def test_lists_take_as_many_queries_for_many_rows_as_for_one(staff, daily):
    def counts():
        found = {}
        for model in admin.site._registry:
            with CaptureQueriesContext(connection) as queries:
                assert staff.get(address(model, "changelist"), follow=True).status_code == 200
            found[model] = len(queries)
        return found

    def add(number):
        ada, bob = account(f"ada{number}"), account(f"bob{number}")
        win(ada, daily)
        results.void(player_id=bob.pk, daily=plant_daily("russian", number, days_ago=number))
        race(ada, bob)

    add(0)
    few = counts()
    add(1)
    assert counts() == few
    assert max(few.values()) <= 5
