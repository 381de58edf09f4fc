from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.api import expect
from tests.support.tournaments import schedule


def test_a_clubs_socket_is_for_those_who_are_members_now(server):
    host, member = server.api.account(), server.api.guest()
    # Days away, so that the shared server makes no deal for it.
    day = f"{datetime.now(UTC) + timedelta(days=3):%a}".lower()
    club = expect(host.post("/clubs", name="Chess", variants=["russian"], time_zone="UTC", days=[day]), 201)
    path = schedule(host, club=club["id"], seconds_ahead=86400)
    for outsider in (server.api, member):
        with pytest.raises(InvalidStatus, match="404"):
            outsider.socket(path)
    expect(member.post(f"/clubs/{club['id']}/join", invite=club["invite"]), 200)
    with member.socket(path) as members, host.socket(path) as hosts:
        assert members.next()["tournament"]["total"] == hosts.next()["tournament"]["total"] == 1
        expect(member.post(f"{path}/join"), 200)
        assert members.next()["tournament"]["total"] == hosts.next()["tournament"]["total"] == 2
        expect(member.post(f"/clubs/{club['id']}/leave"), 204)
        expect(host.post(f"{path}/leave"), 200)
        with pytest.raises(ConnectionClosed, match="4404"):
            members.next()
        hosts.next()
        expect(host.request("DELETE", path), 204)
        with pytest.raises(ConnectionClosed, match="4404"):
            hosts.next()
    expect(host.post(f"/clubs/{club['id']}/leave"), 204)
