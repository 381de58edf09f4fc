"""What players are told."""

from dailies.models import Daily
from games.engine import VARIANTS
from games.models import Claim

WHY_HELD: dict[str, str] = {
    Claim.Hold.PACE: "The moves came faster than a person can move cards.",
    Claim.Hold.COPIED: "The moves repeat, one for one, a game that somebody played earlier.",
    Claim.Hold.LUCK: "Over many dailies, your moves suited the face-down cards more often than luck explains.",
}

# These two are by staff's decision.
TO_THE_OWNER = {
    "released": "Staff have looked at your win in {daily}, and it counts.",
    "voided": "Staff have looked at your win in {daily}, and decided that it does not count.",
    "bot": "Staff have looked at your win in {daily}, and moved your account to the bots’ leaderboards.",
}
TO_A_REPORTER = {
    "released": "Staff have looked at the result that you reported in {daily}, and it stands.",
    "voided": "Staff have removed the result that you reported in {daily}. Thank you.",
    "bot": "Staff have moved the result that you reported in {daily} to the bots’ leaderboard. Thank you.",
}


def held(daily: Daily, reason: str) -> str:
    return f"Your win in {name_of(daily)} is held until staff have looked at it. {WHY_HELD[reason]}"


def name_of(daily: Daily) -> str:
    return f"the {VARIANTS[daily.variant].title} daily of {daily.date.day} {daily.date:%B}"


def link_to(daily: Daily) -> str:
    return f"/boards/{daily.variant}/{daily.date}"
