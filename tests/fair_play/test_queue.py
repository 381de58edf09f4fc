"""Reports, the review queue and its decisions."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client

from games.models import Deal
from leaderboard.fair_play.models import Case, Check, Luck, Opening, Report, Visit
from players import services
from players.models import Player
from tests.fair_play.support import browser_of, case_page, inbox, staff
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily
from tests.support.html import words
from tests.support.results import plant_players, plant_wins

REPORTS = "/leaderboards/freecell/today/reports"


@pytest.fixture
def daily(table):
    """Eve's win is held for its pace, and Ada's and Bob's are ranked."""
    daily = plant_daily("freecell")
    for name, seconds in (("ada", 60), ("bob", 70), ("eve", 0.1)):
        table.play(table.person(name), "freecell", seconds_a_batch=seconds)
    return daily


def listed(browser, **query):
    return re.findall(r'class="covering"[^>]*>([^<]*)', browser.get("/staff", query).text)


def decide(browser, name, decision):
    return browser.post(f"{case_page(name, 'freecell')}/decide", {"decision": decision})


def change(name, **fields):
    Player.objects.filter(username=name).update(**fields)
    services.save_changes(Player.objects.get(username=name))


def test_the_queue_has_holds_then_reports_then_signs_and_can_be_filtered(table, daily):
    table.work("upkeep")
    joe, sam = table.person("joe"), staff()
    old = plant_daily("russian", days_ago=1)
    plant_wins(old, dict.fromkeys(plant_players("kim", "lee"), 100))
    expect(joe.post(REPORTS, player="ADA"), 201)
    for reporter in (joe, table.api.guest()):
        expect(reporter.post(f"/leaderboards/russian/{old.date}/reports", player="kim"), 201)
    assert listed(sam) == ["eve", "kim", "ada", "bob"]
    assert listed(sam, variant="russian") == listed(sam, day=old.date) == ["kim"]
    assert listed(sam, list="all") == ["ada", "bob"]
    assert sorted(listed(sam, list="all", day=old.date, variant="russian")) == ["kim", "lee"]
    assert [sam.get("/staff", bad).status_code for bad in ({"day": "soon"}, {"variant": "\0"})] == [400, 400]
    assert sam.get("/admin/fair_play/case/").url == "/staff"

    change("joe", is_active=False)
    change("eve", is_active=False)
    assert listed(sam) == ["kim", "bob"]
    change("eve", is_active=True)
    assert listed(sam)[0] == "eve"
    assert table.names("freecell")[0] == ["ada", "bob"]


def test_each_decision_takes_one_click_and_is_told_once(table, daily):
    sam = staff()
    for decision, people, bots, told in (
        ("released", ["ada", "bob", "eve"], [], "it counts"),
        ("voided", ["ada", "bob"], [], "does not count"),
        ("released", ["ada", "bob", "eve"], [], "it counts"),
        ("bot", ["ada", "bob"], ["eve"], "to the bots"),
    ):
        before = len(inbox("eve"))
        assert [decide(sam, "eve", decision).url for _ in range(2)] == ["/staff"] * 2
        assert (table.names("freecell"), table.names("freecell", bots="true")) == ([people] * 3, [bots] * 3)
        [notice] = inbox("eve")[before:]
        assert told in notice
        assert (listed(sam), listed(sam, list="decided")) == ([], ["eve"])
        assert "by sam" in words(sam.get(case_page("eve", "freecell")))
    assert decide(sam, "eve", "ban").status_code == 400


def test_a_win_is_let_go_while_its_account_is_a_bots_and_no_longer(table, daily):
    change("eve", is_bot=True)
    assert table.names("freecell", bots="true") == [["eve"]] * 3
    change("eve", is_bot=False)
    assert table.names("freecell") == [["ada", "bob"]] * 3
    assert listed(staff()) == ["eve"]


def test_only_staff_with_the_permission_look_or_decide(table, daily):
    page = case_page("eve", "freecell")
    onlooker, other_staff = staff("onlooker", "view_case"), staff("clerk", "view_player")
    for browser, looking in ((Client(), 302), (browser_of("eve"), 403), (other_staff, 403), (onlooker, 200)):
        assert [browser.get(address).status_code for address in ("/staff", page)] == [looking] * 2
        assert decide(browser, "eve", "released").status_code in (302, 403)
    Player.objects.filter(username="eve").update(is_staff=True)
    assert decide(staff(), "eve", "released").status_code == 403
    assert table.names("freecell")[0] == ["ada", "bob"]


