"""The ladder's page, the profile's charts and the staff's report."""

from django.test import Client

from competitions.ladder.models import LadderGame
from competitions.ladder.services import predictions
from games.models import Game
from players.models import Player
from tests.support.html import words
from tests.support.ladder import lose, start, win

REPORT = "/admin/ladder/prediction/"


def browser_of(name):
    browser = Client()
    browser.force_login(Player.objects.get(username=name))
    return browser


def test_the_page_starts_no_game_and_shows_each_viewer_only_their_own(api, client):
    assert "Play a rated game" in words(client.get("/ladder"))
    assert not Game.objects.exists()
    ada = api.account("Ada")
    lost, game = lose(ada, "purple"), start(ada, "purple")
    own, strangers = browser_of("Ada").get("/ladder"), client.get("/ladder/purple")
    for text in "Ladder: Purple", "Continue your game", "Resigned", "Provisional for 9 more games":
        assert text in words(own)
    assert f"/games/{lost['game']}/review" in own.text
    assert "ladder-secret" not in own.text
    assert str(lost["rating"]) in words(strangers)
    assert game["id"] not in strangers.text
    assert client.get("/ladder/chess").status_code == 404


def test_the_profile_charts_rating_and_accuracy(api, work, client):
    ada = api.account("Ada")
    assert "Ladder rating" not in words(client.get("/players/Ada"))
    first, last, other = win(ada, work), lose(ada), lose(ada, "purple")
    for game, accuracy in (first, 91.4), (last, 60):
        LadderGame.objects.filter(pk=game["game"]).update(accuracy=accuracy)
    page = client.get("/players/Ada").text
    assert f"The rating went from {first['rating']} to {last['rating']} over 2 games" in page
    assert "Accuracy went from 91% to 60% over 2 games" in page
    assert f"to {other['rating']} over 1 game" in client.get("/players/Ada?ladder=purple").text


def test_staff_alone_see_how_each_level_foretells_peoples_results(api, work, monkeypatch):
    ada = api.account("Ada")
    win(ada, work), lose(ada), lose(api.account(is_bot=True)), start(ada)
    LadderGame.objects.exclude(expected=None).update(expected=0.99)
    Player.objects.create_superuser("boss")
    assert "Russian Medium 2 50% 99% ± 14 Too few games to say" in words(browser_of("boss").get(REPORT)).replace(
        " Solitaire", ""
    )
    monkeypatch.setattr(predictions, "FEWEST_TO_JUDGE", 2)
    assert "Harder than expected" in words(browser_of("boss").get(REPORT))
    monkeypatch.setattr(predictions, "LATEST_GAMES", 0)
    assert predictions.by_level() == []
    assert browser_of("Ada").get(REPORT).status_code == 302
    Player.objects.filter(username="Ada").update(is_staff=True)
    assert browser_of("Ada").get(REPORT).status_code == 403
