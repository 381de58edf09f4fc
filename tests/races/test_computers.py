"""The blind solver's choices may change, so nothing here depends on which moves it makes or on whether it wins."""

from itertools import pairwise

from competitions.races.models import Entrant, Strength
from competitions.races.services import computers
from competitions.races.services.progress import Step
from competitions.races.tasks import sweep
from games import history
from games.engine import VARIANTS, deal, replay
from games.solver import blind
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import LINE, SEED, call, column, game_of, read

RUSSIAN = VARIANTS["russian"]


def steps_of(seat):
    return [Step(*step) for step in Entrant.objects.get(seat=seat).steps]


def scripted(monkeypatch, actions):
    """Every computer makes these actions, and then gives up."""
    blind.warm_up(VARIANTS["russian"])  # It plays a game, which must not use up the script.
    script = iter(actions)
    monkeypatch.setattr(blind.Player, "next_action", lambda player, seen: next(script, None))


def test_computers_play_games_of_their_own_at_an_uneven_pace_and_the_replays_show_them(api, running, clock, work):
    player = api.guest()
    race = running(player, computers=Strength.values, time_limit=3600)
    assert column(race, "player")[1:] == [f"Computer ({strength})" for strength in Strength.values]
    assert (column(race, "kind")[1], column(race, "strength")) == ("computer", [None, *Strength.values])
    assert steps_of(2) == []
    work("solver")
    games = [steps_of(seat) for seat in range(2, 6)]
    assert len({tuple(step.action for step in steps) for steps in games} | {LINE}) == 5
    pauses = sorted(later.seconds - step.seconds for steps in games for step, later in pairwise(steps))
    assert 0 < 4 * pauses[len(pauses) // 10] < pauses[-len(pauses) // 10]

    clock.shift(40)
    so_far = [max((step for step in steps if step.seconds <= 40), default=None) for steps in games]
    assert column(read(api, race), "moves")[1:] == [step.moves if step else 0 for step in so_far]

    race = expect(call(player, race, "resign"), 200)
    lines = {each["seat"]: each["line"] for each in expect(api.get(f"/races/{race['id']}/replays"), 200)["players"]}
    for shown, steps in zip(race["players"][1:], games, strict=True):
        line = lines[shown["seat"]]
        assert line == history.line_of(step.action for step in steps if step.action != "resign")
        played = replay(RUSSIAN, deal(RUSSIAN, SEED), history.read_line(" ".join(line)))
        assert (played.refusal, played.end.won) == (None, shown["status"] == "won")
    assert column(expect(call(player, race, "rematch"), 200), "strength") == [*Strength.values, None]


def test_a_computer_that_gives_up_loses_to_a_player_who_stayed(api, running, clock, work, monkeypatch):
    scripted(monkeypatch, [*LINE[:5], "undo", "undo"])
    player = api.guest()
    race = running(player, computers=["beginner"])
    work("solver")
    clock.shift(300)
    assert column(read(api, race), "status") == ["playing", "resigned"]
    race = expect(call(player, race, "resign"), 200)
    assert (column(race, "place"), column(race, "moves")) == ([1, 2], [0, 3])


def test_a_lost_task_is_queued_again_and_the_late_computer_does_not_jump_ahead(api, running, clock, work, monkeypatch):
    scripted(monkeypatch, LINE)
    monkeypatch.setattr(computers, "CPU_SECONDS_A_TURN", 0)
    player = api.guest()
    race = running(player, computers=["expert"])
    work.lose()
    clock.shift(400)
    player.play(game_of(player, race), LINE)
    work()
    race = read(api, race)
    assert (race["status"], column(race, "place"), column(race, "moves")[1]) == ("running", [1, None], 0)
    sweep()
    work("solver")
    race = read(api, race)
    assert (race["status"], column(race, "status"), column(race, "place")) == ("finished", ["won", "won"], [1, 2])


def test_the_time_limit_ends_a_race_whose_computer_no_worker_reached(api, running, clock, work):
    race = running(api.guest(), computers=["casual"])
    clock.shift(900)
    before = read(api, race)
    work("solver")
    assert (read(api, race), column(before, "status")) == (before, ["unfinished"] * 2)


def test_quick_match_offers_a_computer_and_the_race_is_unrated(api, clock):
    player = api.account()
    plant_stock()
    expect(player.post("/quick-match", variant="russian"), 200)
    expect(player.post("/quick-match/computer", strength="casual"), 409, "too_soon")
    clock.shift(10)
    expect(player.post("/quick-match/computer", strength="perfect"), 400, "malformed")
    race = read(player, {"id": expect(player.post("/quick-match/computer", strength="casual"), 200)["race"]})
    assert (race["status"], race["rated"], column(race, "kind")) == ("countdown", False, ["account", "computer"])
