"""What a restore does with each deal that was secret when the backup was taken."""

from datetime import UTC, datetime, timedelta

import pytest

from dailies.models import Daily
from games.engine import replay
from games.history import read_line
from games.models import Contest, Deal
from games.services import contests, restoring
from players.models import Player
from tests.support.deals import plant_stock

BACKUP = datetime(2030, 1, 10, 12, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def secret_deal(seed):
    return plant_stock(seed=seed, line=["draw"], use="contest", created_at=BACKUP - HOUR)


def seeds():
    return set(Deal.objects.values_list("seed", flat=True))


@pytest.mark.parametrize(
    ("restored", "kept"),
    [(BACKUP + HOUR, {"day-1", "day0"}), (BACKUP + 2 * DAY, {"day-1", "day0", "day1"})],
    ids=["the same day", "two days later"],
)
def test_only_dailies_that_are_closed_or_were_open_at_the_backup_keep_their_deal(db, restored, kept):
    for offset in range(-1, 4):
        Daily.create(secret_deal(f"day{offset}"), BACKUP.date() + offset * DAY)
    closing = dict(Contest.objects.values_list("deal__seed", "closes_at"))
    plant_stock(created_at=BACKUP)
    restoring.replace_exposed_deals(restored)
    assert seeds() == kept
    assert {daily.deal.seed: daily.closes_at for daily in Daily.objects.all()} == {seed: closing[seed] for seed in kept}


def test_a_contest_that_can_end_early_is_closed_if_under_way_and_otherwise_dealt_again(db):
    player, now = Player.objects.create(), BACKUP + HOUR

    def contest(seed, opens_at, entrants):
        made = Contest.objects.create(kind="race", deal=secret_deal(seed), opens_at=opens_at, closes_at=now + 9 * DAY)
        contests.enter_together(made, entrants)
        return made

    under_way = contest("under-way", BACKUP, [player.pk])
    waiting = [contest("coming", now + DAY, [player.pk]), contest("not-entered", BACKUP, [])]
    restoring.replace_exposed_deals(now)

    under_way.refresh_from_db()
    assert (under_way.is_closed(now), under_way.games.get().deal.seed) == (True, "under-way")
    assert not seeds() & {"coming", "not-entered"}
    for dealt_again in Contest.objects.filter(pk__in=[each.pk for each in waiting]):
        deal = dealt_again.deal
        assert not dealt_again.is_closed(now)
        assert replay(deal.rules, deal.start, read_line(deal.line)).won
        assert deal.par == len(read_line(deal.line))
    assert waiting[0].games.get().deal == Contest.objects.get(pk=waiting[0].pk).deal
