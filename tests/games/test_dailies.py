from datetime import UTC, datetime, timedelta
from hashlib import sha256
from random import Random

import pytest
import time_machine
from django.utils import timezone

from dailies import dealing, tasks
from dailies.models import Daily
from games.engine import replay
from games.history import read_line
from games.models import Deal
from games.services import supply
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily, plant_stock

SEED, LINE = known_win()
MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def deal_all(settings, work, monkeypatch):
    dice = Random(1)
    monkeypatch.setattr(supply.secrets, "token_hex", lambda size: dice.randbytes(size).hex())
    settings.DAILY_VARIANTS = ["russian"]

    def run():
        tasks.deal_all()
        work("dealing")

    return run


def published():
    return list(Daily.objects.order_by("date").values_list("date", "contest__deal__seed", "contest__deal__par"))


def test_workers_keep_a_week_ready_that_is_proven_winnable_and_harder_by_the_day(api, deal_all):
    with time_machine.travel(MONDAY):
        waiting = api.get("/dailies/russian/today")
        expect(waiting, 503, "dealing")
        assert waiting.headers["Retry-After"]
        deal_all()
    deals = [daily.deal for daily in Daily.objects.order_by("date")]
    assert [deal.difficulty for deal in deals] == ["easy", "easy", "medium", "medium", "hard", "hard", "expert", "easy"]
    assert len({deal.seed for deal in deals}) == 8
    for deal in deals:
        assert len(bytes.fromhex(deal.seed)) == 16
        assert replay(deal.rules, deal.start, read_line(deal.line)).won
        assert (deal.par, deal.par_proven) == (len(deal.line.split()), True)


def test_after_ten_days_stopped_today_is_made_and_nothing_published_changes(api, deal_all, settings):
    settings.DAYS_AHEAD = 1
    with time_machine.travel(MONDAY):
        deal_all()
        before = published()
        deal_all()
        assert published() == before
    with time_machine.travel(MONDAY + timedelta(days=10)):
        deal_all()
    assert published()[:2] == before
    assert [(day - MONDAY.date()).days for day, *_ in published()] == [0, 1, 10, 11]


def test_a_new_server_fills_its_past_with_unranked_deals_and_an_old_one_does_not(api, deal_all, settings):
    settings.DAYS_AHEAD, settings.DAYS_BEHIND = 0, 3
    with time_machine.travel(MONDAY):
        deal_all()
        past = list(Daily.objects.filter(never_opened=True).order_by("-date"))
        assert [(MONDAY.date() - daily.date).days for daily in past] == [1, 2, 3]
        for daily in past:
            assert replay(daily.deal.rules, daily.deal.start, read_line(daily.deal.line)).won
            assert expect(api.get(f"/dailies/russian/{daily.date}"), 200)["never_opened"]
        assert api.guest().start(daily=str(past[0].date))["mode"] == "practice"
    with time_machine.travel(MONDAY + timedelta(days=10)):
        deal_all()
    assert Daily.objects.count() == 5


def test_a_person_gets_the_easiest_deals_until_their_first_win(api, work):
    for number in range(20):
        plant_stock(seed=f"hard-{number}", line=LINE, use="pool", difficulty="expert")
    plant_stock(seed="next", line=LINE, use="pool", difficulty="medium")
    plant_stock(use="pool", difficulty="easy")
    player = api.guest()

    def deal(client):
        return expect(client.post("/games", variant="russian"), 201)

    first = deal(player)
    assert [first["seed"], deal(player)["seed"]] == [SEED, "next"]

    player.play(first, LINE)
    for number in range(20):
        plant_stock(seed=f"easy-{number}", line=LINE, use="pool", difficulty="easy")
    assert "expert" in {deal(player)["difficulty"] for _ in range(20)}


def test_the_worker_that_publishes_second_changes_nothing(api):
    daily, spare = plant_daily(), plant_stock(number=1)
    dealing._publish(spare, daily.date)
    assert Daily.objects.get().deal == daily.deal
    assert Deal.objects.get(pk=spare.pk).use == "supply"


def test_a_daily_shows_its_commitment_and_on_closing_its_seed_and_par_line(api):
    daily = plant_daily()
    shown = expect(api.get("/dailies/russian/today"), 200)
    assert shown["commitment"] == sha256(f"russian:{SEED}".encode()).hexdigest()
    assert (shown["seed"], shown["par_line"], shown["par"]) == (None, None, len(LINE))
    with time_machine.travel(daily.closes_at, tick=False):
        assert expect(api.get(f"/dailies/russian/{daily.date}"), 200) == shown | {"seed": SEED, "par_line": list(LINE)}


def test_tomorrows_daily_does_not_exist_for_any_client(api):
    player, tomorrow = api.guest(), str(timezone.now().date() + timedelta(days=1))

    def ask():
        answers = player.get(f"/dailies/russian/{tomorrow}"), player.post("/games", variant="russian", daily=tomorrow)
        return [expect(answer, 404, "not_found") for answer in answers]

    before = ask()
    plant_daily(days_ago=-1)
    assert ask() == before


