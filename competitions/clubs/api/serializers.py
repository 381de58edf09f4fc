"""What the club calls take and give."""

from typing import Any

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import KnownFieldsOnly, Query
from competitions.clubs.models import NAME_LENGTH, WEEKDAYS, Club, Role
from competitions.clubs.services.membership import GIVEN_ROLES
from competitions.clubs.services.reading import Overview
from competitions.clubs.services.results import STATUSES, DealResults, Result
from competitions.scoring import Scoring
from games.models import LEVELS
from games.serializers import PAR, VariantField, texts

PERIOD = '"week", "month", or one such as 2027-W01 or 2027-01. The default is the club\'s present season.'
GIVEN_ROLE_CHOICES = [role.value for role in GIVEN_ROLES]


class ClubSettingsSerializer(KnownFieldsOnly):
    # A misspelt `needs_approval` would, if ignored, leave the club open to anyone with its link.
    name = fields.CharField(max_length=NAME_LENGTH)
    variants = fields.ListField(child=VariantField(), min_length=1, help_text="Each has a deal on each of the days.")
    time_zone = fields.CharField(max_length=64, help_text="An IANA name, such as Europe/London.")
    days = fields.ListField(
        child=fields.ChoiceField(WEEKDAYS), min_length=1, required=False, help_text="The default is every day."
    )
    level = fields.ChoiceField(LEVELS, required=False, allow_null=True, help_text="Null, the default, for any.")
    scoring = fields.ChoiceField(Scoring.choices, required=False, help_text="The default is `moves`.")
    season = fields.ChoiceField(Club.Season.choices, required=False, help_text="The default is `week`.")
    needs_approval = fields.BooleanField(required=False, help_text="Whoever joins waits for an organiser.")


class InviteSerializer(Serializer):
    invite = fields.CharField(max_length=64)


class DecisionSerializer(Serializer):
    role = fields.ChoiceField(GIVEN_ROLE_CHOICES)


class PeriodQuery(Query):
    period = fields.CharField(default="", help_text=PERIOD)


class ChampionsQuery(Query):
    before = fields.CharField(default="", help_text="Only seasons before this one, such as 2027-W01.")


class ClubMemberSerializer(Serializer):
    id = fields.IntegerField(help_text="The member's number, for the calls that name one.")
    player = fields.CharField(source="player.name")
    is_bot = fields.BooleanField(source="player.is_bot")
    role = fields.ChoiceField(Role.choices)
    joined_at = fields.DateTimeField()


class ClubSummarySerializer(Serializer):
    """Made from the caller's row in the club."""

    id = fields.UUIDField(source="club.pk")
    name = fields.CharField(source="club.name")
    role = fields.ChoiceField(Role.choices, help_text="The caller's.")


class AboutMember(Serializer):
    member = fields.IntegerField(source="member.pk")
    player = fields.CharField(source="member.player.name")
    is_bot = fields.BooleanField(source="member.player.is_bot")


class ClubResultSerializer(AboutMember):
    status = fields.ChoiceField(STATUSES)
    place = fields.IntegerField(allow_null=True, help_text="Wins first, then the rest by progress. Null if void.")
    points = fields.IntegerField()
    moves = fields.IntegerField(allow_null=True, help_text="Of the win that counts.")
    seconds = fields.FloatField(allow_null=True)
    cards_up = fields.IntegerField(help_text="On the foundations.")

    def to_representation(self, result: Result) -> dict[str, Any]:
        # A large club's month has thousands, whose values are JSON already.
        player = result.member.player
        return result._asdict() | {"member": result.member.pk, "player": player.name, "is_bot": player.is_bot}


class ClubDaySerializer(Serializer):
    date = fields.DateField()
    opens_at = fields.DateTimeField()
    closes_at = fields.DateTimeField()


class TodaysDealSerializer(Serializer):
    variant = VariantField()
    players = fields.IntegerField(help_text="How many have started it.")
    result = ClubResultSerializer(allow_null=True, help_text="The caller's.")


class ClubSerializer(Serializer):
    id = fields.UUIDField(source="club.pk")
    name = fields.CharField(source="club.name")
    variants = fields.ListField(source="club.variants", child=VariantField())
    days = fields.ListField(source="club.days", child=fields.ChoiceField(WEEKDAYS))
    level = fields.SerializerMethodField(help_text="Null for any.")
    scoring = fields.ChoiceField(Scoring.choices, source="club.scoring")
    time_zone = fields.CharField(source="club.time_zone")
    season = fields.ChoiceField(Club.Season.choices, source="club.season")
    needs_approval = fields.BooleanField(source="club.needs_approval")
    closed_at = fields.DateTimeField(source="club.closed_at", allow_null=True)
    invite = fields.CharField(allow_null=True, help_text="For organisers. The link is /clubs/{id}/join/{invite}.")
    role = fields.ChoiceField(Role.choices, source="me.role", help_text="The caller's.")
    members = fields.IntegerField()
    today = ClubDaySerializer(allow_null=True, help_text="The day that is open.")
    next_day = ClubDaySerializer(allow_null=True)
    deals = TodaysDealSerializer(many=True, help_text="What there is to play today.")

    def get_level(self, overview: Overview) -> str | None:
        return overview.club.level or None


class ClubDealSerializer(Serializer):
    date = fields.DateField(source="deal.date")
    variant = VariantField(source="deal.variant")
    scoring = fields.ChoiceField(Scoring.choices, source="deal.scoring")
    difficulty = fields.ChoiceField(LEVELS, source="deal.contest.deal.difficulty")
    par = fields.IntegerField(source="deal.contest.deal.par", allow_null=True, help_text=PAR)
    opens_at = fields.DateTimeField(source="deal.contest.opens_at")
    closes_at = fields.DateTimeField(source="deal.contest.closes_at")
    seed = fields.SerializerMethodField(help_text="Null while open.")
    results = ClubResultSerializer(many=True)

    def get_seed(self, day: DealResults) -> str | None:
        return day.deal.contest.deal.seed if day.is_closed else None


class ClubReplaySerializer(Serializer):
    variant = VariantField()
    seed = fields.CharField()
    line = texts()


class ClubStandingSerializer(AboutMember):
    rank = fields.IntegerField()
    points = fields.IntegerField(help_text="The sum of the member's best `counted_days` days.")
    wins = fields.IntegerField()


class ClubStandingsSerializer(Serializer):
    period = fields.CharField(source="period.key")
    days = fields.IntegerField(help_text="The days that somebody played, and those still to come.")
    counted_days = fields.IntegerField()
    earlier = fields.CharField(allow_null=True)
    later = fields.CharField(allow_null=True)
    summary = fields.CharField(help_text="The standings as text, to paste into a chat.")
    results = ClubStandingSerializer(many=True, help_text="Everyone who has played in the period.")


class ClubSeasonSerializer(Serializer):
    period = fields.CharField(source="period.key")
    champions = ClubStandingSerializer(source="leaders", many=True)


class ClubSeasonsSerializer(Serializer):
    results = ClubSeasonSerializer(many=True)
    next = fields.CharField(allow_null=True, help_text="The address of the following page.")
