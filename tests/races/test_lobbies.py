import pytest

from competitions.races.models import Race
from competitions.races.tasks import sweep, tidy
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import LINE, SEED, call, column, game_of, lobby, moment, name_of, read


def test_a_race_goes_from_lobby_to_countdown_to_cards_by_the_clock_alone(api, clock):
    maker, guest = api.account("ada"), api.guest()
    plant_stock()
    race = lobby(maker, guest)
    assert (race["status"], race["rated"], race["time_limit"]) == ("waiting", False, 900)
    assert (column(race, "player"), column(race, "place")) == (["ada", name_of(guest)], [None, None])

    race = expect(call(maker, race, "start"), 200)
    assert (race["status"], race["game"]) == ("countdown", None)
    assert expect(maker.get("/games"), 200)["results"] == []

    clock.move_to(moment(race, "starts_at"))
    assert read(api, race)["status"] == "running"
    own, other = game_of(maker, race), game_of(guest, race)
    assert (own["mode"], own["race"], own["seed"]) == ("race", race["id"], None)
    assert own["position"] == other["position"]
    expect(guest.get(f"/games/{own['id']}"), 404, "not_found")


def test_nobody_can_reach_a_game_during_the_countdown_even_with_its_id(api, clock):
    maker = api.guest()
    plant_stock()
    race = expect(call(maker, lobby(maker, api.guest()), "start"), 200)
    game = {"id": Race.objects.get(pk=race["id"]).entrants.first().game_id, "version": 0}
    expect(maker.get(f"/games/{game['id']}"), 404, "not_found")
    expect(maker.act(game, LINE[0]), 404, "not_found")


def test_joining_or_starting_again_changes_nothing(api, clock):
    maker, guest = api.guest(), api.guest()
    plant_stock(), plant_stock(number=1)
    race = lobby(maker, guest, guest, maker)
    assert column(race, "seat") == [1, 2]
    started = expect(call(maker, race, "start"), 200)
    clock.shift(1)
    assert expect(call(maker, race, "start"), 200)["starts_at"] == started["starts_at"]
    assert expect(call(guest, race, "join"), 200)["seat"] == 2


def test_a_full_race_and_a_started_one_take_nobody(api, running):
    maker, late = api.guest(), api.guest()
    full = lobby(maker, *(api.guest() for _ in range(7)))
    expect(call(late, full, "join"), 409, "race_full")
    expect(call(maker, full, "pacers", pace=60), 409, "race_full")
    started = running(maker, api.guest())
    expect(call(late, started, "join"), 409, "race_started")
    assert (len(read(late, full)["players"]), len(read(late, started)["players"])) == (8, 2)


def test_only_the_maker_starts_and_not_alone(api, clock):
    maker, guest = api.guest(), api.guest()
    race = lobby(maker)
    expect(call(maker, race, "start"), 409, "too_few_players")
    expect(call(guest, race, "start"), 403, "forbidden")
    assert not expect(call(guest, race, "join"), 200)["may_start"]
    expect(call(guest, race, "start"), 403, "forbidden")
    expect(call(guest, race, "pacers", pace=60), 403, "forbidden")


def test_a_maker_who_dropped_cannot_hold_the_lobby(api, clock):
    guest = api.guest()
    plant_stock()
    race = lobby(api.guest(), guest)
    clock.shift(180)
    assert read(guest, race)["may_start"]
    assert expect(call(guest, race, "start"), 200)["status"] == "countdown"


def test_a_maker_who_leaves_passes_the_race_on_and_the_last_player_takes_it_away(api):
    maker, second, third = api.guest(), api.guest(), api.guest()
    race = lobby(maker, second)
    expect(call(maker, race, "pacers", pace=60), 201)
    expect(call(maker, race, "leave"), 204)
    race = expect(call(third, race, "join"), 200)
    assert (race["seat"], race["maker"]) == (1, 2)
    expect(call(second, race, "leave"), 204)
    expect(call(third, race, "leave"), 204)
    expect(api.get(f"/races/{race['id']}"), 404, "not_found")


