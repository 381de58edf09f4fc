from competitions.races.models import Race, Ticket
from leaderboard.services import ratings
from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import LINE, call, column, game_of, moment, read


def enter(player, variant="russian"):
    return expect(player.post("/quick-match", variant=variant), 200)


def ask(player):
    return expect(player.get("/quick-match"), 200)


def rate(player, rating):
    Ticket.objects.filter(player__username=player.name).update(rating=rating)


def matched(first, second, clock, number=0):
    plant_stock(number=number)
    enter(first)
    race = read(first, {"id": enter(second)["race"]})
    clock.move_to(moment(race, "starts_at"))
    return race


def races_rated(player):
    return ratings.of(Player.objects.get(username=player.name).pk, "russian").races


def test_two_accounts_are_paired_and_the_result_moves_their_ratings_once(api, clock, work):
    winner, loser = api.account(), api.account()
    race = matched(winner, loser, clock)
    assert (race["status"], race["quick"], race["rated"]) == ("countdown", True, True)
    assert ask(winner)["race"] == race["id"]
    assert column(race, "rating") == [{"rating": 1500, "provisional": True, "change": None, "counted": True}] * 2
    assert [live["id"] for live in expect(api.get("/races/live"), 200)] == [race["id"]]

    winner.play(game_of(winner, race), LINE)
    work()
    loser.play(game_of(loser, race), LINE[:40])
    expect(call(loser, race, "resign"), 200)
    expect(call(loser, race, "resign"), 200)
    won, lost = column(read(api, race), "rating")
    assert won["change"] == won["rating"] - 1500 > 0 > lost["change"]
    assert (races_rated(winner), races_rated(loser)) == (1, 1)
    assert expect(api.get("/races/live"), 200) == []
    assert not expect(call(winner, race, "rematch"), 200)["rated"]


def test_a_link_race_and_a_match_with_a_guest_rate_nobody(api, clock, running):
    account, friend = api.account(), api.account()
    races = [running(account, friend), matched(account, api.guest(), clock, number=1)]
    account.play(game_of(account, races[0]), LINE[:20])
    assert [live["id"] for live in expect(api.get("/races/live"), 200)] == [races[1]["id"]]
    clock.shift(900)
    assert [(race["status"], race["rated"]) for race in (read(api, race) for race in races)] == [
        ("finished", False)
    ] * 2
    assert races_rated(account) == 0


def test_bots_meet_only_bots_and_a_variant_only_its_own(api, clock):
    bot, person, other_bot = api.account(is_bot=True), api.account(), api.account(is_bot=True)
    assert [enter(bot)["race"], enter(person)["race"], enter(api.account(), "purple")["race"]] == [None] * 3
    race = read(api, {"id": enter(other_bot)["race"]})
    assert (set(column(race, "player")), race["rated"]) == ({bot.name, other_bot.name}, True)


def test_the_nearest_rating_is_chosen(api, clock):
    far, near, newcomer = api.account(), api.account(), api.account()
    enter(far)
    rate(far, 1000)
    enter(near)
    rate(near, 1540)
    rate(far, 1420)
    assert enter(newcomer)["race"] == ask(near)["race"] is not None


def test_the_gap_allowed_widens_with_waiting(api, clock):
    strong, newcomer = api.account(), api.account()
    enter(strong)
    rate(strong, 1900)
    statuses = [enter(newcomer)["status"]]
    for _ in range(3):
        clock.shift(4)
        statuses.append(ask(strong)["status"])
        ask(newcomer)
    assert statuses == ["searching", "searching", "searching", "matched"]


def test_one_who_left_or_stopped_asking_is_paired_with_nobody(api, clock):
    left, gone, newcomer = api.guest(), api.guest(), api.guest()
    enter(left)
    expect(left.request("DELETE", "/quick-match"), 204)
    expect(left.get("/quick-match"), 404, "not_found")
    assert enter(gone)["race"] is None
    clock.shift(7)
    assert enter(newcomer)["race"] is None
    assert ask(gone)["race"] == ask(newcomer)["race"] is not None


def test_entering_again_keeps_the_wait_and_then_the_match_until_the_player_stops(api, clock):
    player, other = api.guest(), api.guest()
    plant_stock()
    enter(player)
    clock.shift(3)
    assert enter(player)["seconds"] == 3
    race = {"id": enter(other)["race"]}
    assert enter(player)["race"] == race["id"]
    assert expect(player.request("DELETE", "/quick-match"), 409, "race_started")["race"] == race["id"]
    expect(call(player, race, "resign"), 200)
    assert (enter(player)["status"], Race.objects.count()) == ("searching", 1)


def test_leaving_a_match_that_waits_for_a_deal_sends_the_opponent_back_to_searching(api, clock):
    player, other = api.guest(), api.guest()
    enter(player)
    race = read(other, {"id": enter(other)["race"]})
    assert race["dealing"]
    expect(call(other, race, "leave"), 204)
    expect(other.get("/quick-match"), 404, "not_found")
    assert ask(player)["status"] == "searching"


def test_a_pacer_is_offered_after_a_wait_and_the_race_is_unrated(api, clock):
    player = api.account()
    plant_stock()
    assert not enter(player)["pacer_offered"]
    expect(player.post("/quick-match/pacer", pace=300), 409, "too_soon")
    clock.shift(10)
    assert ask(player)["pacer_offered"]
    ticket = expect(player.post("/quick-match/pacer", pace=300), 200)
    assert expect(player.post("/quick-match/pacer", pace=300), 200) == ticket
    race = read(player, {"id": ticket["race"]})
    assert (race["status"], race["rated"], column(race, "kind")) == ("countdown", False, ["account", "pacer"])
    assert enter(api.account())["race"] is None


def test_a_search_for_another_variant_does_not_lead_to_an_abandoned_race(api, clock):
    player = api.guest()
    matched(player, api.guest(), clock)
    ticket = enter(player, "freecell")
    assert (ticket["variant"], ticket["status"]) == ("freecell", "searching")


def test_the_losers_rating_does_not_wait_for_the_last_player(api, clock):
    loser, last = api.account(), api.account()
    race = matched(loser, last, clock)
    race = expect(call(loser, race, "resign"), 200)
    assert (race["status"], races_rated(loser)) == ("running", 1)
    change = column(race, "rating")[0]["change"]
    assert change < 0
    clock.shift(1)
    race = expect(call(last, race, "resign"), 200)
    assert (column(race, "rating")[0]["change"], races_rated(loser)) == (change, 1)
