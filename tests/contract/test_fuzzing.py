"""Generated requests and frames: none may crash the server or get an answer that the schema does not describe."""

import json

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.api import expect
from tests.support.deals import known_win, plant_daily, plant_stock

SEED, LINE = known_win()
CONFORMS = [checks.status_code_conformance, checks.content_type_conformance, checks.response_schema_conformance]


def test_the_schema_is_valid_and_made_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "operationId: act" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=str)
def test_no_request_gets_a_crash_or_an_answer_outside_the_schema(api, web_app, work, mode):
    closed, player = plant_daily(number=1, days_ago=1), api.account("ada")
    plant_daily(), plant_stock(number=2)
    daily, practice = player.play(player.start(), LINE), player.play(player.start(seed=SEED), LINE[:5])
    player.get(f"/games/{practice['id']}/analysis"), player.get(f"/games/{practice['id']}/hint")
    work()
    race = expect(player.post("/races", variant="russian"), 201)
    ids = {"games": [daily["id"], practice["id"]], "claims": [daily["claim"]["id"]], "races": [race["id"]]}
    real = {"day": ["today", str(closed.date)], "name": ["ada"], "period": ["week", "all"], "variant": ["russian"]}
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema", web_app)
    statuses = set()

    def fuzz(operation):
        known = real | {"id": ids.get(operation.path.split("/")[3])}

        @settings(max_examples=8, phases=[Phase.generate])
        @given(case=operation.as_strategy(generation_mode=mode), data=st.data())
        def call(case, data):
            # Left to chance, nearly every address would be a 404.
            for name in case.path_parameters or ():
                if known.get(name) and data.draw(st.integers(0, 3)) < 3:
                    case.path_parameters[name] = data.draw(st.sampled_from(known[name]))
            case.headers, case.cookies = {}, {}
            response = case.call(headers=player.headers | {"Accept-Encoding": "identity"})
            statuses.add(response.status_code)
            # 503 is the documented answer while a deal is being made.
            case.validate_response(response, checks=CONFORMS + [not_a_server_error] * (response.status_code != 503))

        call()

    for found in schema.get_all_operations():
        operation = found.ok()
        if mode.is_positive or operation.body or operation.query:
            fuzz(operation)
    assert statuses >= ({200, 201, 202, 404} if mode.is_positive else {400})


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=8), inner, max_size=4),
)
MOVES = st.from_regex(r"draw|undo|restart|[tcfw]\d{0,2}-[tcfw]\d{0,2}(:\d{1,4})?", fullmatch=True)
BATCHES = st.fixed_dictionaries(
    {"type": st.just("actions"), "version": st.integers(-1, 9) | VALUES, "actions": st.lists(MOVES | VALUES) | VALUES}
)


def test_every_frame_gets_one_worded_answer_and_the_socket_stays_open(server):
    player = server.api.guest()
    with player.socket(f"/games/{player.start('klondike-3', seed='1')['id']}") as socket:
        socket.next()

        @settings(max_examples=250)
        @given(BATCHES.map(json.dumps) | VALUES.map(json.dumps) | st.text() | st.binary())
        def send(frame):
            socket.connection.send(frame)
            answer = socket.next()
            assert answer["type"] == "game" or answer["code"] in ("malformed", "illegal_move", "stale_version")

        send()
