"""Ranking the rows of any queryset: shared ranks, pages, and one row's place."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from common.problems import Problem

PAGE_SIZE = 50


@dataclass
class Page:
    """Each row in `results`, and `me`, has been given a `rank` and the `cursor` of the page that starts with it."""

    results: list[Any]
    next: str | None
    total: int = 0
    me: Any = None


class Ranking:
    """Rows in order of a score. Equal scores share a rank, as in 1, 1, 3.

    `order` is written as for `order_by`, and names whole-number fields or annotations: the score, then whatever
    decides the order of equal scores, ending with something unique. A row whose score is null is left out.
    """

    def __init__(self, rows: QuerySet[Any], *order: str) -> None:
        self.fields = [name.removeprefix("-") for name in order]
        self.worse = ["lt" if name.startswith("-") else "gt" for name in order]
        self.rows = rows.filter(**{f"{self.fields[0]}__isnull": False}).order_by(*order)

    def rank_of(self, score: int) -> int:
        better = "gt" if self.worse[0] == "lt" else "lt"
        return 1 + self.rows.filter(**{f"{self.fields[0]}__{better}": score}).count()

    def ranks_of(self, scores: Collection[int]) -> dict[int, int]:
        """The rank of each score, for the price of counting to the worst. The score must not be an aggregate."""
        field, (best, *rest) = self.fields[0], sorted(set(scores), reverse=self.worse[0] == "lt")
        ranks = {best: self.rank_of(best)}
        if rest:
            between = self.rows.filter(**{f"{field}__range": sorted((best, rest[-1]))})
            sizes = dict(between.order_by().values_list(field).annotate(size=Count("*")))
            for score in rest:
                ahead = sum(size for other, size in sizes.items() if abs(other - best) < abs(score - best))
                ranks[score] = ranks[best] + ahead
        return ranks

    def place(self, row: Any) -> Any:
        """The row with its `rank` and `cursor`, or None if it has no score. An unsaved row gets the rank it would."""
        if row is None or self._score(row) is None:
            return None
        row.rank, row.cursor = self.rank_of(self._score(row)), self._cursor(row)
        return row

    def page(self, cursor: str = "", size: int = PAGE_SIZE, *, me: Any = None) -> Page:
        """A page with the total, and the place of `me`, which is the caller's own row."""
        page = self.rows_from(cursor, size)
        page.me = me and (next((row for row in page.results if row == me), None) or self.place(me))
        if not (cursor or page.next):
            page.total = len(page.results)
        elif ranked := [row for row in (*page.results, page.me) if row]:
            # A rank has already counted the rows above it, and counting is most of the cost of a page.
            lowest = max(ranked, key=lambda row: row.rank)
            no_better = self.rows.filter(**{f"{self.fields[0]}__{self.worse[0]}e": self._score(lowest)})
            page.total = lowest.rank - 1 + no_better.count()
        else:
            page.total = self.rows.count()
        return page

    def rows_from(self, cursor: str, size: int) -> Page:
        """A page without the total."""
        rows = list((self.rows.filter(self._from(cursor)) if cursor else self.rows)[: size + 1])
        scores = list(map(self._score, rows))
        first_rank, tied_on_earlier_pages = 1, 0
        if cursor and rows:
            first_rank = self.rank_of(scores[0])
            if scores[0] != scores[-1]:
                # The page may start in the middle of a tie, and its later rows rank below the whole of that tie.
                tied_on_earlier_pages = self.rows.filter(**{self.fields[0]: scores[0]}).count() - scores.count(
                    scores[0]
                )
        for row, score in zip(rows, scores, strict=True):
            better_on_this_page = scores.index(score)
            row.rank = first_rank + (better_on_this_page + tied_on_earlier_pages if better_on_this_page else 0)
            row.cursor = self._cursor(row)
        return Page(rows[:size], rows[size].cursor if len(rows) > size else None)

    def chunks(self, size: int) -> Iterator[list[tuple[int, Any]]]:
        """Every row with its rank. Ranks are counted on the way, so a late chunk costs what the first does."""
        rows, passed, rank, last_score = list(self.rows[: size + 1]), 0, 0, None
        while rows:
            ranked = []
            for row in rows[:size]:
                passed += 1
                if self._score(row) != last_score:
                    rank, last_score = passed, self._score(row)
                ranked.append((rank, row))
            yield ranked
            rows = list(self.rows.filter(self._from(self._cursor(rows[size])))[: size + 1]) if len(rows) > size else []

    def _score(self, row: Any) -> int:
        return getattr(row, self.fields[0])

    def _cursor(self, row: Any) -> str:
        return ".".join(str(getattr(row, field)) for field in self.fields)

    def _from(self, cursor: str) -> Q:
        """Selects the rows from the cursor's on, in a form that lets the database start from an index."""
        values = cursor.split(".")
        if len(values) != len(self.fields) or not all(re.fullmatch(r"-?[0-9]{1,18}", value) for value in values):
            advice = "Leave out `cursor` to start at the top."
            raise Problem("malformed", "The link to this page of the list is old or damaged.", for_programs=advice)
        onward = Q()
        for field, worse, value in reversed(list(zip(self.fields, self.worse, map(int, values), strict=True))):
            no_better = Q(**{f"{field}__{worse}e": value})
            onward = no_better & (Q(**{f"{field}__{worse}": value}) | onward) if onward else no_better
        return onward
