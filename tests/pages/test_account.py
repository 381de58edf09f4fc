import json
import re

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games import snapshots
from games.services import claims, starting
from players import services, tokens
from players.models import Player
from tests.support.api import PASSWORD
from tests.support.deals import plant_daily, plant_stock
from tests.support.html import link, words

NEW_PASSWORD = "eight of spades"


@pytest.fixture
def guest(browser_of):
    """The browser of a guest who has won today's Russian daily."""
    player, daily, now = services.create_guest(address=""), plant_daily(), timezone.now()
    game = starting.start(player=player, variant="russian", daily="today", now=now)[0]
    snapshot = snapshots.load(game.pk, player_id=player.pk, now=now)
    claims.verify(claims.submit(snapshot, line=daily.deal.line.split(), now=now).pk)
    return browser_of(player)


def secret_on(response):
    assert "no-store" in response["Cache-Control"]
    return re.search(r'class="copyable"><code>([^<]+)', response.text)[1]


def signs_in(name, password):
    client = Client()
    client.post("/account/sign-in", {"username": name, "password": password})
    return get_user(client).is_authenticated


def token_works(token):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_a_guest_who_signs_up_keeps_the_win_and_enters_the_board(guest):
    assert "Create an account before the new deals come" in words(guest.get("/"))
    assert "1 You, if you create an account 100 points 77" in words(guest.get("/boards"))

    response = guest.post("/account/sign-up?next=/boards", {"username": " Grace ", "password": PASSWORD})
    assert "Welcome, Grace" in words(response)
    assert link(response, "I have saved it") == "/boards"
    assert "1 Grace You 100 points 77" in words(guest.get("/boards"))


def test_a_guest_who_signs_in_brings_the_win_along(guest, ada):
    response = guest.post("/account/sign-in?next=/boards", {"username": "ada", "password": PASSWORD}, follow=True)
    assert "1 Ada You 100 points 77" in words(response)
    assert list(Player.objects.all()) == [ada]


def test_a_program_declares_itself_when_it_signs_up(client):
    client.post("/account/sign-up", {"username": "Deep", "password": PASSWORD, "is_bot": "on"})
    assert get_user(client).is_bot


@pytest.mark.parametrize(
    ("fields", "field", "says"),
    [
        ({"username": "ADA"}, "username", "is taken"),
        ({"username": "<b>x</b>"}, "username", "letters or digits"),
        ({"username": "a\x00b"}, "username", "Null characters"),
        ({"username": "x" * 31}, "username", "at most 30"),
        ({"password": "short"}, "password", "too short"),
        ({"password": ""}, "password", "required"),
    ],
)
def test_a_refused_sign_up_says_why_beside_the_field(client, ada, fields, field, says):
    response = client.post("/account/sign-up", {"username": "Grace", "password": PASSWORD} | fields)
    assert response.status_code == 400
    assert says in re.search(rf'id="id_{field}_error"[^>]*>([^<]*)', response.text)[1]
    assert PASSWORD not in response.text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    "wanted",
    [
        "https://elsewhere.example/",
        "//elsewhere.example",
        "/\\elsewhere.example",
        "/\t/elsewhere.example",
        "javascript:x",
    ],
)
def test_next_never_leads_off_the_site(client, wanted):
    response = client.post(
        "/account/sign-up", {"username": "Grace", "password": PASSWORD}, query_params={"next": wanted}
    )
    assert link(response, "I have saved it") == "/"
    assert client.get("/account/sign-in", {"next": wanted}).url == "/"


def test_next_survives_a_change_of_form(client):
    page = client.get(client.get("/account/tokens").url)
    assert link(page, "Create an account") == "/account/sign-up?next=/account/tokens"
    assert link(page, "Forgot your password?") == "/account/recover?next=/account/tokens"


def test_wrong_passwords_are_refused_and_then_limited(client, ada, settings):
    settings.RATES = settings.RATES | {"passwords": "2/100000"}
    tries = [client.post("/account/sign-in", {"username": "Ada", "password": text}) for text in ("a", "b", PASSWORD)]
    assert "do not match" in words(tries[0], 400)
    assert "too many" in words(tries[2], 400)
    assert not get_user(client).is_authenticated


def test_an_account_signs_out_but_a_guest_cannot_lose_its_games_that_way(ada, guest, browser_of):
    client = browser_of(ada)
    assert "You are signed out" in words(client.post("/account/sign-out", follow=True))
    assert not get_user(client).is_authenticated
    guest.post("/account/sign-out")
    assert get_user(guest).is_guest


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(ada, browser_of):
    here, there = browser_of(ada), browser_of(ada)
    refused = here.post("/account/password", {"current": "a guess", "password": NEW_PASSWORD})
    assert "not your password" in words(refused, 400)
    assert not signs_in("Ada", NEW_PASSWORD)

    here.post("/account/password", {"current": PASSWORD, "password": NEW_PASSWORD})
    assert (here.get("/account").status_code, there.get("/account").status_code) == (200, 302)
    assert (signs_in("Ada", NEW_PASSWORD), signs_in("Ada", PASSWORD)) == (True, False)


