"""Reading and replacing stored results and standings, with their tallies. The caller has locked the players."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, TypeVar

from common import sql

from . import ladders, scoring, tables
from .ladders import Bucket
from .scoring import OVERALL, Total, Win

Row = TypeVar("Row", Win, Total)
_TABLES = {Win: "leaderboard_result", Total: "leaderboard_standing"}
_KEY_COLUMNS = 3


def wins(player_ids: Collection[int], dates: Collection[date] | None = None) -> list[Win]:
    among = {"player_id": player_ids} | ({} if dates is None else {"date": dates})
    # PostgreSQL gives a UUID and SQLite its hex.
    return [Win(*(getattr(value, "hex", value) for value in row)) for row in _select(Win, among)]


def replace_days(before: Sequence[Win], after: Sequence[Win]) -> None:
    """Replace all of one player's wins on some dates, at a cost that is the same however long the history."""
    changed = set(before) ^ set(after)
    if not changed:
        return
    dates = {win.date for win in changed}
    before, after = ([win for win in side if win.date in dates] for side in (before, after))
    among: dict[str, Collection[Any]] = {
        "player_id": {win.player_id for win in changed},
        "scope": {OVERALL, *(win.variant for win in (*before, *after))},
        "period": {period for day in dates for period in scoring.periods(day)},
    }
    stored = [Total(*row) for row in _select(Total, among)]
    _replace(before, after, stored, scoring.adjusted(stored, without=before, plus=after))


def replace_all(player_ids: Collection[int], after: Sequence[Win]) -> int:
    """Give players exactly these wins, trusting nothing that is stored. Returns how many rows were different."""
    stored = [Total(*row) for row in _select(Total, {"player_id": player_ids})]
    return _replace(wins(player_ids), after, stored, scoring.totals(after))


def _replace(before: Sequence[Win], after: Sequence[Win], stored: Sequence[Total], wanted: Sequence[Total]) -> int:
    changes: Counter[Bucket] = Counter()
    written = _write(Win, before, after, changes) + _write(Total, stored, wanted, changes)
    ladders.count(changes)
    return written


def _select(kind: type[Row], among: dict[str, Collection[Any]]) -> list[tuple[Any, ...]]:
    where = " AND ".join(f"{column} IN {tables.marks(len(values))}" for column, values in among.items())
    statement = f"SELECT {', '.join(kind._fields)} FROM {_TABLES[kind]} WHERE {where}"
    return sql.rows(statement, [value for values in among.values() for value in values])


def _write(kind: type[Row], before: Sequence[Row], after: Sequence[Row], changes: Counter[Bucket]) -> int:
    old, new = set(before) - set(after), sorted(set(after) - set(before), key=lambda row: row[:_KEY_COLUMNS])
    gone = {row[:_KEY_COLUMNS] for row in old} - {row[:_KEY_COLUMNS] for row in new}
    tables.delete(_TABLES[kind], kind._fields[:_KEY_COLUMNS], list(gone))
    tables.upsert(_TABLES[kind], kind._fields, new, key=_KEY_COLUMNS)
    changes.update(bucket for row in new for bucket in row.buckets())
    changes.subtract(bucket for row in old for bucket in row.buckets())
    return len(gone) + len(new)
