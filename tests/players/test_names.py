import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from players import names
from players.models import Player
from tests.support.api import PASSWORD, expect

CYRILLIC_A, FILLER = "\u0430", "\u3164"


def set_nickname(client, nickname):
    return client.request("PATCH", "/me", json={"nickname": nickname})


def test_a_name_that_looks_like_another_or_like_the_sites_own_is_refused(api):
    for name in ("ada", "Bill", "coco", "Bob"):
        api.account(name)
    guest = api.guest()
    alike = [f"{CYRILLIC_A}da", "\u0410D\u0410", "BiII", "Bi11", "\u0441\u043e\u0441\u043e", "\u0412ob", "𝐚𝐝𝐚"]
    reserved = ["admin", "ADMIN", f"{CYRILLIC_A}dmin", "adrnin", "_admin_", "Samesuit"]
    unreadable = [f"ada{FILLER}", FILLER, "\uffa0", "a\u200dda", "ada\ufe0f", "a" + "\u0301" * 9, "ada (guest)"]
    for group, status in (alike + reserved, 409), (unreadable, 400):
        for name in group:
            assert api.post("/players", username=name, password=PASSWORD).status_code == status, ascii(name)
            assert set_nickname(guest, name).status_code == status, ascii(name)


def test_names_in_any_script_and_names_that_only_resemble_each_other_are_welcome(api):
    scripts = ["Наташа", "Σοφία", "אברהם", "محمد", "अनिल", "สมศักดิ์", "山田さくら", "민준", "Nguyễn", "Иван_bot"]
    for name in [*scripts, "Elia", "Ella", "Rene", "René", "badminton"]:
        assert expect(api.account(name).get("/me"), 200)["username"] == name


def test_right_to_left_letters_have_their_look_alikes_too():
    assert names.skeleton("\u05d5\u05e1") == names.skeleton("lo")


def test_a_guest_has_a_nickname_of_its_own_and_may_choose_another(api):
    guest, other = api.guest(), api.guest()
    given = expect(guest.get("/me"), 200)["nickname"]
    assert given != expect(other.get("/me"), 200)["nickname"]

    chosen = expect(set_nickname(guest, " Card\u00a0 Shark "), 200)
    assert (chosen["nickname"], chosen["name"], chosen["username"]) == ("Card Shark", "Card Shark (guest)", None)
    assert expect(guest.get("/me"), 200) == chosen
    assert expect(set_nickname(guest, ""), 200)["nickname"] == given

    account = guest.account("ada")
    expect(set_nickname(account, "Card Shark"), 403, "forbidden")
    assert expect(account.get("/me"), 200)["name"] == "ada"


def test_default_nicknames_differ_and_would_pass_the_checks():
    defaults = [names.default_nickname(number) for number in range(992)]
    assert len({names.clean(name, field="nickname", spaces=True) for name in defaults}) == 992


@pytest.fixture
def old_accounts(api):
    """Accounts that the first release accepted, stored in its tables and then migrated."""
    accepted = ["ada", f"{CYRILLIC_A}da", "ada\u1160", "\u1160", "admin", "grace"]
    before = MigrationExecutor(connection).migrate([("players", "0002_leaving")])
    for name in accepted:
        before.apps.get_model("players.Player").objects.create(username=name, name_key=names.name_key(name))
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    return accepted


def test_stored_look_alikes_sign_in_can_be_suspended_and_guard_their_names(api, old_accounts, client):
    expect(api.post("/players", username=f"gr{CYRILLIC_A}ce", password=PASSWORD), 409, "name_taken")
    client.force_login(Player.objects.create_superuser("boss"))
    for name in old_accounts:
        player = Player.objects.get(username=name)
        player.set_password(PASSWORD)
        player.save()
        assert expect(api.sign_in(name).get("/me"), 200)["username"] == name
        assert client.post(f"/admin/players/player/{player.pk}/change/", {"username": name}).status_code == 302
    assert Player.objects.filter(is_active=False).count() == len(old_accounts)
