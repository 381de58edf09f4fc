import re

from competitions.clubs import models
from competitions.clubs.services import membership
from games.models import Deal
from tests.support.api import expect

from .support import Club, stock


def test_one_link_brings_in_accounts_guests_and_bots(api, club):
    bob, bot, guest = club.add(api.account("bob"), api.account("deep", is_bot=True), api.guest())
    assert expect(club.join(bob), 200)["members"] == 4
    listed = club.get("/members", by=guest)["results"]
    assert [(row["role"], row["is_bot"]) for row in listed] == [
        ("owner", False),
        ("member", False),
        ("member", True),
        ("member", False),
    ]
    assert club.get(by=bob)["invite"] is None
    assert expect(bot.get("/clubs"), 200)["results"] == [{"id": club.id, "name": "Tuesday Club", "role": "member"}]
    told = [notice["text"] for notice in expect(club.owner.get("/notices"), 200)["results"]]
    assert (len(told), told[-1]) == (3, "bob joined Tuesday Club.")


def test_to_an_outsider_a_club_is_as_one_that_does_not_exist(api, club):
    waiting, removed, left, other = (api.account(name) for name in ("waiting", "removed", "left", "other"))
    club.add(removed, left)
    club.plant(ada=90, removed=91, left=92)
    expect(club.give("removed", "removed"), 200)
    expect(club.call("POST", "/leave", by=left), 204)
    expect(club.call("PATCH", needs_approval=True), 200)
    expect(club.join(waiting), 202)
    Club(other)

    values = {"day": "today", "variant": "russian", "member": club.number("ada")}
    calls = [
        (method.upper(), path.removeprefix("/api/v1"))
        for path, methods in expect(api.get("/schema"), 200)["paths"].items()
        for method in methods
        if path.startswith("/api/v1/clubs/")
    ]
    assert len(calls) >= 18
    unknown = "00000000-0000-4000-8000-000000000000"
    for outsider in waiting, removed, left, other:
        for method, route in calls:
            if outsider is waiting and route.endswith("leave"):
                continue
            body = {"role": "member"} if "members" in route else {"invite": "wrong"} if "join" in route else {}
            real, absent = (
                expect(outsider.request(method, route.format(id=id, **values), json=body), 404)
                for id in (club.id, unknown)
            )
            assert real == absent, route
        for key in club.id, unknown, "nonsense":
            expect(outsider.post("/games", variant="russian", club=key), 404, "not_found")


def test_a_member_cannot_do_what_organisers_do(api, club):
    [bob] = club.add(api.account("bob"))
    club.plant(ada=90)
    ada = club.number("ada")
    for method, path in [
        ("PATCH", ""),
        ("POST", "/invite"),
        ("GET", "/standings/csv"),
        ("DELETE", f"/members/{ada}"),
        ("PUT", f"/days/today/russian/voids/{ada}"),
    ]:
        expect(club.call(method, path, by=bob), 403, "not_organiser")
    expect(club.give("bob", "organiser", by=bob), 403, "not_organiser")

    expect(club.give("bob", "organiser"), 200)
    expect(club.call("POST", "/close", by=bob), 403, "not_owner")
    expect(club.give("bob", "owner", by=bob), 403, "not_owner")
    expect(club.give("ada", "removed", by=bob), 403, "not_owner")

    # An organiser's say ends at their own club.
    others = Club(api.account("cy"))
    expect(others.call("DELETE", f"/members/{club.number('bob')}"), 404)


def test_approval_removal_and_a_new_link(api, clock):
    club, bob = Club(api.account("ada"), needs_approval=True), api.account("bob")
    assert expect(club.join(bob), 202)["role"] == "waiting"
    expect(club.give("bob", "member"), 200)
    assert club.get(by=bob)["role"] == "member"

    expect(club.call("DELETE", f"/members/{club.number('bob')}"), 204)
    expect(club.join(bob), 403, "removed")
    assert [notice["text"] for notice in expect(bob.get("/notices"), 200)["results"]] == [
        "An organiser removed you from Tuesday Club.",
        "You are now a member of Tuesday Club.",
    ]

    fresh, cy = expect(club.call("POST", "/invite"), 200)["invite"], api.account("cy")
    expect(club.join(cy), 404)
    club.invite = fresh
    expect(club.join(cy), 202)
    expect(club.call("POST", "/leave", by=cy), 204)
    assert club.roles() == {"ada": "owner", "bob": "removed"}


