import pytest

from players.preferences import DEFAULTS
from tests.support.api import expect


def change(player, **chosen):
    return player.request("PATCH", "/me/settings", json=chosen)


def settings_of(player):
    return expect(player.get("/me/settings"), 200)


def test_a_change_leaves_the_other_settings_and_other_players_alone(api):
    ada, bob = api.account("ada"), api.guest()
    expect(change(ada, felt="blue", sound=False), 200)

    answer = expect(change(api.sign_in("ada"), theme="dark"), 200)

    assert answer == settings_of(ada) == DEFAULTS | {"felt": "blue", "sound": False, "theme": "dark"}
    assert settings_of(bob) == DEFAULTS


@pytest.mark.parametrize(
    "bad", [{"felt": "<b>"}, {"felt": ["blue"]}, {"sound": None}, {"sound": "loud"}, {"sond": True}]
)
def test_an_unknown_name_or_value_is_refused_with_the_rest_of_its_call(api, bad):
    guest = api.guest()
    expect(change(guest, theme="dark", **bad), 400, "malformed")
    assert settings_of(guest) == DEFAULTS


def test_a_guest_keeps_its_settings_on_signing_up(api):
    guest = api.guest()
    change(guest, large_print=True)
    assert settings_of(guest.account("ada"))["large_print"]


def test_at_sign_in_a_guests_choices_fill_in_only_what_the_account_has_not_chosen(api):
    ada, guest = api.account("ada"), api.guest()
    change(ada, felt="green")
    change(guest, felt="wine", stock_side="left")

    guest.sign_in("ada")

    assert settings_of(ada) == DEFAULTS | {"felt": "green", "stock_side": "left"}
