from players.models import Player
from players.services import delete_player
from tests.support.api import expect
from tests.support.races import LINE, call, column, game_of, lobby, name_of, read


def delete(client):
    delete_player(Player.objects.get(username=client.name))


def test_a_guest_who_signs_in_keeps_the_seat_and_the_game(api, running):
    account, guest = api.account(), api.guest()
    race = running(guest, other := api.guest())
    game = guest.play(game_of(guest, race), LINE[:5])
    guest.sign_in(account.name)
    assert column(read(api, race), "player") == [account.name, name_of(other)]
    assert game_of(account, race) == game


def test_a_guest_and_its_account_in_one_lobby_keep_one_seat(api):
    account, guest = api.account(), api.guest()
    race = lobby(guest, account)
    guest.sign_in(account.name)
    race = read(account, race)
    assert (column(race, "player"), race["may_start"]) == ([account.name], True)


def test_a_guest_and_its_account_in_one_running_race_go_on_in_the_better_seat(api, running, work):
    account, guest = api.account(), api.guest()
    race = running(account, guest)
    guest.play(game_of(guest, race), LINE[:30])
    guest.sign_in(account.name)
    race = read(account, race)
    assert (race["seat"], column(race, "status")) == (2, ["resigned", "playing"])
    account.play(game_of(account, race), LINE[30:])
    work()
    assert column(read(api, race), "place") == [2, 1]
    assert [listed["seat"] for listed in expect(account.get("/races"), 200)["results"]] == [2]


def test_merging_after_the_end_moves_no_place(api, running, clock):
    account, guest = api.account(), api.guest()
    race = running(account, guest)
    account.play(game_of(account, race), LINE[:30])
    clock.shift(900)
    guest.sign_in(account.name)
    race = read(account, race)
    assert (race["seat"], column(race, "place"), column(race, "status")) == (1, [1, 2], ["unfinished"] * 2)


def test_a_deleted_accounts_placing_stays_without_its_name_or_line(api, running, clock, work):
    winner, other = api.account(), api.account()
    race = running(winner, other)
    winner.play(game_of(winner, race), LINE)
    work()
    expect(call(other, race, "resign"), 200)
    delete(winner)
    race, replays = read(api, race), expect(api.get(f"/races/{race['id']}/replays"), 200)
    assert (column(race, "player"), column(race, "place")) == ([None, other.name], [1, 2])
    assert (column(race, "kind")[0], column(race, "moves")[0]) == ("deleted", len(LINE))
    assert column(replays, "line") == [None, []]


def test_a_deleted_account_leaves_its_lobbies_and_holds_up_no_race(api, running, work):
    leaver, other = api.account(), api.account()
    waiting, race = lobby(leaver, other), running(leaver, other)
    delete(leaver)
    assert column(read(api, waiting), "player") == [other.name]
    other.play(game_of(other, race), LINE)
    work()
    race = read(api, race)
    assert (race["status"], column(race, "status"), column(race, "place")) == ("finished", ["resigned", "won"], [2, 1])
