"""The time zones that a club or a tournament may keep."""

from functools import cache
from zoneinfo import available_timezones

from common.problems import Problem


@cache
def _by_small_letters() -> dict[str, str]:
    # The two that are left out depend on the machine.
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def named(text: str) -> str:
    """The zone's own name, from that name in any case and with spaces or underscores."""
    if name := _by_small_letters().get(text.lower().replace(" ", "_")):
        return name
    raise Problem("malformed", "There is no such time zone. Use a name such as Europe/London.", field="time_zone")


def choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in _by_small_letters().values()]