def test_the_recovery_code_works_once_however_it_is_typed(client, guest):
    code = secret_on(client.post("/account/sign-up", {"username": "Grace", "password": PASSWORD}))
    form = {"username": "grace", "code": f" {code.lower().replace('-', ' ')}\n", "password": NEW_PASSWORD}
    assert "too short" in words(guest.post("/account/recover", form | {"password": "x"}), 400)

    assert secret_on(guest.post("/account/recover", form)) != code
    assert "1 Grace You 100 points 77" in words(guest.get("/boards"))
    assert signs_in("Grace", NEW_PASSWORD)
    assert client.get("/account").status_code == 302
    assert "do not match" in words(client.post("/account/recover", form), 400)


def test_a_new_recovery_code_needs_the_password_and_cancels_the_last(ada, browser_of):
    client = browser_of(ada)
    assert "You have no recovery code" in words(client.get("/account"))
    assert "not your password" in words(client.post("/account/recovery-code", {"current": "a guess"}), 400)
    codes = [secret_on(client.post("/account/recovery-code", {"current": PASSWORD})) for _ in range(2)]
    form = {"username": "Ada", "password": NEW_PASSWORD}
    assert [Client().post("/account/recover", form | {"code": code}).status_code for code in codes] == [400, 200]


def test_a_token_is_shown_once_and_only_its_owner_can_revoke_it(ada, world, browser_of):
    client = browser_of(ada)
    assert "not your password" in words(client.post("/account/tokens", {"current": "a guess"}), 400)
    token = secret_on(client.post("/account/tokens", {"current": PASSWORD}))
    listed = client.get("/account/tokens").text
    assert token not in listed
    revoke = re.search(r'action="([^"]*/revoke)"', listed)[1]

    assert browser_of(world.me).post(revoke).status_code == 404
    assert token_works(token)
    assert "You have no tokens" in words(client.post(revoke, follow=True))
    assert not token_works(token)


def test_a_guest_is_sent_to_sign_in_for_what_needs_an_account(guest):
    assert "playing as a guest" in words(guest.get("/account"))
    for address in ("/account/tokens", "/account/password", "/account/recovery-code"):
        assert guest.post(address).url.startswith("/account/sign-in")


def test_my_data_holds_the_account_its_races_and_its_games_but_no_secret(guest):
    guest.post("/account/sign-up", {"username": "Grace", "password": PASSWORD})
    player = get_user(guest)
    token = tokens.issue(player)
    plant_stock("russian", 1)
    race = guest.post("/api/v1/races", {"variant": "russian"}, content_type="application/json").json()

    response = guest.get("/account/data")
    text = response.getvalue().decode()
    account, raced, played = map(json.loads, text.splitlines())
    assert "attachment" in response["Content-Disposition"]
    assert (account["account"]["player"], len(account["account"]["tokens"])) == ("Grace", 1)
    assert account["account"]["settings"]["felt"] == "green"
    assert raced["race"]["id"] == race["id"]
    assert (played["game"]["seed"], len(played["game"]["claims"][0]["line"])) == (None, 77)
    assert not [secret for secret in (token, player.password, player.recovery_digest) if secret in text]


def test_deleting_an_account_needs_the_password_and_clears_the_board(guest):
    guest.post("/account/sign-up", {"username": "Grace", "password": PASSWORD})
    assert "not your password" in words(guest.post("/account/delete", {"current": "a guess"}), 400)
    assert "Grace" in words(guest.get("/boards"))

    assert "Everything is deleted" in words(guest.post("/account/delete", {"current": PASSWORD}, follow=True))
    assert "Grace" not in words(guest.get("/boards"))
    assert not Player.objects.exists()


def test_a_guest_can_delete_its_games(guest):
    guest.get("/account/delete")
    assert Player.objects.exists()
    guest.post("/account/delete")
    assert not Player.objects.exists()


def test_a_guest_who_signs_in_to_the_admin_brings_the_win_along_unless_refused(guest, ada):
    form = {"username": "Ada", "password": PASSWORD}
    guest.post("/admin/login/", form)
    assert get_user(guest).is_guest

    Player.objects.filter(pk=ada.pk).update(is_staff=True)
    guest.post("/admin/login/", form)
    assert "1 Ada You 100 points 77" in words(guest.get("/boards"))
    assert list(Player.objects.all()) == [ada]


def test_a_guest_changes_its_nickname_on_the_account_page(guest, ada):
    assert f'value="{get_user(guest).nickname}"' in guest.get("/account").text
    assert "is taken" in words(guest.post("/account", {"nickname": "ada"}), 400)
    assert "You now play as Card Shark" in words(guest.post("/account", {"nickname": "Card Shark"}, follow=True))
