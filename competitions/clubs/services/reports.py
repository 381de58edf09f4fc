"""A club's standings as text to take elsewhere: a summary for a chat, and CSV."""

import csv
from io import StringIO

from competitions.clubs.models import Club, Member
from leaderboard.services.exports import as_text

from .seasons import Standings

ROWS_IN_A_SUMMARY = 12
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def summary(club: Club, standings: Standings) -> str:
    """It leaves out the invite link, which a chat would pass on."""
    rows = [
        f"{_MEDALS.get(row.rank, f'{row.rank}.')} {_name(row.member)}: {row.points}"
        for row in standings.results[:ROWS_IN_A_SUMMARY]
    ]
    if more := len(standings.results[ROWS_IN_A_SUMMARY:]):
        rows.append(f"and {more} more")
    return "\n".join([f"{club.name}: {standings.period.title}", *(rows or ["Nobody has played yet."])])


def _name(member: Member) -> str:
    return member.player.name + " (bot)" * member.player.is_bot


def as_csv(standings: Standings) -> str:
    """A row for each player, with a column of points for each day. A day that they did not play is empty."""
    dates = sorted({day.deal.date for day in standings.deals})
    text = StringIO()
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow(["rank", "player", "bot", "points", "wins", *dates])
    for row in standings.results:
        player = row.member.player
        by_day = (row.by_day.get(day, "") for day in dates)
        writer.writerow([row.rank, as_text(player.name), int(player.is_bot), row.points, row.wins, *by_day])
    return text.getvalue()
