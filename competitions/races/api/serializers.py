"""What the API takes, and the shapes of what `services.showing` gives, for the schema."""

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from competitions.races.models import LONGEST_TIME_LIMIT, USUAL_TIME_LIMIT, Race
from competitions.races.services.showing import ENTRANT_KINDS, ENTRANT_STATUSES, TICKET_STATUSES
from games.serializers import PAR, VariantField, texts


class NewTicketSerializer(Serializer):
    variant = VariantField()


class NewRaceSerializer(NewTicketSerializer):
    time_limit = fields.IntegerField(
        min_value=1, max_value=LONGEST_TIME_LIMIT, default=USUAL_TIME_LIMIT, help_text="In seconds."
    )


class NewPacerSerializer(Serializer):
    pace = fields.IntegerField(min_value=1, max_value=LONGEST_TIME_LIMIT, help_text="The seconds it takes to win.")


class EntrantSummarySerializer(Serializer):
    seat = fields.IntegerField(help_text="From 1 to 8.")
    player = fields.CharField(allow_null=True, help_text="A name. Null for a deleted account.")
    kind = fields.ChoiceField(ENTRANT_KINDS)
    place = fields.IntegerField(allow_null=True, help_text="Equal standings share a place.")


class RaceRatingSerializer(Serializer):
    rating = fields.IntegerField()
    provisional = fields.BooleanField()
    change = fields.IntegerField(allow_null=True, help_text="Null until the race has finished.")


class EntrantSerializer(EntrantSummarySerializer):
    status = fields.ChoiceField(ENTRANT_STATUSES)
    cards_up = fields.IntegerField(help_text="On the foundations.")
    cards_hidden = fields.IntegerField(help_text="Face down in the columns.")
    moves = fields.IntegerField()
    progress = fields.FloatField(help_text="From 0 to 1. It places the unfinished.")
    moved_at = fields.DateTimeField(allow_null=True, help_text="The last action of a player who is still playing.")
    resigned_at = fields.DateTimeField(allow_null=True)
    seconds = fields.FloatField(allow_null=True, help_text="From the start to receipt of the winning action.")
    pace = fields.IntegerField(allow_null=True, help_text="For a pacer, the seconds it takes to win.")
    rating = RaceRatingSerializer(allow_null=True, help_text="In a rated race.")


class RaceBasicsSerializer(Serializer):
    id = fields.UUIDField()
    variant = VariantField()
    status = fields.ChoiceField(Race.Status.choices)
    quick = fields.BooleanField(help_text="Made by quick match.")
    rated = fields.BooleanField()
    time_limit = fields.IntegerField(help_text="In seconds.")
    created_at = fields.DateTimeField()
    starts_at = fields.DateTimeField(allow_null=True)
    ends_at = fields.DateTimeField(allow_null=True, help_text="The time limit or, once finished, when it ended.")
    seat = fields.IntegerField(allow_null=True, help_text="The caller's. Null for a spectator.")


class RaceSummarySerializer(RaceBasicsSerializer):
    players = EntrantSummarySerializer(many=True)


class RaceSerializer(RaceBasicsSerializer):
    now = fields.DateTimeField(help_text="The server's clock.")
    dealing = fields.BooleanField(help_text="It has been started, and counts down as soon as a deal is found.")
    maker = fields.IntegerField(allow_null=True, help_text="The maker's seat.")
    may_start = fields.BooleanField(help_text="Whether starting it is up to the caller.")
    game = fields.UUIDField(allow_null=True, help_text="The caller's own. Null until running.")
    rematch = fields.UUIDField(allow_null=True, help_text="The next race, once a player has asked for it.")
    previous = fields.UUIDField(allow_null=True, help_text="The race that this is a rematch of.")
    cards = fields.IntegerField(help_text="How many cards are up in a won game.")
    players = EntrantSerializer(many=True)


class RaceLineSerializer(EntrantSummarySerializer):
    line = texts(allow_null=True, help_text="The moves that stood when it stopped. Null for a deleted account.")


class RaceReplaysSerializer(Serializer):
    par = fields.IntegerField(allow_null=True, help_text=PAR)
    par_proven = fields.BooleanField()
    variant = VariantField()
    seed = fields.CharField()
    players = RaceLineSerializer(many=True, help_text="By place.")


class TicketSerializer(Serializer):
    variant = VariantField()
    status = fields.ChoiceField(TICKET_STATUSES)
    race = fields.UUIDField(allow_null=True, help_text="Null until matched.")
    seconds = fields.FloatField(help_text="Since entering.")
    pacer_offered = fields.BooleanField()
