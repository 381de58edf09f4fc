from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.races.models import Entrant, Race
from competitions.races.tasks import sweep
from games import snapshots
from games.engine import VARIANTS, deal, parse_move, replay
from games.models import Claim
from games.services import claims, playing
from games.signals import claim_verified
from tests.support.api import expect
from tests.support.deals import known_win
from tests.support.races import LINE, SEED, call, column, game_of, moment, read

RUSSIAN = VARIANTS["russian"]
POSITIONS = replay(RUSSIAN, deal(RUSSIAN, SEED), map(parse_move, LINE)).positions


def progress_after(moves):
    return sum(POSITIONS[moves].foundations), sum(POSITIONS[moves].hidden), moves


def progress_of(race, seat):
    player = race["players"][seat - 1]
    return player["cards_up"], player["cards_hidden"], player["moves"]


def win(player, race):
    return player.play(game_of(player, race), LINE)


def test_everyone_sees_progress_follow_moves_and_undos(api, running):
    player = api.guest()
    race = running(player, api.guest())
    game = player.play(game_of(player, race), LINE[:31])
    assert [progress_of(read(api, race), seat) for seat in (1, 2)] == [progress_after(31), (0, 21, 0)]
    expect(player.act(game, "undo"), 200)
    assert progress_of(read(api, race), 1) == progress_after(30)


def test_a_winner_is_placed_at_once_and_the_last_to_stop_ends_the_race(api, running, clock, work):
    first, second = api.account(), api.guest()
    race = running(second, first)
    clock.shift(60)
    game = win(first, race)
    assert column(read(api, race), "status") == ["playing", "verifying"]
    work()
    race = read(api, race)
    assert (race["status"], column(race, "place"), column(race, "seconds")) == ("running", [None, 1], [None, 60])
    expect(api.get(f"/races/{race['id']}/replays"), 403, "deal_open")

    clock.shift(30)
    win(second, race)
    work()
    race = read(api, race)
    assert (race["status"], column(race, "place"), race["ends_at"]) == ("finished", [2, 1], race["now"])
    replays = expect(api.get(f"/races/{race['id']}/replays"), 200)
    assert (replays["seed"], column(replays, "seat"), column(replays, "line")) == (SEED, [2, 1], [list(LINE)] * 2)
    assert game_of(first, race)["seed"] == SEED
    expect(first.get(f"/games/{game['id']}/analysis"), 202)


def test_places_go_by_receipt_and_not_by_the_order_of_verifying(api, running, clock):
    first, second = api.guest(), api.guest()
    race = running(first, second, api.guest())
    earlier = win(first, race)["claim"]["id"]
    clock.shift(timedelta(microseconds=1))
    claims.verify(win(second, race)["claim"]["id"])
    assert column(read(api, race), "place") == [None, None, None]
    claims.verify(earlier)
    assert column(read(api, race), "place") == [1, 2, None]


def test_two_wins_in_the_same_microsecond_share_first_place(api, running, clock, work):
    players = [api.guest() for _ in range(3)]
    race = running(*players)
    win(players[0], race), win(players[1], race)
    clock.shift(1)
    win(players[2], race)
    work()
    assert column(read(api, race), "place") == [1, 1, 3]


def test_a_claim_verified_twice_and_a_second_win_change_nothing(api, running, clock, work):
    player = api.guest()
    race = running(player, api.guest())
    clock.shift(10)
    game = win(player, race)
    work()
    before = read(api, race)["players"]
    clock.shift(10)
    claims.verify(game["claim"]["id"])
    claim_verified.send(Claim, claim=Claim.objects.get())
    player.play(game, ["undo", LINE[-1], "restart"])
    work()
    assert Claim.objects.filter(status="verified").count() == 2
    assert read(api, race)["players"] == before


@pytest.mark.parametrize("first_to_look", ["a worker", "a reader", "the sweep"])
def test_a_win_received_just_before_the_limit_counts_when_verified_after_it(api, running, clock, work, first_to_look):
    in_time, too_late = api.guest(), api.guest()
    race = running(too_late, in_time)
    late_game = too_late.play(game_of(too_late, race), LINE[:-1])
    clock.move_to(moment(race, "ends_at") - timedelta(milliseconds=1))
    win(in_time, race)
    clock.move_to(moment(race, "ends_at"))
    expect(too_late.act(late_game, LINE[-1]), 200)
    clock.shift(30)
    {"a worker": work, "a reader": lambda: read(api, race), "the sweep": sweep}[first_to_look]()
    assert Race.objects.get().finished
    work()
    race = read(api, race)
    assert (column(race, "status"), column(race, "place")) == (["unfinished", "won"], [2, 1])
    assert (column(race, "moves"), column(race, "seconds")) == ([len(LINE) - 1, len(LINE)], [None, 899.999])


