"""What the API takes and gives. Until a race has finished, no answer names its seed, a card or a move."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import Flag, Query, show
from competitions.races.models import LONGEST_TIME_LIMIT, USUAL_TIME_LIMIT, Entrant, Race, Reaction, Strength
from competitions.races.services.progress import Lane
from competitions.races.services.reading import RaceView
from games.serializers import PAR, VariantField, texts

ENTRANT_KINDS = ("account", "bot", "guest", "computer", "pacer", "deleted")
ENTRANT_STATUSES = ("waiting", "playing", "verifying", "won", "resigned", "unfinished")
TICKET_STATUSES = ("searching", "matched")


class LiveRaceFilter(Query):
    variant = VariantField(required=False)


class RaceFilter(LiveRaceFilter):
    finished = Flag("Whether it has ended.")
    rated = Flag("Whether it is rated.")


class NewTicketSerializer(Serializer):
    variant = VariantField()


class NewRaceSerializer(NewTicketSerializer):
    time_limit = fields.IntegerField(
        min_value=1, max_value=LONGEST_TIME_LIMIT, default=USUAL_TIME_LIMIT, help_text="In seconds."
    )


class NewPacerSerializer(Serializer):
    pace = fields.IntegerField(min_value=1, max_value=LONGEST_TIME_LIMIT, help_text="The seconds it takes to win.")


class NewComputerSerializer(Serializer):
    strength = fields.ChoiceField(Strength.choices)


class NewReactionSerializer(Serializer):
    reaction = fields.ChoiceField(Reaction.choices)


class EntrantSummarySerializer(Serializer):
    seat = fields.IntegerField(help_text="From 1 to 8.")
    player = fields.CharField(source="name", allow_null=True, help_text="A name. Null for a deleted account.")
    kind = fields.ChoiceField(ENTRANT_KINDS)
    place = fields.IntegerField(allow_null=True, help_text="Equal standings share a place.")


class RaceRatingSerializer(Serializer):
    rating = fields.IntegerField()
    provisional = fields.BooleanField()
    change = fields.IntegerField(allow_null=True, help_text="Null until the order of the players is decided.")
    counted = fields.BooleanField(default=True, help_text="False once it is known that the race does not count.")


class EntrantSerializer(EntrantSummarySerializer):
    seat = fields.IntegerField(source="entrant.seat", help_text="From 1 to 8.")
    player = fields.CharField(source="entrant.name", allow_null=True, help_text="A name. Null for a deleted account.")
    kind = fields.ChoiceField(ENTRANT_KINDS, source="entrant.kind")
    status = fields.ChoiceField(ENTRANT_STATUSES)
    cards_up = fields.IntegerField(source="reached.cards_up", help_text="On the foundations.")
    cards_hidden = fields.IntegerField(source="reached.cards_hidden", help_text="Face down in the columns.")
    moves = fields.IntegerField(source="reached.moves")
    progress = fields.FloatField(help_text="From 0 to 1. It places the unfinished.")
    moved_at = fields.DateTimeField(allow_null=True, help_text="The last action of a player who is still playing.")
    resigned_at = fields.DateTimeField(allow_null=True)
    seconds = fields.FloatField(allow_null=True, help_text="From the start to receipt of the winning action.")
    pace = fields.IntegerField(source="entrant.pace", allow_null=True, help_text="The seconds a pacer takes to win.")
    strength = fields.SerializerMethodField(help_text="A computer's: beginner, casual, strong or expert.")
    rating = RaceRatingSerializer(allow_null=True, help_text="In a rated race.")
    reaction = fields.SerializerMethodField(help_text="The player's latest, in words.")
    reacted_at = fields.DateTimeField(source="entrant.reacted_at", allow_null=True)
    in_rematch = fields.BooleanField(help_text="Whether the player has joined the race's rematch.")

    def get_reaction(self, lane: Lane) -> str | None:
        return lane.entrant.get_reaction_display() or None

    def get_strength(self, lane: Lane) -> str | None:
        return lane.entrant.strength or None


class RaceSummarySerializer(Serializer):
    id = fields.UUIDField(source="race.id")
    variant = VariantField(source="race.variant")
    status = fields.ChoiceField(Race.Status.choices)
    quick = fields.BooleanField(source="race.quick", help_text="Made by quick match.")
    rated = fields.BooleanField(source="race.rated")
    time_limit = fields.IntegerField(source="race.time_limit", help_text="In seconds.")
    created_at = fields.DateTimeField(source="race.created_at")
    starts_at = fields.DateTimeField(source="race.starts_at", allow_null=True)
    ends_at = fields.DateTimeField(source="race.ends_at", allow_null=True, help_text="The time limit, or the end.")
    seat = fields.IntegerField(source="own.seat", allow_null=True, help_text="The caller's. Null for a spectator.")
    players = EntrantSummarySerializer(source="entrants", many=True)


class RaceSerializer(RaceSummarySerializer):
    now = fields.DateTimeField(help_text="The server's clock.")
    dealing = fields.BooleanField(source="race.dealing", help_text="Started, and waiting for a deal to be found.")
    maker = fields.IntegerField(source="host.seat", allow_null=True, help_text="The host's seat.")
    may_start = fields.BooleanField(help_text="Whether starting it is up to the caller.")
    game = fields.UUIDField(source="own_game_id", allow_null=True, help_text="The caller's own. Null until running.")
    rematch = fields.UUIDField(source="rematch.id", allow_null=True, help_text="The next race, once it is asked for.")
    rematch_started = fields.BooleanField(help_text="If so, nobody else can join it.")
    waiting_for = texts(help_text="In the lobby of a rematch: the last race's players who have not joined.")
    previous = fields.UUIDField(source="race.previous_id", allow_null=True, help_text="What this is a rematch of.")
    cards = fields.IntegerField(source="race.cards", help_text="How many cards are up in a won game.")
    players = EntrantSerializer(source="lanes", many=True)


class RaceLineSerializer(EntrantSummarySerializer):
    line = fields.SerializerMethodField(help_text="The moves that stood when it stopped. Null for a deleted account.")

    def get_line(self, entrant: Entrant) -> list[str] | None:
        return entrant.line.split() if entrant.name else None


class RaceReplaysSerializer(Serializer):
    par = fields.IntegerField(source="race.deal.par", allow_null=True, help_text=PAR)
    par_proven = fields.BooleanField(source="race.deal.par_proven")
    variant = VariantField(source="race.variant")
    seed = fields.CharField(source="race.deal.seed")
    players = RaceLineSerializer(source="by_place", many=True, help_text="By place.")


class ExportedRaceSerializer(RaceReplaysSerializer, RaceSummarySerializer):
    players = RaceLineSerializer(source="by_place", many=True)


class TicketSerializer(Serializer):
    variant = VariantField()
    status = fields.ChoiceField(TICKET_STATUSES)
    race = fields.UUIDField(source="race_id", allow_null=True, help_text="Null until matched.")
    seconds = fields.FloatField(help_text="Since entering.")
    pacer_offered = fields.BooleanField()


def summaries(races: Iterable[Race], viewer_id: int | None, now: datetime) -> list[dict[str, Any]]:
    return [show(RaceSummarySerializer, RaceView(race, list(race.entrants.all()), now, viewer_id)) for race in races]
