"""Months and weeks, for the pages that draw a calendar. A month is named by its first day."""

from datetime import date, timedelta

from common.problems import Problem


def read_month(text: str, today: date) -> date:
    try:
        first = date.fromisoformat(f"{text}-01")
    except ValueError as error:
        raise Problem("malformed", "A month is written like 2027-01.") from error
    if first > today:
        raise Problem("not_found", "That month has not begun.")
    return first


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def weeks(first: date, last: date) -> list[list[date]]:
    """The whole weeks, from Monday, that hold these days."""
    mondays = range(first.toordinal() - first.weekday(), last.toordinal() + 1, 7)
    return [[date.fromordinal(monday + offset) for offset in range(7)] for monday in mondays]
