from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone
from knox.models import AuthToken

from common.problems import Problem
from players import recovery
from players.models import Player
from tests.support.api import PASSWORD, expect
from tests.support.deals import known_win, plant_daily

SEED, LINE = known_win()


def test_an_account_signs_in_by_its_name_in_any_letter_case(api):
    api.account("Straße", is_bot=True)
    me = expect(api.sign_in("STRASSE").get("/me"), 200)
    assert me == {"username": "Straße", "nickname": None, "name": "Straße", "is_guest": False, "is_bot": True}


@pytest.mark.parametrize("name", ["émile", "ÉMILE", "E\u0301mile", "Ｅ\u0301mile", "guest"])
def test_names_differ_by_more_than_letter_case(api, name):
    api.account("Émile")
    expect(api.post("/players", username=name, password=PASSWORD), 409, "name_taken")


@pytest.mark.parametrize(
    "fields",
    [
        {"username": "<b>x</b>"},
        {"username": "x" * 31},
        {"username": ""},
        {"username": ".."},
        {"username": "a\x00b"},
        {"password": "short"},
        {"password": "password123"},
        {"is_bot": "perhaps"},
    ],
    ids=str,
)
def test_a_bad_name_or_password_is_refused(api, fields):
    expect(api.post("/players", **{"username": "ada", "password": PASSWORD} | fields), 400, "malformed")
    assert not Player.objects.exists()


def test_a_wrong_password_and_an_unknown_name_look_the_same(api):
    api.account("ada")
    wrong = expect(api.post("/tokens", username="ada", password="not the one"), 401, "unauthenticated")
    assert expect(api.post("/tokens", username="bob", password="not the one"), 401) == wrong


def test_no_token_or_password_is_stored(api, capsys):
    token = api.account().token
    call_command("dumpdata")
    stored = capsys.readouterr().out
    assert AuthToken.objects.get().digest in stored
    assert token not in stored
    assert PASSWORD not in stored


def test_a_revoked_token_opens_nothing_and_only_its_owner_can_revoke_it(api):
    player = api.account()
    [listed] = expect(player.get("/tokens"), 200)["results"]
    expect(api.account().request("DELETE", f"/tokens/{listed['key']}"), 404, "not_found")
    expect(player.request("DELETE", f"/tokens/{listed['key']}"), 204)
    expect(player.get("/me"), 401, "unauthenticated")


def test_a_suspended_account_can_neither_call_nor_sign_in(api):
    client = api.account("ada")
    Player.objects.update(is_active=False)
    expect(client.get("/games"), 401, "unauthenticated")
    expect(api.post("/tokens", username="ada", password=PASSWORD), 401, "unauthenticated")


def test_a_guest_who_picks_a_name_keeps_every_game(api):
    guest = api.guest()
    game = guest.play(guest.start(seed=SEED), LINE[:3])
    assert expect(guest.account("ada").get(f"/games/{game['id']}"), 200) == game
    assert Player.objects.get().username == "ada"


def test_signing_up_while_signed_in_leaves_the_first_account_alone(api):
    ada = api.account("ada")
    ada.account("bob")
    assert expect(ada.get("/me"), 200)["username"] == "ada"


@pytest.mark.parametrize("guest_is_further", [True, False])
def test_a_guest_who_signs_in_goes_on_with_the_further_game_and_has_only_that_one(api, guest_is_further):
    plant_daily()
    account, guest = api.account("ada"), api.guest()
    behind, ahead = (account, guest) if guest_is_further else (guest, account)
    opened, further = behind.start(), ahead.play(ahead.start(), LINE[:20])
    practice = guest.start(seed="7")
    merged = guest.sign_in("ada")

    assert merged.start() == further
    assert [game["id"] for game in expect(merged.get("/games"), 200)["results"]] == [practice["id"], further["id"]]
    assert expect(api.get("/players/ada"), 200)["played"] == 2
    assert expect(merged.get(f"/games/{opened['id']}"), 200) == opened | {"replaced_by": further["id"]}
    expect(merged.act(opened, LINE[0]), 409, "game_over")
    expect(merged.post(f"/games/{opened['id']}/claims", line=list(LINE)), 409, "game_over")
    expect(guest.get("/me"), 401, "unauthenticated")


def test_the_recovery_code_works_once_and_ends_every_token(api):
    client = api.account("ada")
    code = recovery.new_code(Player.objects.get())
    fields = {"username": "ADA", "password": "a new password", "address": "here"}
    with pytest.raises(Problem, match="do not match"):
        recovery.recover(code="", **fields)
    recovery.recover(code=f" {code.lower().replace('-', ' ')} ", **fields)
    with pytest.raises(Problem, match="do not match"):
        recovery.recover(code=code, **fields)
    expect(client.get("/me"), 401, "unauthenticated")
    expect(api.post("/tokens", username="ada", password="a new password"), 201)


def test_simultaneous_password_guesses_get_exactly_the_limit(api, settings):
    settings.RATES = settings.RATES | {"passwords": "10/100000000"}
    api.account("ada")
    for _ in range(12):
        api.sign_in("ada")
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda n: api.post("/tokens", username="Ada", password=f"guess {n}"), range(30)))
    assert sorted(answer.status_code for answer in answers) == [401] * 10 + [429] * 20
    assert int(api.post("/tokens", username="ada", password=PASSWORD).headers["Retry-After"]) > 0


def test_a_classroom_signs_up_from_one_address(api):
    assert len({api.guest().account().token for _ in range(30)}) == 30


def test_a_guest_who_keeps_coming_is_never_signed_out(db, client):
    client.post("/api/v1/guests/session")
    for days, status in ((300, 200), (600, 200), (1000, 401)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert client.get("/api/v1/me").status_code == status