def test_a_lobby_is_left_and_a_started_race_is_resigned(api, running):
    maker = api.guest()
    expect(call(maker, lobby(maker), "resign"), 409, "race_not_started")
    expect(call(maker, running(maker, api.guest()), "leave"), 409, "race_started")


@pytest.mark.parametrize("finder", ["a reader", "the sweep"])
def test_with_no_deal_in_stock_a_race_waits_for_one(api, clock, finder):
    maker = api.guest()
    race = expect(call(maker, lobby(maker, api.guest()), "start"), 200)
    assert (race["status"], race["dealing"]) == ("waiting", True)
    expect(call(api.guest(), race, "join"), 409, "race_started")
    clock.shift(20)
    plant_stock()
    sweep() if finder == "the sweep" else read(api, race)
    clock.shift(5)
    race = read(maker, race)
    assert (race["status"], race["dealing"]) == ("running", False)
    assert (moment(race, "ends_at") - moment(race, "now")).total_seconds() == 900


def test_a_race_that_loses_its_second_player_while_it_waits_for_a_deal_is_a_lobby_again(api):
    maker, guest = api.guest(), api.guest()
    race = expect(call(maker, lobby(maker, guest), "start"), 200)
    expect(call(guest, race, "leave"), 204)
    plant_stock()
    race = read(maker, race)
    assert (race["status"], race["dealing"], race["may_start"]) == ("waiting", False, True)


def test_a_rematch_is_one_race_with_a_new_deal_that_starts_when_everyone_is_back(api, running, clock):
    first, second, spectator = api.guest(), api.guest(), api.guest()
    race = running(first, second, pacers=[200], time_limit=300)
    expect(call(first, race, "rematch"), 409, "still_racing")
    clock.shift(300)
    expect(call(spectator, race, "rematch"), 403, "forbidden")
    plant_stock(number=1)

    asked = expect(call(second, race, "rematch"), 200)
    assert expect(call(second, race, "rematch"), 200) == asked
    assert (asked["status"], asked["previous"], asked["time_limit"]) == ("waiting", race["id"], 300)
    assert (read(first, race)["rematch"], read(spectator, race)["rematch"]) == (asked["id"], None)

    both = expect(call(first, race, "rematch"), 200)
    assert (both["id"], both["status"], column(both, "pace")) == (asked["id"], "countdown", [200, None, None])
    assert read(spectator, race)["rematch"] == asked["id"]
    assert Race.objects.get(pk=asked["id"]).deal.seed != SEED


def test_lobbies_that_never_started_go_after_a_day_and_races_stay(api, running, clock):
    maker = api.guest()
    unused, raced = lobby(maker), running(maker, api.guest())
    clock.shift(86_400)
    fresh = lobby(maker)
    tidy()
    assert {str(race.pk) for race in Race.objects.all()} == {raced["id"], fresh["id"]}
    expect(call(maker, unused, "start"), 404, "not_found")


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"variant": "chess"},
        {"variant": "russian", "time_limit": 0},
        {"variant": "russian", "time_limit": 7201},
        {"variant": "russian", "time_limit": "soon"},
    ],
    ids=str,
)
def test_a_race_with_bad_options_is_refused(api, body):
    expect(api.guest().post("/races", **body), 400, "malformed")


def test_making_races_is_rate_limited(api, clock, settings):
    settings.RATES = settings.RATES | {"races": "2/60"}
    maker = api.guest()
    lobby(maker), lobby(maker)
    expect(maker.post("/races", variant="russian"), 429, "rate_limited")


def test_players_alone_can_react_in_fixed_words_and_not_too_often(api, clock):
    host = api.guest()
    race = lobby(host, api.guest())
    expect(call(api.guest(), race, "reactions", reaction="wow"), 403, "forbidden")
    expect(call(host, race, "reactions", reaction="you are slow"), 400, "malformed")
    for reaction in ("good_luck", "oops"):
        expect(call(host, race, "reactions", reaction=reaction), 200)
    assert column(read(api, race), "reaction") == ["Good luck", None]
    clock.shift(2)
    assert column(expect(call(host, race, "reactions", reaction="oops"), 200), "reaction") == ["Oops", None]
