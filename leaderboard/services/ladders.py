"""A ladder is rows in order of a score: one board of a daily, or one period's standings.

Nothing here walks a ladder. A page is an index range from a cursor, and a rank is the sum of the tallies of the better
buckets, plus a count of the better rows in the score's own bucket.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from common import sql
from common.problems import Problem

from . import tables

EXACT = 31
"""A precision at which each score is a bucket of its own."""
COARSE = 6
"""32 buckets each time that the score doubles: a few hundred in all, the fullest with about 2% of the rows."""

Bucket = tuple[str, int]
_CURSOR = re.compile(r"\d{1,18}(\.\d{1,18})*", re.ASCII)


class Order(NamedTuple):
    table: str
    group: tuple[str, ...]
    """The columns that say which ladder a row is on."""
    columns: tuple[str, ...]
    """The score, then what breaks ties. A row with no score is not on the ladder."""
    shown: tuple[str, str]
    precision: int
    """How many leading bits the scores in one bucket share."""
    high_first: bool = False

    def spare_bits(self, score: int) -> int:
        return max(0, score.bit_length() - self.precision)

    def bucket(self, score: int) -> int:
        spare = self.spare_bits(score)
        return score >> spare << spare


@lru_cache(maxsize=2**15)
def _name(*parts: object) -> str:
    return ":".join(map(str, parts))


def _cursor(key: tuple[int, ...]) -> str:
    return ".".join(map(str, key))


class Rung(NamedTuple):
    rank: int
    name: str
    shown: tuple[int, int]
    key: tuple[int, ...]

    @property
    def cursor(self) -> str:
        return _cursor(self.key)

    @property
    def player_id(self) -> int:
        return self.key[-1]


class Ladder(NamedTuple):
    order: Order
    group: tuple[Any, ...]

    @property
    def name(self) -> str:
        return _name(self.order.columns[0], *self.group)

    def bucket(self, score: int) -> Bucket:
        return self.name, self.order.bucket(score)

    def total(self) -> int:
        statement = "SELECT COALESCE(SUM(players), 0) FROM leaderboard_tally WHERE ladder = %s"
        return sql.rows(statement, [self.name])[0][0]

    def rank(self, score: int) -> int:
        """One more than the number of better scores."""
        low = self.order.bucket(score)
        better, between = "<", (low, score - 1)
        if self.order.high_first:
            better, between = ">", (score + 1, low + (1 << self.order.spare_bits(score)) - 1)
        statement = (
            f"SELECT 1 + COALESCE(SUM(players), 0) FROM leaderboard_tally WHERE ladder = %s AND bucket {better} %s"
        )
        values = [self.name, low]
        if self.order.precision != EXACT:
            nearby = f"SELECT COUNT(*) {self._rows()} AND {self.order.columns[0]} BETWEEN %s AND %s"
            statement, values = f"SELECT ({statement}) + ({nearby})", [*values, *self.group, *between]
        return sql.rows(statement, values)[0][0]

    def page(self, cursor: str, size: int) -> tuple[list[Rung], str | None]:
        """The rows from a cursor's on, and the next page's cursor."""
        columns, high_first = self.order.columns, self.order.high_first
        start = self._read(cursor)
        onward = f"AND ({', '.join(columns)}) {'<=' if high_first else '>='} {tables.marks(len(start))}" * bool(start)
        rows = sql.rows(
            f"""SELECT (SELECT username FROM players_player p WHERE p.id = player_id),
                       {", ".join(self.order.shown + columns)}
                {self._rows()} {onward}
                ORDER BY {", ".join(column + " DESC" * high_first for column in columns)} LIMIT %s""",
            [*self.group, *start, size + 1],
        )
        rungs: list[Rung] = []
        # What a row's index lacks of its rank. A page may begin inside a tie, so only its second score shows that.
        offset = None if start else 1
        for index, row in enumerate(rows[:size]):
            score = row[3]
            if rungs and score == rungs[-1].key[0]:
                rank = rungs[-1].rank
            elif offset is None:
                rank = self.rank(score)
                offset = rank - index if index else None
            else:
                rank = offset + index
            rungs.append(Rung(rank, row[0], row[1:3], row[3:]))
        return rungs, _cursor(rows[size][3:]) if len(rows) > size else None

    def rung(self, row: Any, name: str) -> Rung | None:
        """Where a row stands or, if it is not stored, would stand."""
        key = tuple(getattr(row, column) for column in self.order.columns)
        if key[0] is None:
            return None
        first, second = (getattr(row, column) for column in self.order.shown)
        return Rung(self.rank(key[0]), name, (first, second), key)

    def drift(self) -> Counter[Bucket]:
        """What the tallies lack. One statement sees rows and tallies at one moment, so play can go on meanwhile."""
        score = self.order.columns[0]
        counts = sql.rows(
            f"""SELECT {score}, COUNT(*) {self._rows()} GROUP BY {score}
                UNION ALL SELECT bucket, -players FROM leaderboard_tally WHERE ladder = %s""",
            [*self.group, self.name],
        )
        drift: Counter[Bucket] = Counter()
        name = self.name
        for value, players in counts:
            drift[name, self.order.bucket(value)] += players
        return drift

    def _rows(self) -> str:
        group = " AND ".join(f"{column} = %s" for column in self.order.group)
        return f"FROM {self.order.table} WHERE {group} AND {self.order.columns[0]} IS NOT NULL"

    def _read(self, cursor: str) -> list[int]:
        if cursor and not (_CURSOR.fullmatch(cursor) and cursor.count(".") == len(self.order.columns) - 1):
            advice = "Leave out `cursor` to start at the top."
            raise Problem("malformed", "The link to this page of the list is old or damaged.", for_programs=advice)
        return [int(part) for part in cursor.split(".") if part]


def count(changes: Counter[Bucket]) -> None:
    """Add to the tallies, in sorted order and once a transaction, so that two workers cannot deadlock."""
    rows = sorted((*bucket, players) for bucket, players in changes.items() if players)
    tables.upsert("leaderboard_tally", ("ladder", "bucket", "players"), rows, key=2, add=True)
