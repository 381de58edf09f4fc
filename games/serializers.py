"""Games and claims as a client may see them. These classes make both the answers and the API's schema."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from .engine import VARIANTS
from .kinds import KINDS
from .models import LEVELS, PRACTICE, VERDICTS, Claim, Game
from .snapshots import STATUSES, Snapshot

PAR = "The length of the shortest line that the solver found."


def texts(*, holes: bool = False, **options: Any) -> fields.ListField:
    return fields.ListField(child=fields.CharField(allow_null=holes), **options)


class VariantField(fields.ChoiceField):
    def __init__(self, **options: Any) -> None:
        unknown = f"There is no such variant. Choose among {', '.join(VARIANTS)}."
        super().__init__(list(VARIANTS), error_messages={"invalid_choice": unknown}, **options)


class ChoiceOrNull(fields.ChoiceField):
    """For a column that is blank when there is no choice."""

    def __init__(self, choices: Any, **options: Any) -> None:
        super().__init__(choices, allow_null=True, **options)

    def to_representation(self, value: str) -> Any:
        return value or None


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


class ClaimSerializer(LatestClaimSerializer):
    game = fields.UUIDField(source="game_id")
    moves = fields.IntegerField()
    seconds = fields.FloatField(
        help_text="From first sight of the deal to receipt of the line. In practice, its clock."
    )
    par = fields.IntegerField(source="game.deal.par", allow_null=True, help_text=PAR)
    par_proven = fields.BooleanField(source="game.deal.par_proven")
    reason = fields.SerializerMethodField(help_text="Why it was rejected.")
    move_index = fields.IntegerField(allow_null=True, help_text="Where a rejected line fails, from 0.")
    rank = fields.SerializerMethodField(help_text="Its place when verified. For a guest, the one on offer.")
    ranked = fields.SerializerMethodField()
    held = ChoiceOrNull(
        Claim.Hold.choices, help_text="Why the win is kept off the boards until staff have looked at it."
    )

    def get_reason(self, claim: Claim) -> str | None:
        return claim.reason or None

    def get_rank(self, claim: Claim) -> int | None:
        return None if claim.held else claim.rank

    def get_ranked(self, claim: Claim) -> bool:
        return claim.ranked and not claim.held


class ContestSerializer(Serializer):
    kind = fields.CharField()
    id = fields.CharField(source="key", help_text="Which daily, race or other competition it is.")
    allows_undo = fields.BooleanField(help_text="If not, `undo` and `restart` are refused until the contest closes.")


class GameBasicsSerializer(Serializer):
    """Besides these fields, it has `mode` and a field for each kind of competition, such as `daily`."""

    id = fields.UUIDField()
    contest = ContestSerializer(allow_null=True, help_text="Null in practice.")
    started_at = fields.DateTimeField()
    replaced_by = fields.UUIDField(
        allow_null=True, help_text="After a guest signs in: the game that goes on instead of this one."
    )
    assisted = fields.BooleanField(help_text="The solver helped before the first win.")

    def get_fields(self) -> dict[str, Any]:
        # A game has no attributes of these names, so DRF makes them null and `to_representation` fills one in.
        keys = {name: kind.key_field(allow_null=True) for name, kind in KINDS.items()}
        return super().get_fields() | {"mode": fields.ChoiceField([PRACTICE, *KINDS])} | keys

    def to_representation(self, game: Game | Snapshot) -> dict[str, Any]:
        return super().to_representation(game) | ({game.contest.kind: game.contest.key} if game.contest else {})


class GameSerializer(GameBasicsSerializer):
    variant = VariantField(source="variant.key")
    seed = fields.SerializerMethodField(help_text="Null while its contest is open.")
    par = fields.IntegerField(allow_null=True, help_text=PAR)
    par_proven = fields.BooleanField()
    difficulty = fields.ChoiceField(LEVELS, allow_null=True)
    closes_at = fields.DateTimeField(source="contest.closes_at", allow_null=True)
    clock_started_at = fields.DateTimeField(
        help_text="What its clock counts from: `started_at`, which in practice a pause or a restart moves on."
    )
    paused_at = fields.DateTimeField(allow_null=True, help_text="Null while its clock runs.")
    version = fields.IntegerField(source="state.version", help_text="How many actions the game has taken.")
    moves = fields.IntegerField(source="state.moves", help_text="The length of the line.")
    last_move = fields.SerializerMethodField()
    claim = LatestClaimSerializer(allow_null=True)
    status = fields.ChoiceField(STATUSES)
    position = PositionSerializer(source="view.position")
    legal_moves = texts(source="view.legal_moves")
    safe_moves = texts(source="view.safe_moves", help_text="Foundation moves that can never cost the win.")
    finish = texts(
        source="view.finish", allow_null=True, help_text="The rest of the line, once only clearing up is left."
    )

    def get_seed(self, game: Snapshot) -> str | None:
        return None if game.in_open_contest(timezone.now()) else game.seed

    def get_last_move(self, game: Snapshot) -> str | None:
        return game.state.last_move or None


class StoredGameSerializer(GameBasicsSerializer):
    variant = VariantField(source="deal.variant")
    par = fields.IntegerField(source="deal.par", allow_null=True, help_text=PAR)


class ActionSerializer(Serializer):
    version = fields.IntegerField(help_text="The game's version after this action.")
    action = fields.CharField()
    at = fields.DateTimeField()


class DetourSerializer(Serializer):
    start = fields.IntegerField()
    end = fields.IntegerField()
    extra = fields.IntegerField(help_text="How many moves `line[start:end]` took beyond what it needed.")


class FindingsSerializer(Serializer):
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
