"""What the API takes, and the shapes of what `services.showing` gives, for the schema."""

from typing import Any

from rest_framework import serializers as fields
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from games.engine import VARIANTS
from games.models import LEVELS, VERDICTS, Claim, Game
from games.services.playing import MOST_IN_A_BATCH
from games.services.showing import STATUSES


def texts(*, holes: bool = False, **options: Any) -> fields.ListField:
    return fields.ListField(child=fields.CharField(allow_null=holes), **options)


class VariantField(fields.ChoiceField):
    def __init__(self, **options: Any) -> None:
        unknown = f"There is no such variant. Choose among {', '.join(VARIANTS)}."
        super().__init__(list(VARIANTS), error_messages={"invalid_choice": unknown}, **options)


class VariantSerializer(Serializer):
    key = fields.CharField()
    title = fields.CharField()
    ranks = fields.CharField(help_text="Low to high.")
    groups = fields.CharField(help_text="Each foundation's suit or colour.")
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


class ParSerializer(Serializer):
    par = fields.IntegerField(allow_null=True, help_text="The length of the shortest line that the solver found.")
    par_proven = fields.BooleanField()


class DailySerializer(ParSerializer):
    variant = VariantField()
    date = fields.DateField()
    commitment = fields.CharField(help_text="The hex SHA-256 of `<variant>:<seed>`.")
    difficulty = fields.ChoiceField(LEVELS)
    closes_at = fields.DateTimeField()
    seed = fields.CharField(allow_null=True, help_text="Null while open.")
    par_line = texts(allow_null=True, help_text="Null while open.")


class ColumnSerializer(Serializer):
    hidden = fields.IntegerField()
    cards = texts(help_text="The face-up cards, bottom card first.")


class PositionSerializer(Serializer):
    columns = ColumnSerializer(many=True)
    foundations = texts(holes=True, help_text="Each pile's top card.")
    stock = fields.IntegerField()
    waste = texts()
    cells = texts(holes=True)


class LatestClaimSerializer(Serializer):
    id = fields.UUIDField()
    status = fields.ChoiceField(Claim.Status.choices)


class ClaimSerializer(LatestClaimSerializer, ParSerializer):
    game = fields.UUIDField()
    moves = fields.IntegerField()
    seconds = fields.FloatField(help_text="From first sight of the deal to receipt of the line.")
    reason = fields.CharField(allow_null=True)
    move_index = fields.IntegerField(allow_null=True, help_text="Where a rejected line fails, from 0.")
    rank = fields.IntegerField(allow_null=True, help_text="Its place when verified. For a guest, the one on offer.")
    ranked = fields.BooleanField()


class GameBasicsSerializer(Serializer):
    id = fields.UUIDField()
    variant = VariantField()
    mode = fields.ChoiceField(Game.Mode.choices)
    daily = fields.DateField(allow_null=True)
    race = fields.UUIDField(allow_null=True)
    started_at = fields.DateTimeField()
    assisted = fields.BooleanField(help_text="The solver helped before the first win.")
    version = fields.IntegerField(help_text="How many actions the game has taken.")


class GameSerializer(GameBasicsSerializer, ParSerializer):
    seed = fields.CharField(allow_null=True, help_text="Null while its contest is open.")
    difficulty = fields.ChoiceField(LEVELS, allow_null=True)
    closes_at = fields.DateTimeField(allow_null=True)
    moves = fields.IntegerField(help_text="The length of the line.")
    last_move = fields.CharField(allow_null=True)
    status = fields.ChoiceField(STATUSES)
    claim = LatestClaimSerializer(allow_null=True)
    position = PositionSerializer()
    legal_moves = texts()
    safe_moves = texts(help_text="Foundation moves that can never cost the win.")
    finish = texts(allow_null=True, help_text="The rest of the line, once only clearing up is left.")


class GameSummarySerializer(GameBasicsSerializer):
    variant = VariantField(source="deal.variant")
    daily = fields.DateField(source="daily.date", allow_null=True)
    par = fields.IntegerField(source="deal.par", allow_null=True)
    best = fields.IntegerField(allow_null=True, help_text="The fewest moves in a verified claim.")


class NewGameSerializer(Serializer):
    variant = VariantField()
    daily = fields.CharField(
        required=False,
        allow_null=True,
        help_text='"today", or a date.',
        error_messages={"invalid": 'Send "today", or a date such as "2027-01-02".'},
    )
    seed = fields.CharField(required=False, allow_null=True, trim_whitespace=False)
    difficulty = fields.ChoiceField(LEVELS, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A misspelt choice of deal would otherwise start a practice game on any deal."""
        unknown = [name for name in self.initial_data if name not in self.fields]
        if unknown and attrs.keys() == {"variant"}:
            raise ValidationError(f"{unknown[0][:30]!r} is no field. Choose a deal by `daily`, `seed` or `difficulty`.")
        return attrs


class BatchSerializer(Serializer):
    version = fields.IntegerField(min_value=0, help_text="The version that the actions follow.")
    actions = texts(min_length=1, max_length=MOST_IN_A_BATCH, help_text="Moves, `undo` and `restart`.")


class ActionSerializer(Serializer):
    version = fields.IntegerField(help_text="The game's version after this action.")
    action = fields.CharField()
    at = fields.DateTimeField()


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


class DetourSerializer(Serializer):
    start = fields.IntegerField()
    end = fields.IntegerField()
    extra = fields.IntegerField(help_text="How many moves `line[start:end]` took beyond what it needed.")


class AnalysisSerializer(GameLineSerializer):
    verdict = fields.ChoiceField(VERDICTS)
    losing_move_index = fields.IntegerField(allow_null=True, help_text="The move proven to have lost the deal.")
    last_winnable = fields.IntegerField(
        allow_null=True, help_text="Unless it is winnable now: the most moves after which the game is proven winnable."
    )
    first_lost = fields.IntegerField(
        allow_null=True, help_text="The fewest moves after which it is proven lost. 0 if the deal could never be won."
    )
    rescue = texts(allow_null=True, help_text="A winning line from after `last_winnable` moves.")
    detours = DetourSerializer(many=True)
