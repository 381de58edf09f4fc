"""What the API takes, and the shapes of the answers that only the API gives."""

from typing import Any

from rest_framework import serializers as fields
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from common.api import Query
from games.engine.actions import MOST_IN_A_BATCH
from games.kinds import KINDS
from games.models import LEVELS, PRACTICE, VERDICTS
from games.serializers import FindingsSerializer, PositionSerializer, StoredGameSerializer, VariantField, texts


class VariantSerializer(Serializer):
    key = fields.CharField()
    title = fields.CharField()
    ranks = fields.CharField(source="pack.ranks", help_text="Low to high.")
    groups = fields.CharField(source="pack.groups", help_text="Each foundation's suit or colour.")
    columns = fields.ListField(child=fields.IntegerField(), help_text="How many cards each column is dealt.")
    hidden = fields.ListField(child=fields.IntegerField(), help_text="How many of them lie face down.")
    build = fields.CharField()
    lift = fields.CharField()
    gap = fields.CharField()
    stock = fields.CharField()
    draw = fields.IntegerField()
    cells = fields.IntegerField()
    runs_leave = fields.BooleanField()
    take_back = fields.BooleanField()


class GameSummarySerializer(StoredGameSerializer):
    version = fields.IntegerField(help_text="How many actions the game has taken.")
    best = fields.IntegerField(allow_null=True, help_text="The fewest moves in a verified claim.")


class GameFilter(Query):
    variant = VariantField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"mode": fields.ChoiceField([PRACTICE, *KINDS], required=False)}


class NewGameSerializer(Serializer):
    variant = VariantField()
    seed = fields.CharField(required=False, allow_null=True, trim_whitespace=False)
    difficulty = fields.ChoiceField(LEVELS, required=False, allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: fields.CharField(
                required=False, allow_null=True, help_text=kind.key_help, error_messages={"invalid": kind.key_help}
            )
            for name, kind in KINDS.items()
            if kind.find
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        choices = ", ".join(f"`{name}`" for name in self.fields if name != "variant")
        # A misspelt choice of deal would otherwise start a practice game on any deal.
        unknown = [name for name in self.initial_data if name not in self.fields]
        if unknown and attrs.keys() == {"variant"}:
            raise ValidationError(f"{unknown[0][:30]!r} is no field. Choose a deal by one of {choices}.")
        given = {name: value for name, value in attrs.items() if value is not None}
        if len(given.keys() - {"variant"}) > 1:
            raise ValidationError(f"Send only one of {choices}.")
        return given


class BatchSerializer(Serializer):
    version = fields.IntegerField(min_value=0, help_text="The version that the actions follow.")
    actions = texts(min_length=1, max_length=MOST_IN_A_BATCH, help_text="Moves, `undo` and `restart`.")


class LineSerializer(Serializer):
    line = texts(help_text="Moves from the deal.")


class GameLineSerializer(LineSerializer):
    version = fields.IntegerField()


class NewReplaySerializer(LineSerializer):
    variant = VariantField()
    seed = fields.CharField()


class PositionsSerializer(Serializer):
    positions = PositionSerializer(many=True, help_text="The deal, then the position after each move.")


class WorkingSerializer(Serializer):
    version = fields.IntegerField()


class HintSerializer(WorkingSerializer):
    verdict = fields.ChoiceField(VERDICTS)
    move = fields.CharField(allow_null=True)


class AnalysisSerializer(GameLineSerializer, FindingsSerializer):
    pass
