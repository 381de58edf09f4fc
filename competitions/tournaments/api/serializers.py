"""What the tournament calls take and give. Only a replay names a seed or a move, and no answer names a card."""

from datetime import datetime
from typing import Any

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import Flag, KnownFieldsOnly, Query
from competitions.scoring import Scoring
from competitions.tournaments import models
from competitions.tournaments.models import Result, Tournament
from competitions.tournaments.services import reading
from games.models import LEVELS
from games.serializers import PAR, ChoiceOrNull, VariantField, texts


class TimeOnAnyClock(fields.DateTimeField):
    """Leaves a time with no offset as it is, for the tournament's own time zone to decide."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class NewTournamentSerializer(KnownFieldsOnly):
    # A misspelt `club` would, if ignored, open the tournament to anyone with its link.
    name = fields.CharField(max_length=models.NAME_LENGTH)
    variant = VariantField()
    starts_at = TimeOnAnyClock(help_text="Within a year. With no offset, it is on the clock of `time_zone`.")
    rounds = fields.IntegerField(source="round_count", min_value=1, max_value=models.MOST_ROUNDS, default=3)
    time_limit = fields.IntegerField(
        min_value=1, max_value=models.LONGEST_TIME_LIMIT, default=models.USUAL_TIME_LIMIT, help_text="Seconds a round."
    )
    pause = fields.IntegerField(
        min_value=1, max_value=models.LONGEST_PAUSE, default=models.USUAL_PAUSE, help_text="Seconds between rounds."
    )
    bots = fields.BooleanField(default=False, help_text="Whether bots may join.")
    level = fields.ChoiceField(LEVELS, required=False, allow_null=True, help_text="Null, the default, for any.")
    scoring = fields.ChoiceField(Scoring.choices, required=False, help_text="The default is `time`.")
    listed = fields.BooleanField(default=False, help_text="Whether anyone can find it without its link.")
    club = fields.UUIDField(required=False, allow_null=True, help_text="A club that the caller organises.")
    weekly = fields.BooleanField(default=False)
    time_zone = fields.CharField(
        max_length=64, required=False, help_text="An IANA name. By default the club's, or UTC."
    )

    def validate_level(self, level: str | None) -> str:
        return level or ""


class TournamentListQuery(Query):
    list = fields.ChoiceField(reading.LISTS, default="own", help_text="`own` includes those of the caller's clubs.")
    variant = VariantField(required=False)
    status = fields.ChoiceField(Tournament.Status.choices, required=False)
    bots = Flag("Whether bots may join.")


class TournamentPageQuery(Query):
    cursor = fields.CharField(default="", allow_blank=True, help_text="From `next`.")


class TournamentClubSerializer(Serializer):
    id = fields.UUIDField()
    name = fields.CharField()


class TournamentTermsSerializer(Serializer):
    id = fields.UUIDField()
    name = fields.CharField()
    maker = fields.SerializerMethodField(help_text="Null for an account that was deleted or suspended.")
    club = TournamentClubSerializer(allow_null=True)
    variant = VariantField()
    level = ChoiceOrNull(LEVELS, help_text="Null for any.")
    scoring = fields.ChoiceField(Scoring.choices)
    starts_at = fields.DateTimeField()
    rounds = fields.IntegerField(source="round_count")
    time_limit = fields.IntegerField(help_text="Seconds a round.")
    pause = fields.IntegerField(help_text="Seconds between rounds.")
    bots = fields.BooleanField()
    listed = fields.BooleanField()
    weekly = fields.BooleanField()
    time_zone = fields.CharField()
    finished_at = fields.DateTimeField(allow_null=True)

    def get_maker(self, tournament: Tournament) -> str | None:
        return tournament.maker.name if tournament.maker and tournament.maker.is_active else None


class TournamentSummarySerializer(TournamentTermsSerializer):
    status = fields.ChoiceField(Tournament.Status.choices)
    total = fields.IntegerField(source="entrant_count", help_text="How many have entered.")
    entered = fields.BooleanField(help_text="Whether the caller has.")

    def to_representation(self, tournament: Any) -> dict[str, Any]:
        tournament.status = reading.status_of(tournament, has_opened=tournament.has_opened)
        return super().to_representation(tournament)


class RoundResultSerializer(Serializer):
    round = fields.IntegerField(source="round.number")
    status = fields.ChoiceField(Result.Status.choices)
    place = fields.IntegerField(help_text="Wins by the scoring, then the rest by progress.")
    points = fields.IntegerField()
    progress = fields.FloatField(help_text="From 0 to 1.")
    cards_up = fields.IntegerField(help_text="On the foundations.")
    moves = fields.IntegerField()
    seconds = fields.FloatField(allow_null=True, help_text="From the round's start to the win.")


class EntrantsResultSerializer(RoundResultSerializer):
    entrant = fields.IntegerField(source="entrant_id")
    player = fields.CharField(source="entrant.player.name")
    is_bot = fields.BooleanField(source="entrant.player.is_bot")


class TournamentEntrySerializer(Serializer):
    tournament = fields.UUIDField(source="tournament_id")
    name = fields.CharField(source="tournament.name")
    points = fields.IntegerField()
    results = RoundResultSerializer(many=True)


class TournamentPlayerSerializer(Serializer):
    entrant = fields.IntegerField(source="pk", help_text="The entry's number, for asking for a replay.")
    player = fields.CharField(source="player.name")
    is_bot = fields.BooleanField(source="player.is_bot")
    place = fields.IntegerField(source="rank", help_text="Equal points share a place.")
    points = fields.IntegerField(help_text="With the round under way, as it stands.")
    withdrawn = fields.BooleanField()
    results = RoundResultSerializer(many=True, help_text="For each round in which the player has made a move.")


class TournamentStandingsSerializer(Serializer):
    results = TournamentPlayerSerializer(many=True)
    next = fields.CharField(allow_null=True, help_text="The `cursor` of the next page.")
    total = fields.IntegerField()
    me = TournamentPlayerSerializer(allow_null=True)


class RoundResultsSerializer(TournamentStandingsSerializer):
    results = EntrantsResultSerializer(many=True)  # type: ignore[assignment]
    me = EntrantsResultSerializer(allow_null=True)  # type: ignore[assignment]


class RoundTimesSerializer(Serializer):
    round = fields.IntegerField(source="number")
    opens_at = fields.DateTimeField(source="contest.opens_at")
    closes_at = fields.DateTimeField(source="contest.closes_at", help_text="Sooner if everyone finishes.")
    settled = fields.BooleanField(source="is_settled", help_text="Whether its points are final.")


class TournamentStateSerializer(Serializer):
    """What changes as a tournament runs, and is the same for every viewer."""

    status = fields.ChoiceField(Tournament.Status.choices)
    now = fields.DateTimeField(help_text="The server's clock.")
    round = fields.IntegerField(help_text="The latest round to have opened, from 1. It is 0 while `waiting`.")
    next_round_at = fields.DateTimeField(allow_null=True, help_text="Null during a round, and after the last.")
    schedule = RoundTimesSerializer(many=True, help_text="The rounds that have their times.")
    players = TournamentPlayerSerializer(
        source="standings.results", many=True, help_text=f"The first {reading.LEADERS} of the standings."
    )
    next = fields.CharField(source="standings.next", allow_null=True, help_text="The `cursor` for the rest of them.")
    total = fields.IntegerField(source="standings.total", help_text="How many have entered.")
    next_week = fields.UUIDField(allow_null=True, help_text="For a weekly one that has finished: the one to come.")


class TournamentSerializer(TournamentTermsSerializer, TournamentStateSerializer):
    me = TournamentPlayerSerializer(source="standings.me", allow_null=True, help_text="Null unless entered.")
    game = fields.UUIDField(source="game_id", allow_null=True, help_text="The caller's own in `round`.")
    may_cancel = fields.BooleanField()


class RoundReplaySerializer(Serializer):
    result = EntrantsResultSerializer()
    variant = VariantField(source="deal.variant")
    seed = fields.CharField(source="deal.seed")
    par = fields.IntegerField(source="deal.par", allow_null=True, help_text=PAR)
    line = texts(help_text="The win that counts, or the moves that stood when the round ended.")