def test_staff_see_an_open_dailys_cards_only_once_they_cannot_gain(table, daily, clock):
    def sees_cards(browser):
        text = browser.get(case_page("eve", "freecell", daily.date)).text
        assert "The wait before each move" in text
        assert '"seed"' not in text
        return bool(re.search(r'"[2-9TJQKA][CDHS]"\]}|t\d-t\d', text))

    sam, tia, una = staff("sam"), staff("tia"), staff("una")
    assert not sees_cards(sam)
    plant_wins(daily, {Player.objects.get(username="sam"): daily.deal.par})
    assert not sees_cards(sam)
    Deal.objects.update(par_proven=True)
    assert sees_cards(sam)

    assert not sees_cards(tia)
    tia.post(f"{case_page('eve', 'freecell')}/sit-out")
    assert sees_cards(tia)
    assert not sees_cards(una)
    clock.shift(timedelta(days=1))
    assert sees_cards(una)


def test_a_result_is_reported_once_by_each_player_and_they_hear_the_decision(table, daily, settings, clock):
    settings.RATES = settings.RATES | {"reports": "2/86400"}
    joe, sam = table.person("joe"), staff()
    plant_wins(daily, dict.fromkeys(plant_players("kim"), 200))
    assert expect(joe.post(REPORTS, player="ada", note="<b>Too good</b>"), 201)["decision"] is None
    assert expect(joe.post(REPORTS, player="ada", note="Again"), 200)["note"] == "<b>Too good</b>"
    expect(table.api.post(REPORTS, player="ada"), 401)
    for name in ("eve", "nobody"):
        expect(joe.post(REPORTS, player=name), 404, "not_found")
    for note in ("x" * 501, "\0"):
        expect(joe.post(REPORTS, player="bob", note=note), 400, "malformed")
    assert "your own result" in words(browser_of("ada").post("/boards/freecell/today/report?player=ada"), 400)

    browser = browser_of("joe")
    [link] = re.findall(r'href="([^"]*report\?player=bob)"', browser.get("/boards/freecell").text)
    assert "Thank you" in words(browser.post(link, {"note": "x\r\n" * 250}, follow=True))
    expect(joe.post(REPORTS, player="kim"), 429, "rate_limited")
    assert not Case.objects.filter(player__username="kim").exists()
    assert "&lt;b&gt;Too good" in sam.get(case_page("ada", "freecell")).text

    decide(sam, "ada", "released")
    decide(sam, "bob", "voided")
    assert ["stands" in inbox("joe")[0], "removed" in inbox("joe")[1]] == [True, True]
    assert (inbox("ada"), len(inbox("bob"))) == ([], 1)

    # Staff look again only if there is a win that they have not seen.
    assert expect(table.person("lee").post(REPORTS, player="ada"), 201)["decision"] == "released"
    clock.shift(1)
    ada = browser_of("ada")
    game = ada.post("/api/v1/games", {"variant": "freecell", "daily": "today"}, "application/json").json()
    ada.post(f"/api/v1/games/{game['id']}/claims", {"line": known_win("freecell")[1]}, "application/json")
    table.work("claims")
    assert expect(table.person("max").post(REPORTS, player="ada"), 201)["decision"] is None
    assert listed(sam) == ["eve", "ada"]


def test_merging_downloading_and_deleting_cover_what_fair_play_keeps(table, daily, clock):
    plant_daily("russian")
    joe, guest = table.api.account("joe"), table.api.guest()
    table.play(joe, "russian", seconds_a_batch=0)
    table.work("upkeep")
    for reporter, name in ((joe, "ada"), (guest, "ada"), (guest, "bob")):
        expect(reporter.post(REPORTS, player=name), 201)
    guest.sign_in("joe")

    def downloaded(name):
        records = list(map(json.loads, browser_of(name).get("/account/data").getvalue().splitlines()))
        kinds = {"cases": "case", "reports": "report", "visits": "visit", "luck": "luck"}
        return {plural: [record[kind] for record in records if kind in record] for plural, kind in kinds.items()}

    own = downloaded("joe")
    assert [report["player"] for report in own["reports"]] == ["ada", "bob"]
    assert ([case["held_for"] for case in own["cases"]], len(own["visits"]), own["luck"]) == (["pace"], 1, [])
    assert "joe" not in str(downloaded("ada"))
    clock.shift(timedelta(days=1))
    assert len(downloaded("joe")["luck"]) == 1

    for player in Player.objects.all():
        services.delete_player(player)
    assert [model.objects.count() for model in (Case, Check, Luck, Report, Visit)] == [0] * 5
    assert list(Opening.objects.values_list("game")) == [(None,)]


def test_the_footer_leads_to_the_privacy_page(db, client):
    assert 'href="/privacy"' in client.get("/rules").text.partition("<footer")[2]
    assert "For one week" in words(client.get("/privacy"))
