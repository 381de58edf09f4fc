"""A daily's downloads, read a page at a time so that no database cursor stays open between chunks."""

import csv
import re
from collections.abc import Iterator
from datetime import date, datetime
from io import StringIO

from common.api import show
from common.downloads import json_lines
from dailies.lookup import dailies_between
from dailies.models import Daily
from dailies.serializers import DailySerializer
from leaderboard.models import Win
from leaderboard.serializers import RankedLineSerializer

from . import boards, replays

ROWS_A_CHUNK = 500
# What a spreadsheet would read as a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(r"[\W\d]|(true|false)\Z|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-.]?\d", re.I)


def closed_daily(daily: Daily, now: datetime) -> Iterator[str]:
    """The daily, then each result with its lines. An open daily is refused here, before the answer begins."""
    replays.require_closed(daily, now)

    def chunks() -> Iterator[str]:
        yield json_lines([show(DailySerializer, daily)])
        for bots in (False, True):
            for chunk in replays.with_lines(daily, bots=bots).chunks(ROWS_A_CHUNK):
                for rank, result in chunk:
                    result.rank = rank
                yield json_lines(show(RankedLineSerializer, result) for _, result in chunk)

    return chunks()


def closed_dailies(*, variant: str, first: date, last: date, now: datetime) -> Iterator[str]:
    dailies = dailies_between(variant=variant, first=first, last=last, now=now)
    for daily in dailies.filter(contest__closes_at__lte=now).order_by("date"):
        yield from closed_daily(daily, now)


def board_csv(daily: Daily, *, board: str, bots: bool) -> Iterator[str]:
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    yield "\ufeffrank,player,moves,seconds\r\n"
    ranking = boards.ranking(daily, board, bots=bots)
    wins = "moves", "milliseconds", "timed_moves", "timed_milliseconds", "clean_moves"
    ranking.rows = ranking.rows.values_list(*wins, "player_id", "player__username", named=True)
    for chunk in ranking.chunks(ROWS_A_CHUNK):
        rows = ((rank, as_text(row.player__username), *Win.shown_on(board, row)) for rank, row in chunk)
        csv.writer(text := StringIO()).writerows(rows)
        yield text.getvalue()


def as_text(name: str) -> str:
    """An apostrophe in front makes a spreadsheet keep it as text. No name has one, so a program can strip it."""
    return f"'{name}" if _NOT_TEXT.match(name) else name
