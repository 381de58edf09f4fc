from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from competitions.clubs import models
from frontend.urls.clubs import urlpatterns
from players.models import Player, name_key
from tests.clubs.support import stock
from tests.support.api import expect
from tests.support.deals import plant_daily
from tests.support.html import link, words
from tests.support.results import plant_wins

PAGES = ["", "/members", "/champions", "/dailies", "/days/2027-03-01/russian", "?period=2027-W09", "?period=month"]


def browser_of(name):
    client = Client()
    client.force_login(Player.objects.get(username=name))
    return client


def test_a_stranger_joins_by_the_link_under_a_nickname(club):
    client, invitation = Client(), f"/clubs/{club.id}/join/{club.invite}"
    assert "Tuesday Club" in words(client.get(invitation))
    assert "That name is taken" in words(client.post(invitation, {"nickname": "Ada"}), 400)
    assert Player.objects.count() == 1
    assert "Aunt May (guest)" in words(client.post(invitation, {"nickname": "Aunt May"}, follow=True))
    assert club.invite not in client.get(f"/clubs/{club.id}/members").text


def test_every_page_is_a_404_to_outsiders(api, club):
    api.account("outsider")
    club.plant(ada=90)
    values = {"club_id": club.id, "invite": "wrong", "variant": "russian", "day": "today", "member": club.number("ada")}
    for client in Client(), browser_of("outsider"):
        for route in urlpatterns[2:]:
            address = reverse(route.name, kwargs={name: values[name] for name in route.pattern.converters})
            answers = client.get(address), client.post(address, {"role": "removed"})
            assert {answer.status_code for answer in answers} - {405} == {404}, address
            assert not any("Tuesday" in answer.text for answer in answers)


def test_the_table_of_a_club_deal_waits_for_start_until_the_member_has_a_game(api, club, clock):
    [bob], address = club.add(api.account("bob")), f"/clubs/{club.id}/play/russian"
    stock()
    game = expect(club.start(bob), 201)

    assert '"faceDown": {' in browser_of("ada").get(address).text
    resumed = browser_of("bob").get(address).text
    assert f'"gameId": "{game["id"]}"' in resumed
    assert '"faceDown": null' in resumed
    clock.shift(timedelta(days=1))
    assert '"faceDown": {' in browser_of("bob").get(address).text


def test_the_home_page_leads_a_member_to_an_open_deal_until_they_start_it(api, club, clock, monkeypatch):
    def offered(name):
        return link(browser_of(name).get("/"), "Tuesday Club has a deal for you")

    [bob], _ = club.add(api.account("bob")), api.account("outsider")
    stock()
    expect(club.start(bob), 201)
    assert [offered(name) for name in ("ada", "bob", "outsider")] == [f"/clubs/{club.id}", None, None]
    with monkeypatch.context() as patch:
        patch.setattr("frontend.under_way.MOST_CLUBS_NAMED", 0)
        assert link(browser_of("ada").get("/"), "1 clubs have a deal for you") == "/clubs"
    clock.shift(timedelta(days=30))
    assert offered("ada") is None


def test_an_organiser_runs_the_club_by_its_forms(api, club):
    [bob], ada, base = club.add(api.account("bob")), browser_of("ada"), f"/clubs/{club.id}"
    club.plant(ada=90, bob=80)

    def press(path, **fields):
        return words(ada.post(base + path, fields, follow=True))

    number = club.number("bob")
    assert "Voided by an organiser" in press(f"/days/2027-03-01/russian/voids/{number}")
    assert "80 moves" in press(f"/days/2027-03-01/russian/voids/{number}", restore="")
    assert "Hand the club over to another member first" in press("/leave")
    assert "bob Organiser" in press(f"/members/{number}", role="organiser")
    assert club.invite not in press("/invite")
    settings = {"name": "Aces", "variants": "yukon", "scoring": "time", "time_zone": "Asia/Tokyo", "season": "month"}
    assert "Choose at least one day" in words(ada.post(f"{base}/settings", settings), 400)
    assert "Aces Weekends Fastest" in press("/settings", **settings, days=["sat", "sun"])
    assert "Closed" in press("/close")
    assert "You have left" in press("/leave")
    assert club.roles(by=bob) == {"bob": "organiser"}


def test_names_full_of_markup_stay_text(api, club, clock):
    name = """</a>"'><img src=x id=odd>&{{7}}"""[:30]
    club.plant(ada=90)
    clock.shift(timedelta(days=7))
    plant_wins(plant_daily(), {Player.objects.get(): 100})
    client = browser_of("ada")
    Player.objects.update(username=name, name_key=name_key(name))
    models.Club.objects.update(name=name)
    pages = [client.get(f"/clubs/{club.id}{page}") for page in [*PAGES, "/settings"]]
    for page in *pages, client.get("/clubs"), Client().get(f"/clubs/{club.id}/join/{club.invite}"):
        assert name in words(page)
        assert "<img src=x" not in page.text


@pytest.mark.parametrize("page", ["", "/members", "/days/today/russian"])
def test_a_page_takes_the_same_queries_however_many_play(api, club, clock, page):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/clubs/{club.id}{page}").status_code == 200
        # A planted move has no cached position, so its game's actions are read too.
        return len([query for query in made if not query["sql"].startswith('SELECT "games_action"."action"')])

    client = browser_of("ada")
    club.plant(ada=90)
    few = queries()
    names = [member.name for member in club.add(*(api.account() for _ in range(4)))]
    club.plant(**dict.fromkeys(names, 95))
    expect(club.give(names[0], "organiser"), 200)
    assert queries() == few
