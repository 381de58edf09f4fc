"""Every form, sent twice as a browser sends it: with the page's own CSRF token, and the cookies that it then has."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone
from knox.models import AuthToken

from frontend.models import FormSubmission
from players import recovery, tokens
from players.models import Player
from tests.support.api import PASSWORD
from tests.support.html import words

NEW = "eight of spades"
pytestmark = pytest.mark.django_db(transaction=True)


def copy_of(client):
    copy = Client(enforce_csrf_checks=True)
    copy.cookies = deepcopy(client.cookies)
    return copy


def filled(client, page, **fields):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(page).text)[1], **fields}


def secret_on(response):
    return re.search(r'class="copyable"><code>([^<]+)', response.text)[1]


def after_a_lost_answer(client, address, form):
    copy_of(client).post(address, form)
    return client, client.post(address, form, follow=True)


def after_the_cookies_arrived(client, address, form):
    client.post(address, form)
    return client, client.post(address, form, follow=True)


def at_once(client, address, form):
    def send(copy):
        try:
            return copy, copy.post(address, form, follow=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(send, [copy_of(client), copy_of(client)])
    assert first[1].status_code == second[1].status_code
    return second


@pytest.mark.parametrize("twice", [after_a_lost_answer, after_the_cookies_arrived, at_once])
def test_every_account_form_ends_the_same_when_sent_twice(twice):
    client = Client(enforce_csrf_checks=True)

    def send(address, page=None, **fields):
        nonlocal client
        client, response = twice(client, address, filled(client, page or address, **fields))
        assert response.status_code == 200, address
        return response

    def signed_in():
        return client.get("/account").status_code == 200

    code = secret_on(send("/account/sign-up", username="Grace", password=PASSWORD))
    assert signed_in()
    assert "You are signed out" in words(send("/account/sign-out", "/account"))
    assert not signed_in()
    code = secret_on(send("/account/recover", username="Grace", code=code, password=NEW))
    assert Player.objects.get().recovery_digest == recovery._digest(code)
    assert "Your password is changed" in words(send("/account/password", current=NEW, password=PASSWORD))
    code = secret_on(send("/account/recovery-code", current=PASSWORD))
    assert Player.objects.get().recovery_digest == recovery._digest(code)
    token = secret_on(send("/account/tokens", current=PASSWORD))
    assert AuthToken.objects.get().token_key == token[:15]
    assert "no longer works" in words(send(f"/account/tokens/{token[:15]}/revoke", "/account/tokens"))

    client = Client(enforce_csrf_checks=True)
    client.force_login(Player.objects.create())
    send("/account/sign-in", username="Grace", password=PASSWORD)
    assert get_user(client) == Player.objects.get()
    assert "Everything is deleted" in words(send("/account/delete", current=PASSWORD))
    assert not Player.objects.exists()


def test_a_kept_answer_is_unreadable_goes_to_no_other_browser_and_expires():
    client, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = filled(client, "/account/sign-up", username="Grace", password=PASSWORD)
    before = copy_of(client)
    code = secret_on(client.post("/account/sign-up", form))
    assert code.encode() not in bytes(FormSubmission.objects.get().answer)

    other.get("/")
    assert other.post("/account/sign-up", form).status_code == 403
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert "is taken" in words(before.post("/account/sign-up", form), 400)
    assert not FormSubmission.objects.exists()


def test_a_form_sent_again_after_another_one_is_carried_out_again(ada, browser_of):
    client = copy_of(browser_of(ada))
    form = filled(client, "/account/tokens", current=PASSWORD)
    first = secret_on(client.post("/account/tokens", form))
    client.post(f"/account/tokens/{first[:15]}/revoke", filled(client, "/account/tokens"))
    assert tokens.find(secret_on(client.post("/account/tokens", form))).user == ada


def test_a_form_whose_process_died_can_be_sent_again(ada, browser_of):
    client = copy_of(browser_of(ada))
    form = filled(client, "/account/recovery-code", current=PASSWORD)
    client.post("/account/recovery-code", form)
    FormSubmission.objects.update(answer=None, sent_at=timezone.now() - timedelta(seconds=31))
    assert secret_on(client.post("/account/recovery-code", form))
