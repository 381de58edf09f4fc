"""Merging, renaming, suspending, exporting and deleting an account."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.clubs import models, tasks
from frontend import personal_data
from players import services
from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_stock

from .support import LINE


def change(name, **fields):
    player = Player.objects.get(username=name)
    vars(player).update(fields)
    services.save_changes(player)


def delete(name):
    services.delete_player(Player.objects.get(username=name))


@pytest.mark.parametrize(
    ("before", "after", "standings"),
    [
        (None, "member", [(1, "bob", 10)]),
        ("organiser", "organiser", [(1, "bob", 10)]),
        ("removed", "removed", []),
    ],
)
def test_a_guests_place_and_win_pass_to_the_account(api, work, club, before, after, standings):
    bob, [guest] = api.account("bob"), club.add(api.guest())
    if before:
        club.add(bob)
        expect(club.give("bob", before), 200)
    plant_stock()
    guest.play(expect(club.start(guest), 201), LINE)
    work("claims")
    guest.sign_in("bob")
    assert (club.roles(), club.standings()) == ({"ada": "owner", "bob": after}, standings)


def test_a_game_begun_by_a_guest_who_left_counts_once_a_member_signs_in(api, work, club):
    bob, guest = club.add(api.account("bob"), api.guest())
    plant_stock()
    expect(club.start(bob), 201)
    guest.play(expect(club.start(guest), 201), LINE[:-1])
    expect(club.call("POST", "/leave", by=guest), 204)
    guest.sign_in("bob")
    bob.play(expect(club.start(bob), 200), LINE[-1:])
    work("claims")
    assert club.standings() == [(1, "bob", 10)]


def test_a_renamed_or_suspended_member_shows_at_once(api, club):
    club.add(api.account("bob"))
    club.plant(ada=90, bob=80)
    change("bob", username="robert")
    assert club.standings() == [(1, "robert", 10), (2, "ada", 8)]
    change("robert", is_active=False)
    assert (club.standings(), club.roles()) == ([(1, "ada", 10)], {"ada": "owner"})
    change("robert", is_active=True)
    assert club.standings() == [(1, "robert", 10), (2, "ada", 8)]


def test_a_member_stands_in_for_the_last_organiser_while_suspended(api, club):
    _, _, bob = club.add(api.guest(), api.account("bot", is_bot=True), api.account("bob"))
    change("ada", is_active=False)
    assert club.get(by=bob)["role"] == "organiser"
    change("ada", is_active=True)
    assert club.get()["role"] == "owner"


def test_a_deleted_owners_club_passes_on_then_closes_then_goes(api, club):
    guest, bob, cy = club.add(api.guest(), api.account("bob"), api.account("cy"))
    expect(club.give("cy", "organiser"), 200)
    club.plant(ada=80, bob=90)
    delete("ada")
    assert (club.get(by=cy)["role"], club.standings(by=cy)) == ("owner", [(1, "bob", 10)])
    delete("cy")
    assert club.get(by=bob)["role"] == "owner"
    delete("bob")
    assert club.get(by=guest)["closed_at"]
    services.delete_player(Player.objects.get())
    assert not models.Club.objects.exists()


def test_the_download_holds_memberships_and_voids(api, club):
    club.add(api.account("bob"))
    club.plant(bob=80)
    expect(club.call("PUT", f"/days/today/russian/voids/{club.number('bob')}"), 204)
    text = "".join(personal_data.lines(Player.objects.get(username="bob"), timezone.now()))
    records = {kind: record for line in text.splitlines() for kind, record in json.loads(line).items()}
    assert (records["club"]["name"], records["club"]["role"]) == ("Tuesday Club", "member")
    assert (records["club"]["void_games"], records["game"]["club"]) == ([records["game"]["id"]], club.id)
    assert club.invite not in text


def test_a_closed_days_kept_results_follow_every_change_to_them(api, club, clock):
    *_, guest = club.add(api.account("bob"), api.account("cy"), api.guest())
    club.plant(ada=90, bob=80, cy=70)
    Player.objects.filter(username=None).update(username="guest")
    club.plant(guest=60)
    Player.objects.filter(username="guest").update(username=None)
    clock.shift(timedelta(days=1))

    def places():
        """As they are at once, which is also how the worker then keeps them."""
        at_once = club.get("/days/2027-03-01/russian")
        tasks.keep_results()
        assert models.ClubDeal.objects.get(date="2027-03-01").kept_results
        assert club.get("/days/2027-03-01/russian") == at_once
        return [(row["place"], row["moves"]) for row in at_once["results"]]

    assert places() == [(1, 60), (2, 70), (3, 80), (4, 90)]
    guest.sign_in("bob")
    assert places() == [(1, 60), (2, 70), (3, 90)]
    change("cy", is_active=False)
    assert places() == [(1, 60), (2, 90)]
    change("cy", is_active=True)
    assert places() == [(1, 60), (2, 70), (3, 90)]
    expect(club.call("PUT", f"/days/2027-03-01/russian/voids/{club.number('cy')}"), 204)
    assert places() == [(1, 60), (2, 90), (None, 70)]
    delete("bob")
    assert places() == [(1, 90), (None, 70)]