def test_a_win_received_in_time_but_committed_after_the_placing_still_counts(api, running, clock, work):
    player, other = api.guest(), api.guest()
    race = running(player, other)
    other.play(game_of(other, race), LINE[:-1])
    player.play(game_of(player, race), LINE[:-2])
    entrant = Entrant.objects.get(seat=1)
    clock.shift(899)
    received = timezone.now()
    game = snapshots.load(entrant.game_id, player_id=entrant.player_id, now=received)
    clock.shift(2)
    assert column(read(api, race), "place") == [2, 1]
    playing.act(game, version=game.state.version, actions=list(LINE[-2:]), now=received)
    work()
    assert column(read(api, race), "place") == [1, 2]


def test_at_the_limit_the_unfinished_are_placed_by_progress_and_ahead_of_those_who_resigned(api, running, clock):
    ahead, behind, dropped, absent, quitter, later_quitter = players = [api.guest() for _ in range(6)]
    race = running(*players, time_limit=120)
    for player, moves in ((ahead, 40), (behind, 20), (quitter, 60)):
        player.play(game_of(player, race), LINE[:moves])
    dropped.play(game_of(dropped, race), [*LINE[:10], "restart"])
    for player in (quitter, later_quitter):
        clock.shift(1)
        expect(call(player, race, "resign"), 200)
    clock.shift(3600)
    behind.play(game_of(behind, race), LINE[20:])

    race = read(absent, race)
    assert (race["status"], column(race, "place")) == ("finished", [1, 2, 3, 3, 6, 5])
    assert [progress_of(race, seat) for seat in (1, 2, 5)] == [progress_after(moves) for moves in (40, 20, 60)]
    lines = column(expect(api.get(f"/races/{race['id']}/replays"), 200), "line")
    assert list(map(len, lines)) == [40, 20, 0, 0, 0, 60]


def test_a_resignation_stands_whatever_is_played_after_it(api, running, clock, work):
    quitter, other = api.guest(), api.guest()
    race = running(quitter, other)
    expect(call(quitter, race, "resign"), 200)
    clock.shift(5)
    win(quitter, race)
    work()
    race = expect(call(quitter, race, "resign"), 200)
    assert (race["status"], column(race, "status")) == ("running", ["resigned", "playing"])
    assert (game_of(quitter, race)["seed"], progress_of(race, 1)) == (None, (0, 21, 0))
    race = expect(call(other, race, "resign"), 200)
    assert (race["status"], column(race, "place")) == ("finished", [2, 1])


def test_resigning_while_a_win_is_being_verified_does_not_lose_it(api, running, clock, work):
    winner, other = api.guest(), api.guest()
    race = running(winner, other)
    win(winner, race)
    for player in (winner, other):
        clock.shift(1)
        expect(call(player, race, "resign"), 200)
    work()
    race = read(api, race)
    assert (race["status"], column(race, "status"), column(race, "place")) == ("finished", ["won", "resigned"], [1, 2])


def test_submitted_lines_and_the_solver_are_refused_until_the_end(api, running, clock, work):
    player = api.guest()
    race = running(player, api.guest())
    game = game_of(player, race)
    expect(player.post(f"/games/{game['id']}/claims", line=list(LINE)), 403, "deal_open")
    for asked in (game, player.start(seed=SEED)):
        for question in ("hint", "analysis"):
            expect(player.get(f"/games/{asked['id']}/{question}"), 403, "deal_open")
    clock.shift(900)
    player.submit(game, LINE)
    work()
    assert column(read(api, race), "status") == ["unfinished", "unfinished"]


def test_a_pacer_plays_a_real_line_at_its_pace_and_takes_its_place(api, running, clock, work):
    player = api.guest()
    race = running(player, pacers=[100, 300, 1800])
    clock.shift(50)
    race = read(api, race)
    assert column(race, "player")[1:] == ["Pacer 1:40", "Pacer 5:00", "Pacer 30:00"]
    assert (column(race, "kind")[1], progress_of(race, 2)) == ("pacer", progress_after(len(LINE) // 2))
    clock.shift(100)
    assert column(read(api, race), "place") == [None, 1, None, None]

    win(player, race)
    work()
    race = read(api, race)
    assert (race["status"], race["rated"], column(race, "place")) == ("finished", False, [2, 1, 3, 4])
    lines = column(expect(api.get(f"/races/{race['id']}/replays"), 200), "line")
    assert lines == [list(LINE)] * 3 + [list(LINE[: len(LINE) // 2])]


def test_the_maker_can_take_a_pacer_out_again_but_not_a_player(api):
    maker = api.guest()
    race = expect(maker.post("/races", variant="russian"), 201)
    expect(call(maker, race, "pacers", pace=60), 201)
    expect(maker.request("DELETE", f"/races/{race['id']}/pacers/1"), 404, "not_found")
    expect(maker.request("DELETE", f"/races/{race['id']}/pacers/2"), 204)
    assert column(read(api, race), "kind") == ["guest"]


@pytest.mark.parametrize("variant", ["purple", "klondike-3", "scorpion", "spider-1", "freecell"])
def test_progress_runs_from_nothing_to_every_card_in_each_family(api, running, work, variant):
    player = api.guest()
    race = running(player, api.guest(), variant=variant)
    player.play(game_of(player, race), known_win(variant)[1])
    work()
    race = read(api, race)
    assert (column(race, "progress"), column(race, "cards_up")) == ([1, 0], [race["cards"], 0])
