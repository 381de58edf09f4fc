"""Home, the boards, the archive and profiles."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Game
from games.services import starting
from tests.support.deals import plant_daily
from tests.support.html import link, words
from tests.support.results import plant_players, plant_race, plant_wins


def test_home_shows_each_daily_with_my_state_and_my_streak(world, browser_of, settings):
    settings.DAILY_VARIANTS = ["yukon", "scorpion", "purple", "russian"]
    plant_daily("purple", difficulty="expert")
    plant_wins(plant_daily("yukon"), {world.me: 90})
    starting.start(player=world.me, variant="purple", daily="today", now=timezone.now())

    text = words(browser_of(world.me).get("/"))
    assert "Your streak 2 days" in text
    assert re.search(
        r"Russian Solitaire .* Medium Par 77 31 winners Won in 107 \(\+30\) "
        r".* Purple Rules Klondike .* Expert Par 128 No winner yet Continue "
        r".* Yukon Medium Par 88 Won in 90 1 winner Scorpion Finding a winnable deal… Race someone",
        text,
    )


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
    assert link(today, "Watch the best line of rival0") is None
    assert "rival0 ’s line" in words(client.get(link(yesterday, "Watch the best line of rival0")))


def test_a_closed_daily_shows_its_seed_and_the_line_asked_for(world, client):
    daily, line = world.yesterday, ["t1-t2", "t2-t1"]
    plant_wins(daily, dict.fromkeys(plant_players("other"), 200), line=line)

    def replayed(**query):
        response = client.get(f"/archive/russian/{daily.date}", query)
        assert f"Seed {daily.deal.seed} Copy the seed Commitment {daily.commitment}" in words(response)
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
    assert "28 Feb Medium Won in 99" in words(latest)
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
    assert "joins the archive when it closes" in words(page)
    assert page.text.count("<td>") == 7


def test_a_profile_shows_streak_win_rate_par_and_rating(world, client):
    Game.objects.create(player=world.me, deal=world.yesterday.deal)
    for _ in range(10):
        plant_race("yukon", world.me, world.rivals[0])
    response = client.get("/players/marguerite")
    text = words(response)
    assert "Streak 2 days Longest 2 Ranked wins 2" in text
    assert re.search(r"Russian Solitaire 2 of 3 games 67% \+30 \d+ \? Yukon 0 of 0 games – – \d+ “To par”", text)
    assert re.search(r"Yukon, after 10 races \d+ \d", text)
    assert re.search(
        r"after 1 race \d+ Provisional", words(client.get(response.request["PATH_INFO"], {"rating": "russian"}))
    )


def test_a_profiles_history_goes_back_a_fortnight_at_a_time(world, client):
    plant_wins(plant_daily("purple", days_ago=14), {world.me: 126})
    latest = client.get("/players/Marguerite")
    assert "Russian Solitaire 107 +30" in words(latest)
    assert "126 −2" not in words(latest)
    earlier = words(client.get(link(latest, "Earlier wins").partition("#")[0]))
    assert "Purple Rules Klondike 126 −2" in earlier
    assert "107 +30" not in earlier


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
