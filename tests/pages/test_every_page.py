import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dailies.models import Daily
from frontend.policy import STRICT
from frontend.urls.pages import urlpatterns
from games.engine import VARIANTS
from players import tokens
from players.models import Player, name_key
from tests.support.deals import plant_daily
from tests.support.html import words
from tests.support.results import plant_players, plant_race, plant_wins

# Each page's status and number of queries: for a stranger, then for an account.
PAGES = {
    "/": ((200, 2), (200, 20)),
    "/practice": ((200, 0), (200, 2)),
    "/practice/russian/7": ((200, 0), (200, 2)),
    "/compete": ((200, 0), (200, 2)),
    "/boards": ((200, 6), (200, 13)),
    "/boards/russian?board=time": ((200, 6), (200, 12)),
    "/boards/russian/{yesterday}": ((200, 6), (200, 13)),
    "/boards/standings": ((200, 2), (200, 6)),
    "/boards/standings/russian?period=all": ((200, 2), (200, 6)),
    "/boards/ratings": ((200, 1), (200, 3)),
    "/boards/ratings/russian?bots=true": ((200, 1), (200, 3)),
    "/archive": ((200, 2), (200, 6)),
    "/archive/russian?month=2020-02": ((200, 2), (200, 5)),
    "/archive/russian/{yesterday}?player=Marguerite": ((200, 6), (200, 8)),
    "/rules": ((200, 0), (200, 2)),
    "/rules/purple": ((200, 0), (200, 2)),
    "/learn/purple": ((200, 0), (200, 2)),
    "/players/Marguerite": ((200, 13), (200, 19)),
    "/inbox": ((302, 0), (200, 3)),
    "/account": ((302, 0), (200, 2)),
    "/account/sign-up": ((200, 0), (302, 2)),
    "/account/sign-in": ((200, 0), (302, 2)),
    "/account/sign-out": ((405, 0), (405, 0)),
    "/account/recover": ((200, 0), (200, 2)),
    "/account/profile": ((302, 0), (302, 2)),
    "/account/games": ((302, 0), (200, 3)),
    "/account/password": ((302, 0), (200, 2)),
    "/account/recovery-code": ((302, 0), (200, 2)),
    "/account/tokens": ((302, 0), (200, 4)),
    "/account/tokens/abc/revoke": ((405, 0), (405, 0)),
    "/account/data": ((302, 0), (200, 2)),
    "/account/delete": ((302, 0), (200, 2)),
    "/manifest.webmanifest": ((200, 0), (200, 0)),
    "/service-worker.js": ((200, 0), (200, 0)),
}


def addresses(world):
    return {page: page.format(yesterday=world.yesterday.date) for page in PAGES}


def visit(client, address):
    with CaptureQueriesContext(connection) as queries:
        status = client.get(address).status_code
    return status, len(queries)


def test_no_page_is_missing_from_the_list(world):
    paths = [address.partition("?")[0][1:] for address in addresses(world).values()]
    assert [str(route.pattern) for route in urlpatterns if not any(map(route.resolve, paths))] == []


def test_each_page_takes_the_same_few_queries_however_much_it_shows(world, client, browser_of):
    clients = client, browser_of(world.me)

    def measured():
        return {page: tuple(visit(each, address) for each in clients) for page, address in addresses(world).items()}

    tokens.issue(world.me)
    assert measured() == PAGES

    newcomers = plant_players(*(f"newcomer{number}" for number in range(10)))
    more = [plant_daily("purple"), plant_daily("yukon"), plant_daily("russian", 2, days_ago=2)]
    for daily in more:
        plant_wins(daily, {player: 150 + place for place, player in enumerate([*newcomers, *world.rivals, world.me])})
    for _ in range(10):
        plant_race("russian", world.rivals[0], world.me)
        tokens.issue(world.me)
    plant_race("purple", world.me, newcomers[0])
    assert measured() == PAGES


