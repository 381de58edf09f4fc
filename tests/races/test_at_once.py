"""Each test lets several threads, each with its own connection, into the same service at the same instant."""

from functools import partial

import pytest

from competitions.races.models import Race, Ticket
from games.models import Deal, Game
from games.services import claims
from leaderboard.services import ratings
from tests.leaderboard.support import together
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import LINE, call, column, game_of, lobby, moment, read


def test_four_joins_for_the_last_seat_seat_one(api):
    race = lobby(*(api.guest() for _ in range(7)))
    answers = together(*(partial(call, api.guest(), race, "join") for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert column(read(api, race), "seat") == list(range(1, 9))


def test_a_join_against_the_start_gets_a_game_or_a_refusal_and_two_starts_take_one_deal(api):
    maker = api.guest()
    plant_stock(), plant_stock(number=1)
    race = lobby(maker, api.guest())
    start = partial(call, maker, race, "start")
    *_, joined = together(start, start, partial(call, api.guest(), race, "join"))
    assert len(read(api, race)["players"]) == Game.objects.count() == {200: 3, 409: 2}[joined.status_code]
    assert Deal.objects.filter(use="contest").count() == 1


@pytest.mark.parametrize("count", [2, 6])
def test_players_entering_quick_match_at_once_get_one_race_each(api, clock, count):
    players = [api.account() for _ in range(count)]
    for answer in together(*(partial(player.post, "/quick-match", variant="russian") for player in players)):
        expect(answer, 200)
    assert not Ticket.objects.filter(race=None).exists()
    assert [race.entrants.count() for race in Race.objects.all()] == [2] * (count // 2)


def test_one_player_entering_twice_at_once_has_one_ticket_and_no_race(api):
    enter = partial(api.guest().post, "/quick-match", variant="russian")
    assert [expect(answer, 200)["status"] for answer in together(enter, enter)] == ["searching"] * 2
    assert (Ticket.objects.count(), Race.objects.count()) == (1, 0)


def test_two_wins_at_once_each_verified_twice_at_once_end_and_rate_the_race_once(api, clock):
    players = [api.account(), api.account()]
    plant_stock()
    tickets = [expect(player.post("/quick-match", variant="russian"), 200) for player in players]
    race = read(api, {"id": tickets[1]["race"]})
    clock.move_to(moment(race, "starts_at"), tick=True)
    games = [player.play(game_of(player, race), LINE[:-1]) for player in players]
    wins = together(*(partial(player.act, game, LINE[-1]) for player, game in zip(players, games, strict=True)))
    together(*(partial(claims.verify, expect(win, 200)["claim"]["id"]) for win in wins * 2))

    entrants = list(Race.objects.get(finished=True).entrants.order_by("won_at"))
    assert [entrant.place for entrant in entrants] == [1, 2]
    assert [ratings.of(entrant.player_id, "russian").races for entrant in entrants] == [1, 1]


def test_two_asking_for_a_rematch_at_once_meet_in_one(api, running, clock):
    players = [api.guest(), api.guest()]
    race = running(*players)
    clock.shift(900)
    plant_stock(number=1)
    first, second = (expect(answer, 200) for answer in together(*(partial(call, p, race, "rematch") for p in players)))
    assert first["id"] == second["id"]
    assert read(api, first)["status"] == "countdown"
