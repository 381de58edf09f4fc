from tests.support.api import until
from tests.support.server import Server

LIST = """
from dailies.models import Daily
for daily in Daily.objects.order_by("pk"):
    # Par may still improve until a daily opens.
    print(daily.variant, daily.date, daily.commitment, daily.date <= datetime.now(UTC).date() and daily.deal.par)
"""


def test_two_beats_and_three_solvers_after_ten_days_make_one_daily_a_day_and_change_none(tmp_path):
    server = Server(tmp_path, SAMESUIT_DAILY_VARIANTS="russian,purple-hard", SAMESUIT_DAYS_AHEAD="2")
    server.run("migrate")
    server.python("plant_daily(days_ago=10); plant_daily(number=1, days_ago=-1)")
    published = server.python(LIST).splitlines()
    with server:
        for part in ("beat", "solver", "solver"):
            server.spawn_service(part)
        dailies = until(lambda: len(found := server.python(LIST).splitlines()) >= 7 and found, seconds=180, pause=1)
        assert server.python(LIST).splitlines() == dailies
    assert dailies[:2] == published
    assert len({tuple(row.split()[:2]) for row in dailies}) == len(dailies) == 7
    assert "Traceback" not in server.log