def test_no_page_tells_of_an_open_or_a_future_deal(world, client, browser_of):
    secret = {"line": ["t7-t6:9", "t5-t4:8"], "difficulty": "expert"}
    today = plant_daily("purple", seed="secret-of-today", **secret)
    plant_wins(today, {world.me: 150, world.rivals[0]: 140}, line=["t3-t2:7"])
    extra = [
        "/boards/purple",
        "/archive/purple",
        "/archive/purple/today",
        f"/archive/purple/{today.date}?player=rival0",
    ]
    tomorrow = today.date + timedelta(days=1)
    extra += [
        f"/{section}/{variant}/{tomorrow}" for section in ("boards", "archive") for variant in ("russian", "purple")
    ]

    def everything():
        seen = {}
        for number, each in enumerate((client, member)):
            for address in [*addresses(world).values(), *extra]:
                response = each.get(address, follow=True)
                # Form tokens and the countdown change from one request to the next.
                text = re.sub(
                    r'name="csrfmiddlewaretoken" value="\w+"|data-countdown=[^<]*', "", response.getvalue().decode()
                )
                seen[number, address] = response.status_code, text
        return seen

    member = browser_of(world.rivals[1])
    before = everything()
    for where, (_, text) in before.items():
        assert not re.search("secret-of|t7-t6:9|t3-t2:7", text), where

    for variant in ("russian", "purple"):
        plant_daily(variant, seed=f"secret-of-tomorrow-{variant}", days_ago=-1, **secret)
    assert Daily.objects.filter(date=tomorrow).count() == 2
    assert everything() == before


def test_a_name_full_of_markup_stays_text(world, client, browser_of):
    name = """</a>"'><img src=x id=odd>&{{7}}"""[:30]
    Player.objects.filter(pk=world.rivals[0].pk).update(username=name, name_key=name_key(name))
    for _ in range(10):
        plant_race("russian", world.rivals[0], world.me)
    own, day = browser_of(world.rivals[0]), world.yesterday.date
    for response in (
        *map(client.get, ("/boards", f"/boards/russian/{day}", "/boards/standings?period=all", "/boards/ratings")),
        client.get(f"/archive/russian/{day}", {"player": name}),
        own.get("/account"),
        own.get("/account/profile", follow=True),
    ):
        assert name in words(response)
        assert "<img src=x" not in response.text


@pytest.mark.parametrize("address", ["/", "/rules/russian", "/play/russian", "/nowhere", "/admin/login/"])
def test_pages_carry_the_strict_policy(client, address):
    assert client.get(address)["Content-Security-Policy"] == STRICT
    assert "unsafe" not in STRICT


def test_the_api_viewer_may_have_styles_of_its_own_but_no_scripts(client):
    policy = client.get("/api/docs")["Content-Security-Policy"]
    assert [part for part in policy.split("; ") if "unsafe" in part] == ["style-src 'self' 'unsafe-inline'"]


def test_the_manifest_names_icons_that_exist_in_their_stated_sizes(client):
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = client.get(icon["src"]).getvalue()
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]


JARGON = re.compile(r"\b(seeds?|par|solver|boards?|commitment|pacer|variants?|verified|choose a name)\b", re.IGNORECASE)


def test_no_page_speaks_an_engineers_language(world, client, browser_of):
    others = [
        "/races",
        "/ladder",
        "/challenges",
        "/clubs",
        "/clubs/new",
        "/tournaments",
        "/tournaments/new",
        "/privacy",
    ]
    rules = [f"/rules/{key}" for key in VARIANTS]
    for each in client, browser_of(world.me):
        for address in [*addresses(world).values(), *others, *rules, "/play/russian/daily"]:
            response = each.get(address)
            if response.status_code == 200 and "html" in response["Content-Type"]:
                response.content = re.sub(rb"<script.*?</script>", b"", response.content)
                assert JARGON.findall(words(response)) == [], address
