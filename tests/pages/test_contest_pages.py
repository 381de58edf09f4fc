"""Home, the boards, the archive and profiles."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from dailies.models import Daily
from games.models import Action, Claim, Game
from games.services import starting
from tests.leaderboard.support import account, win
from tests.support.deals import plant_daily
from tests.support.html import link, words
from tests.support.results import plant_players, plant_race, plant_wins


def featured(response):
    return re.findall(r'<article class="feature" id="daily-([^"]+)"', response.text)


def test_home_shows_each_daily_with_my_state_and_my_streak(world, browser_of, settings):
    settings.DAILY_VARIANTS = ["yukon", "scorpion", "purple", "russian"]
    plant_daily("purple", difficulty="expert")
    plant_wins(plant_daily("yukon"), {world.me: 90})
    starting.start(player=world.me, variant="purple", daily="today", now=timezone.now())

    text = words(browser_of(world.me).get("/"))
    assert "2 of 3 today 2 days in a row" in text
    assert re.search(
        r"Russian Solitaire Medium deal 31 winners Won in 107\b"
        r".* Purple Rules Klondike Expert deal Continue "
        r".* Yukon Medium deal 1 winner Won in 90\b.* More games today Scorpion Shuffling…",
        text,
    )


def test_a_newcomer_is_offered_three_games_and_a_lesson_for_each(client):
    page = client.get("/")
    assert featured(page) == ["russian", "purple", "klondike-1"]
    assert link(page, "Learn in a minute: Purple Rules Klondike") == "/learn/purple"
    assert "of 3 today" not in words(page)


def test_home_leads_with_my_favourites_and_with_whatever_i_have_begun_today(browser_of):
    [me] = plant_players("me")
    for variant, days in ("freecell", 2), ("yukon", 1):
        for number in range(days):
            plant_wins(plant_daily(variant, number, days_ago=1 + number), {me: 200})
    client = browser_of(me)
    assert featured(client.get("/")) == ["freecell", "yukon", "russian"]

    plant_wins(plant_daily("scorpion"), {me: 200})
    assert featured(client.get("/")) == ["freecell", "yukon", "scorpion"]
    assert "1 of 3 today" in words(client.get("/"))


def test_home_tells_of_yesterday_and_leads_to_a_review_only_of_the_moves_that_won(browser_of):
    daily, me = plant_daily("scorpion", days_ago=1), account("me")
    plant_wins(daily, dict(zip(plant_players("a", "b", "c"), (50, 52, 70), strict=True)))
    claim, client = win(me, daily, over=8, how="undoing"), browser_of(me)

    page = client.get("/")
    assert "Yesterday: 3rd of 4 in Scorpion." in words(page)
    assert link(page, "See where your 8 moves went") == f"/games/{claim.game_id}/review"

    Action.objects.create(game=claim.game, version=claim.version + 1, batch=0, action="restart", at=timezone.now())
    assert link(client.get("/"), "See it won in 8 moves fewer") == f"/archive/scorpion/{daily.date}"


def test_the_countdown_runs_to_midnight_utc(client, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 22, 58, 55, tzinfo=UTC), tick=False)
    assert "New deals in 1:01:05" in words(client.get("/"))


def test_a_site_without_dailies_offers_practice(client, settings):
    settings.DAILY_VARIANTS = []
    assert link(client.get("/"), "Play a practice deal") == "/practice"
    assert "no daily today" in words(client.get("/boards"))


def test_a_board_that_is_still_being_dealt_says_so(client):
    assert "finding today’s deal" in words(client.get("/boards/yukon"))


@pytest.mark.parametrize("address", ["/boards/russian", "/boards/standings?period=all"])
def test_my_row_is_shown_once_on_every_page_of_a_board(world, browser_of, address):
    client = browser_of(world.me)
    top = client.get(address)
    second = client.get(link(top, "Next page"))
    assert re.findall(r"rival\d+", words(top) + words(second)) == [rival.name for rival in world.rivals]
    assert [words(page).count("31 Marguerite You") for page in (top, second)] == [1, 1]
    assert link(second, "Next page") is None
    assert words(client.get(link(second, "Back to the top"))).count("rival") == 25


def test_bots_have_a_board_and_a_download_of_their_own(world, client):
    plant_wins(world.today, dict.fromkeys(plant_players("deep-patience", is_bot=True), 77))
    people = client.get("/boards/russian?board=time")
    bots = client.get(link(people, "Bots"))
    assert "deep-patience" not in words(people)
    assert "1 winner, by time to the first win" in words(bots)
    rows = client.get(link(bots, "Download as CSV")).getvalue().decode().splitlines()
    assert [row.split(",")[1] for row in rows] == ["player", "deep-patience"]


def test_days_link_to_their_neighbours_and_only_closed_ones_to_replays(world, client):
    today = client.get("/boards")
    yesterday = client.get(link(today, "Earlier day"))
    assert [link(today, "Later day"), link(yesterday, "Earlier day")] == [None, None]
    assert link(today, "Watch the best win of rival0") is None
    assert "rival0 ’s win" in words(client.get(link(yesterday, "Watch the best win of rival0")))


def test_a_closed_daily_shows_its_seed_and_the_line_asked_for(world, client):
    daily, line = world.yesterday, ["t1-t2", "t2-t1"]
    plant_wins(daily, dict.fromkeys(plant_players("other"), 200), line=line)

    def replayed(**query):
        response = client.get(f"/archive/russian/{daily.date}", query)
        assert f"Deal number {daily.deal.seed} Copy the deal number Fingerprint {daily.commitment}" in words(response)
        assert link(response, "Play this deal, unranked") == f"/play/russian?daily={daily.date}"
        return json.loads(re.search(r'<script id="line"[^>]*>(.*?)</script>', response.text)[1])

    assert replayed() == {"seed": daily.deal.seed, "line": daily.deal.line.split()}
    assert replayed(player="other")["line"] == line


def test_the_calendar_shows_the_latest_weeks_and_then_month_by_month(time_machine, browser_of):
    time_machine.move_to(datetime(2027, 3, 2, 12, tzinfo=UTC))
    [me] = plant_players("me")
    dailies = [plant_daily("russian", number, days_ago=ago) for number, ago in enumerate((0, 2, 100))]
    plant_wins(dailies[1], {me: 99})
    client = browser_of(me)

    def days(response):
        return re.findall(r'<a class="day[^>]*href="([^"]*)"', response.text)

    latest = client.get("/archive")
    assert days(latest) == ["/archive/russian/2027-02-28", "/play/russian/daily"]
    assert "28 Feb Medium deal Won in 99" in words(latest)
    assert link(latest, "Later month") is None
    february = client.get(link(latest, "Earlier month"))
    assert days(february) == ["/archive/russian/2027-02-28"]
    assert days(client.get(link(february, "Later month"))) == days(latest)
    november = client.get(link(february, "Earlier month"))
    assert days(november) == ["/archive/russian/2026-11-22"]
    assert link(november, "Earlier month") is None


def test_a_new_sites_archive_says_when_it_will_fill(client):
    plant_daily()
    page = client.get("/archive")
    assert "will be here to watch once it closes" in words(page)
    assert page.text.count("<td>") == 7


def test_a_day_that_was_added_afterwards_claims_no_contest_and_is_ticked_once_won(browser_of):
    daily, me = plant_daily("scorpion", days_ago=3), account("me")
    Daily.objects.update(never_opened=True)
    client = browser_of(me)
    for path in f"/archive/scorpion/{daily.date}", f"/boards/scorpion/{daily.date}":
        assert "added afterwards" in words(client.get(path))
        assert daily.commitment not in client.get(path).text

    game = Game.objects.create(player=me, deal=daily.deal)
    Claim.objects.create(game=game, moves=61, received_at=timezone.now(), status="verified")
    assert "Unranked: 61" in words(client.get("/archive/scorpion"))


def test_a_profile_shows_streak_bests_and_rating(world, client):
    Game.objects.create(player=world.me, deal=world.yesterday.deal)
    for _ in range(10):
        plant_race("yukon", world.me, world.rivals[0])
    response = client.get("/players/marguerite")
    text = words(response)
    assert re.search(r"with 2 daily wins and \d+ points . 2 days in a row", text)
    assert f"Russian Solitaire 2 of 3 {min(world.today.deal.par, world.yesterday.deal.par) + 30} Yukon – –" in text
    assert re.search(r"Yukon, after 10 races \d+ \d", text)
    assert re.search(
        r"after 1 race \d+ Provisional", words(client.get(response.request["PATH_INFO"], {"rating": "russian"}))
    )


def test_a_profile_has_a_calendar_with_a_trophy_for_a_full_month_and_a_trend(time_machine, client, browser_of):
    time_machine.move_to(datetime(2027, 3, 2, 12, tzinfo=UTC))
    [me] = plant_players("me")
    for ago in range(2, 30):
        plant_wins(plant_daily(seed=str(ago), line=["draw"] * 80, days_ago=ago), {me: 80 if ago < 16 else 100})
    plant_wins(plant_daily("yukon"), {me: 88})

    march = client.get("/players/me")
    assert "1 of 31. A full month earns a trophy." in words(march)
    assert "Tuesday 2 March Yukon 88 moves ±0" in words(march)
    assert "February 2027 A win on every day" in words(march)
    assert "100 +19 lately" in words(march)
    assert link(march, "Later month") is None
    february = client.get(link(march, "Earlier month").partition("#")[0])
    assert "Days won A full month Feb" in words(february)
    assert "Monday 1 February Russian Solitaire 100 moves +20" in words(
        client.get(link(february, "1, won").partition("#")[0])
    )
    # Only its owner sees the badges that are still to be earned.
    assert ["Devoted" in words(each.get("/players/me")) for each in (client, browser_of(me))] == [False, True]


def test_my_games_lists_each_of_mine_once_and_nobody_elses(world, browser_of):
    now = timezone.now()
    Game.objects.bulk_create(
        Game(player=world.me, deal=world.yesterday.deal, started_at=now - timedelta(seconds=ago))
        for ago in range(1, 31)
    )
    client = browser_of(world.me)
    first = client.get("/account/games")
    second = client.get(link(first, "Older"))
    listed = re.findall(r'href="/games/([^"]+)"', first.text + second.text)
    assert listed == [str(game.pk) for game in world.me.games.order_by("-started_at")]
    assert link(second, "Older") is None
