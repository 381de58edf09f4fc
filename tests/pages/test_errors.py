import re

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.support.html import link, words


@pytest.mark.parametrize(
    ("address", "status", "says"),
    [
        ("/nowhere", 404, "There is no page at this address"),
        ("/rules/whist", 404, "There is no such game"),
        ("/practice?variant=whist", 404, "There is no such game"),
        ("/practice/russian/no%20spaces", 404, "A deal number is 1 to 64"),
        ("/play/russian?difficulty=foo", 400, "Choose easy, medium, hard or expert"),
        ("/play/russian?seed=no%20spaces", 400, "A deal number is 1 to 64"),
        ("/play/russian?daily=soon", 400, "a date such as"),
        ("/play/russian?seed=7&difficulty=easy", 400, "more than one deal"),
        ("/boards/russian/soon", 400, "a date such as"),
        ("/boards/russian/0001-01-01", 404, "There is no daily"),
        ("/boards/russian?board=style", 400, "no such leaderboard"),
        ("/boards/russian?cursor=%00", 400, "old or damaged"),
        ("/boards/standings?period=ever", 400, "A period is"),
        ("/boards/standings/whist", 404, "no such standings"),
        ("/archive?month=May", 400, "A month is written"),
        ("/archive?month=9999-12", 404, "has not begun"),
        ("/archive/russian/{yesterday}?player=nobody", 404, "Nobody of that name"),
        ("/players/nobody%00", 404, "no player of that name"),
        ("/players/Marguerite?day=then", 400, "a date such as"),
        ("/account/games?before=0001-01-01T00:00%2B05:00", 400, "not a page of your games"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(world, browser_of, address, status, says):
    response = browser_of(world.me).get(address.format(yesterday=world.yesterday.date))
    assert says in words(response, status)
    assert not re.search(r"`|/api/v1|cursor|purple-hard", words(response, status))
    assert link(response, "Today’s deals") == "/"


def test_the_ends_of_the_calendar_are_pages_like_any_other(world, client):
    for address in (
        "/archive?month=0001-01",
        *(f"/players/Marguerite?day={day}" for day in ("0001-01-01", "9999-12-31")),
    ):
        assert client.get(address).status_code == 200


def test_a_form_without_its_token_is_refused_with_advice():
    response = Client(enforce_csrf_checks=True).post("/account/sign-in", {"username": "Ada", "password": "x"})
    assert "reload it and send it again" in words(response, 403)


def test_an_unknown_host_gets_a_page(client):
    assert "could not make sense" in words(client.get("/", headers={"Host": "elsewhere.example"}), 400)


@pytest.mark.parametrize(
    ("failure", "status", "says"),
    [(OperationalError, 503, "Back in a moment"), (ZeroDivisionError, 500, "We dropped the cards")],
)
def test_the_failure_page_needs_no_database_and_hides_the_cause(ada, browser_of, failure, status, says):
    def fail(*query):
        raise failure("the private cause")

    client = browser_of(ada)
    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get("/")
    assert says in words(response, status)
    assert "private cause" not in response.text
    assert "Sign in" not in response.text


@pytest.mark.parametrize("address", ["/nowhere", "/rules/whist"])
def test_an_error_page_knows_who_is_signed_in(ada, client, browser_of, address):
    page = browser_of(ada).get(address)
    assert (link(page, "Ada"), link(page, "Sign in")) == ("/account", None)
    assert link(client.get(address), "Sign in") == "/account"
