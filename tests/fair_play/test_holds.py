"""Which wins are held, through the API and the workers."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import VARIANTS, deal, parse_move
from games.models import Game
from leaderboard.fair_play import tasks
from leaderboard.fair_play.checks import copying
from leaderboard.fair_play.models import Case, Check, Luck, Visit
from players import services
from players.models import Player
from tests.fair_play.support import browser_of, case_page, inbox, staff
from tests.support.api import Api, expect
from tests.support.deals import known_win, plant_daily
from tests.support.html import words

NOBODY = [[], [], []]


def opening(variant):
    seed, line = known_win(variant)
    rules = VARIANTS[variant]
    return list(map(str, copying.opening_of(rules, deal(rules, seed), list(map(parse_move, line)))))


def test_a_freecell_line_in_one_batch_gains_no_place_and_its_owner_is_told(table):
    plant_daily("freecell")
    eve, bot, ada = table.person("eve"), table.person("bot", is_bot=True), table.person("ada")
    claim = table.play(eve, "freecell", seconds_a_batch=0.1)
    assert (claim["status"], claim["held"], claim["rank"], claim["ranked"]) == ("verified", "pace", None, False)
    eve.submit(eve.start("freecell"), known_win("freecell")[1])
    assert table.play(bot, "freecell", seconds_a_batch=0.1)["held"] is None
    # One batch and the same line are no evidence by themselves, where no card is hidden.
    slow = table.play(ada, "freecell", seconds_a_batch=60)
    table.work("upkeep")
    assert table.claim(ada, slow)["held"] is None
    assert table.names("freecell") == [["ada"]] * 3
    assert table.names("freecell", bots="true") == [["bot"]] * 3
    assert [row["player"] for row in expect(table.api.get("/standings/overall/all"), 200)["results"]] == ["ada"]

    why = "faster than a person can move cards"
    [notice] = inbox("eve")
    place = expect(eve.get("/leaderboards/freecell/today/me"), 200)
    assert (place["status"], place["held"]) == ("held", "pace")
    assert why in notice
    assert why in place["held_because"]
    assert why in words(browser_of("eve").get("/boards/freecell"))
    assert why not in words(browser_of("ada").get("/boards/freecell"))


def test_neither_a_wrong_line_nor_idle_moves_first_get_a_win_past_the_checks(table):
    plant_daily("freecell")
    eve = table.person("eve")
    expect(eve.act(eve.start("freecell"), *["t1-c1", "undo"] * 500), 200)
    eve.submit(eve.start("freecell"), ["t1-t2"])
    assert table.play(eve, "freecell", seconds_a_batch=0.1)["held"] == "pace"


@pytest.mark.parametrize("how", ["name", "sign in"])
def test_a_guests_win_is_checked_when_it_gets_a_name(table, how):
    plant_daily("freecell")
    guest = table.api.guest()
    claim = table.play(guest, "freecell", seconds_a_batch=0.1)
    assert claim["held"] is None
    eve = guest.account("eve") if how == "name" else guest.sign_in(table.api.account("eve").name)
    assert table.claim(eve, claim)["held"] == "pace"
    assert table.names("freecell") == NOBODY


def test_signing_in_takes_no_place_from_an_account(table):
    plant_daily("freecell")
    ada, guest = table.api.account("ada"), table.api.guest()
    table.play(ada, "freecell", seconds_a_batch=60)
    table.play(guest, "freecell", seconds_a_batch=0.1)
    guest.sign_in("ada")
    table.work("claims", "upkeep")
    assert table.names("freecell") == [["ada"]] * 3
    assert expect(ada.get("/leaderboards/freecell/today", board="time"), 200)["me"]["seconds"] == 60


def test_a_deal_learnt_as_a_guest_and_replayed_on_an_account_gains_no_place(table):
    plant_daily("russian")
    moves = opening("russian")
    # The guest fumbles, and stops once it has seen every card.
    assert table.play(table.api.guest(), "russian", [*moves[:9], "undo", "restart", *moves]) is None
    services.delete_player(Player.objects.get())
    # In 4.4 s, which is within the limit of pace.
    assert table.play(table.person("eve"), "russian", seconds_a_batch=0.2)["held"] == "copied"
    assert "since been deleted" in words(staff().get(case_page("eve", "russian")))
    assert table.names("russian") == NOBODY


def test_a_patient_copy_is_held_a_moment_later_and_the_original_is_not(table):
    plant_daily("yukon")
    line = known_win("yukon")[1]
    ada, eve, joe = map(table.person, ["ada", "eve", "joe"])
    # Eve watches Ada turn the last card, and then beats her to the finish.
    table.play(ada, "yukon", opening("yukon"))
    copy = table.play(eve, "yukon")
    original = ada.play(ada.start("yukon"), line[len(opening("yukon")) :])["claim"]
    with_undo = table.play(joe, "yukon", [line[0], "undo", *line])
    table.work("claims", "upkeep")
    assert [table.claim(*pair)["held"] for pair in ((ada, original), (eve, copy), (joe, with_undo))] == [
        None,
        "copied",
        None,
    ]
    assert table.names("yukon") == [["ada", "joe"], ["ada", "joe"], ["ada"]]
    assert "repeat" in Case.objects.get(player__username="joe").signs


def test_repeating_your_own_game_from_another_device_is_no_copy(table):
    plant_daily("yukon")
    ada, phone = table.api.account("ada"), table.api.guest()
    table.play(ada, "yukon", opening("yukon"))
    claim = table.play(phone, "yukon", seconds_a_batch=0.45)
    phone.sign_in("ada")
    table.work("claims", "upkeep")
    assert table.claim(ada, claim)["held"] is None
    assert table.names("yukon")[0] == ["ada"]


def test_a_deal_with_nearly_forced_moves_holds_nobody(table):
    plant_daily("purple-hard")
    for name in ("ada", "bob"):
        table.play(table.person(name), "purple-hard", seconds_a_batch=0.45)
    table.work("upkeep")
    assert table.names("purple-hard") == [["ada", "bob"]] * 3
    assert {"repeat", "no_pause", "same_browser"} <= set(Case.objects.get(player__username="bob").signs)


def plant_luck(name, *values):
    player = Player.objects.get(username=name)
    for days_ago, value in enumerate(reversed(values), 1):
        daily = plant_daily("scorpion", seed=f"{name}-{days_ago}", line=["draw"], days_ago=days_ago)
        game = Game.objects.create(
            player=player, deal=daily.deal, contest=daily.contest, started_at=daily.contest.opens_at
        )
        Luck.objects.create(game=game, value=value, is_final=True)


def test_luck_holds_a_win_after_it_is_ranked_even_if_its_task_is_lost(table, clock):
    for variant in ("russian", "freecell", "klondike-3"):
        plant_daily(variant)
    eve = table.person("eve")
    # With the stake and the deal's level, this is just under the limit, so the scouted game decides.
    plant_luck("eve", 12_700)
    claim = table.play(eve, "russian")
    assert (claim["held"], claim["rank"]) == (None, 1)
    table.work.lose()
    tasks.sweep()
    table.work("upkeep")
    assert table.claim(eve, claim)["held"] is None

    clock.shift(timedelta(minutes=3))
    tasks.sweep()
    table.work("upkeep")
    tasks.run_slow_checks(claim["id"])
    assert table.claim(eve, claim)["held"] == "luck"
    assert table.names("russian") == NOBODY
    assert len(inbox("eve")) == 1
    assert not Check.objects.exclude(due_at=None).exists()

    # Every win is held until staff decide. One release frees them all, and the count starts again.
    table.play(eve, "freecell", seconds_a_batch=60)
    table.work("upkeep")
    assert table.names("freecell") == NOBODY
    staff().post(f"{case_page('eve', 'russian')}/decide", {"decision": "released"})
    table.play(eve, "klondike-3")
    table.work("upkeep")
    assert [table.names(variant)[0] for variant in ("russian", "freecell", "klondike-3")] == [["eve"]] * 3


def test_games_that_were_not_won_and_submitted_lines_count_towards_luck(table, clock):
    plant_daily("russian")
    plant_daily("scorpion")
    ada = table.person("ada")
    table.play(ada, "russian", opening("russian")[:30])
    ada.submit(ada.start("scorpion"), known_win("scorpion")[1])
    table.work("claims", "upkeep")
    weighed = {each.game.deal.variant: each for each in Luck.objects.all()}
    assert {variant: each.is_final for variant, each in weighed.items()} == {"russian": False, "scorpion": True}
    assert weighed["scorpion"].value > 1
    assert Case.objects.get().signs == ["submitted"]


def test_a_class_at_one_address_is_not_held_and_its_digests_go_after_a_week(table, clock):
    plant_daily("freecell")
    plant_daily("russian")
    pupils = [table.person(f"pupil{number}") for number in range(5)]
    for pupil in pupils:
        table.play(pupil, "freecell", seconds_a_batch=90)
    pupils[0].start("russian")
    elsewhere = Api(table.api.http, table.person("bob").token)
    expect(
        elsewhere.request(
            "POST", "/games", json={"variant": "freecell", "daily": "today"}, headers={"User-Agent": "x"}
        ),
        201,
    )
    table.work("upkeep")
    assert len(table.names("freecell")[2]) == 5
    assert list(Case.objects.values_list("held_for", "signs")) == [("", ["same_browser"])] * 4
    # One digest of the address for each daily, and one for each kind of browser.
    assert [len(set(Visit.objects.values_list(field))) for field in ("address", "browser")] == [2, 3]
    assert "127.0.0.1" not in str(list(Visit.objects.values()))

    start = timezone.now()
    for days, left in ((6, 7), (7, 0)):
        clock.move_to(start + timedelta(days=days))
        tasks.delete_old()
        table.work("upkeep")
        assert Visit.objects.count() == left
    assert not Case.objects.exists()


def test_copies_that_are_decided_in_one_batch_with_their_original_are_held_and_it_is_not(table):
    plant_daily("yukon")
    work, table.work = table.work, lambda *queues: None
    people = list(map(table.person, ["ada", "eve", "joe"]))
    filed = [table.play(person, "yukon", seconds_a_batch=0.45) for person in people]
    work("claims")
    assert [table.claim(*pair)["held"] for pair in zip(people, filed, strict=True)] == [None, "copied", "copied"]
    assert table.names("yukon") == [["ada"]] * 3