def test_a_player_has_one_game_of_todays_daily(api):
    plant_daily()
    player = api.guest()
    game = expect(player.post("/games", variant="russian", daily="today"), 201)
    assert expect(player.post("/games", variant="russian", daily=game["daily"]), 200) == game
    assert (game["mode"], game["seed"]) == ("daily", None)


def test_a_game_in_hand_at_midnight_can_be_finished_and_the_archive_gives_practice(api, work):
    daily, player = plant_daily(), api.account()
    game = player.start()
    with time_machine.travel(daily.closes_at):
        game = expect(player.act(game, *LINE), 200)
        work()
        assert (game["status"], game["seed"], player.decided(game["claim"])["ranked"]) == ("won", SEED, False)
        again = player.start(daily=str(daily.date))
    assert (again["mode"], again["seed"], again["version"]) == ("practice", SEED, 0)


def test_practice_draws_on_the_stock_and_never_on_a_contests_deal(api):
    plant_daily()
    player = api.guest()
    expect(player.post("/games", variant="russian"), 503, "dealing")
    hard = plant_stock(number=1, difficulty="hard")
    expect(player.post("/games", variant="russian", difficulty="easy"), 503, "dealing")
    assert player.start(difficulty="hard")["seed"] == hard.seed
    assert supply.take("russian") is None


def test_practice_takes_new_deals_but_leaves_the_last_for_races(api):
    player = api.guest()
    for seed in "abcde":
        plant_stock(seed=seed, line=LINE)
    seeds = [player.start(difficulty=None)["seed"] for _ in range(6)]
    assert len(set(seeds[:3])) == len(set(seeds)) == 3
    assert supply.take("russian").seed not in seeds


def test_a_variant_without_a_daily_is_stocked_when_first_asked_for(api, work, settings):
    settings.DAILY_VARIANTS = []
    player = api.guest()
    expect(player.get("/dailies/russian/today"), 404, "not_found")
    expect(player.post("/games", variant="russian"), 503, "dealing")
    work("solver")
    assert Deal.objects.get(seed=player.start(difficulty=None)["seed"]).verdict == "winnable"
    assert not Daily.objects.exists()


@pytest.mark.parametrize(
    "fields",
    [{"variant": "whist"}, {"seed": "a b"}, {"seed": "x" * 65}, {"daily": "soon"}, {"daily": "today", "seed": "1"}],
    ids=str,
)
def test_a_bad_choice_of_game_is_refused(api, fields):
    expect(api.guest().post("/games", **{"variant": "russian"} | fields), 400, "malformed")


def test_coming_dailies_wait_while_a_person_does_and_leave_the_last_deals_alone(api, settings):
    settings.DAILY_VARIANTS, settings.DAYS_AHEAD = ["russian"], 2
    with time_machine.travel(MONDAY - timedelta(days=1)) as clock:
        plant_daily()
        plant_daily(number=1, days_ago=-1)
        for seed in "abc":
            plant_stock(seed=seed, line=LINE, difficulty="easy")
        expect(api.guest().post("/games", variant="yukon"), 503, "dealing")
        assert dealing.take_turn("russian")
        assert (Daily.objects.count(), supply.deals("russian").count()) == (2, 3)

        clock.shift(supply.SECONDS_AWAITED + 1)
        Deal.objects.filter(seed__in=list("abc")).delete()
        while Daily.objects.count() < 3:
            dealing.take_turn("russian")
        assert supply.deals("russian").count() >= supply.RESERVE


def test_one_player_cannot_empty_the_supply(api):
    greedy, other = api.guest(), api.guest()
    for seed in "abcdef":
        plant_stock(seed=seed, line=LINE)

    def race_is_dealt(player):
        race = expect(player.post("/races", variant="russian"), 201)
        player.post(f"/races/{race['id']}/pacers", pace=300)
        return not expect(player.post(f"/races/{race['id']}/start"), 200)["dealing"]

    assert [race_is_dealt(greedy) for _ in range(6)] == [True] * 4 + [False] * 2
    assert race_is_dealt(other)


def test_a_coming_dailys_par_is_improved_and_an_open_ones_never(api, settings):
    settings.DAILY_VARIANTS, settings.DAYS_AHEAD = ["purple"], 1
    with time_machine.travel(MONDAY):
        rough = [plant_daily("purple", number, days_ago=-number).deal.par for number in (0, 1)]
        while dealing.take_turn("purple"):
            pass
    today, tomorrow = (daily.deal for daily in Daily.objects.order_by("date"))
    assert today.par == rough[0]
    assert tomorrow.par == len(tomorrow.line.split()) < rough[1]
    assert replay(tomorrow.rules, tomorrow.start, read_line(tomorrow.line)).won