def test_the_owner_hands_over_before_leaving_and_the_last_member_takes_the_club_along(api, club):
    bob, _ = club.add(api.account("bob"), guest := api.guest())
    expect(club.call("POST", "/leave"), 409, "owner_needed")
    expect(club.give("ada", "member"), 409, "owner_needed")
    guests_number = club.get("/members")["results"][-1]["id"]
    expect(club.call("PATCH", f"/members/{guests_number}", role="owner"), 409, "account_needed")
    expect(club.call("POST", "/leave", by=guest), 204)

    expect(club.give("bob", "owner"), 200)
    assert club.roles() == {"ada": "organiser", "bob": "owner"}
    club.plant(bob=90)
    expect(club.call("POST", "/leave"), 204)
    expect(club.call("POST", "/leave", by=bob), 204)
    assert not models.Club.objects.exists()
    assert len(expect(bob.get("/games"), 200)["results"]) == 1


def test_a_closed_club_keeps_its_results_and_takes_nothing_new(api, work, club, clock):
    stock(9)
    work("dealing")
    club.plant(ada=90)
    supply = Deal.objects.filter(use="supply")
    before = supply.count()
    clock.move_to("2027-03-01 12:30Z")
    assert expect(club.call("POST", "/close"), 200)["next_day"] is None
    assert supply.count() == before + 1, "tomorrow's deal goes back"
    expect(club.start(club.owner), 200)
    expect(club.join(api.account()), 404)
    expect(club.call("PATCH", name="Again"), 409, "club_closed")

    clock.move_to("2027-03-02 12:00Z")
    expect(club.start(club.owner), 409, "club_closed")
    assert club.standings() == [(1, "ada", 10)]


def test_each_count_has_a_limit(api, club, monkeypatch):
    for name, most in {"MOST_MEMBERS": 2, "MOST_CLUBS_OWNED": 1, "MOST_CLUBS_JOINED": 2}.items():
        monkeypatch.setattr(membership, name, most)
    bob, cy = api.account("bob"), api.account("cy")
    second, third = Club(bob), Club(cy)
    again = {"name": "More", "variants": ["russian"], "time_zone": "UTC"}
    assert "owns 1" in expect(bob.post("/clubs", **again), 409, "too_many_clubs")["detail"]
    club.add(bob)
    assert "at most 2" in expect(club.join(cy), 409, "club_full")["detail"]
    assert "in 2 clubs" in expect(third.join(bob), 409, "too_many_clubs")["detail"]
    expect(club.give("bob", "owner"), 409, "too_many_clubs")
    expect(second.call("POST", "/close"), 200)
    expect(club.give("bob", "owner"), 200)


def test_settings_are_checked_and_tidied(api):
    ada, good = api.account(), {"name": " The  Aces ", "variants": ["yukon", "yukon"], "time_zone": "america/new york"}
    made = expect(ada.post("/clubs", **good, days=["sun", "mon"]), 201)
    assert [made[name] for name in (*good, "days")] == ["The Aces", ["yukon"], "America/New_York", ["mon", "sun"]]
    assert re.fullmatch(r"[0-9a-f]{24}", made["invite"])
    for bad in [
        {"name": "<b>"},
        {"variants": []},
        {"variants": ["poker"]},
        {"days": []},
        {"time_zone": "Mars/Olympus"},
        {"time_zone": "localtime"},
        {"need_approval": True},
    ]:
        expect(ada.post("/clubs", **good | bad), 400, "malformed")
    expect(api.guest().post("/clubs", **good), 403, "account_needed")
