from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import Flag, KnownFieldsOnly, Query
from competitions.challenges.models import MOST_PLAYERS
from competitions.scoring import Outcome, Scoring
from games.models import LEVELS
from games.serializers import PAR, VariantField, texts


class ChallengeFilter(Query):
    variant = VariantField(source="contest__deal__variant", required=False)
    finished = Flag("Whether its places are final.")


class NewChallengeSerializer(KnownFieldsOnly):
    variant = VariantField()
    level = fields.ChoiceField(LEVELS, required=False, allow_null=True, help_text="Null, the default, for any.")
    scoring = fields.ChoiceField(Scoring.choices, required=False, help_text="The default is `moves`.")
    closes_at = fields.DateTimeField(required=False, help_text="Within 30 days. The default is in three days.")
    seats = fields.IntegerField(min_value=2, max_value=MOST_PLAYERS, required=False, help_text="The default is 50.")
    opponent = fields.CharField(required=False, max_length=64, help_text="An account's name. Nobody else may join.")


class ChallengerSerializer(Serializer):
    player = fields.CharField(source="game.player.name")
    is_bot = fields.BooleanField(source="game.player.is_bot")
    place = fields.IntegerField(help_text="Wins first, then the rest by progress. It may change until the end.")
    moves = fields.IntegerField(allow_null=True, help_text="Of the first win.")
    seconds = fields.FloatField(allow_null=True)
    cards_up = fields.IntegerField(source="progress.cards_up", help_text="On the foundations.")
    playing = fields.SerializerMethodField(help_text="Has not won, resigned or, with no undo, got stuck.")

    def get_playing(self, outcome: Outcome) -> bool:
        return not outcome.finished


class ChallengeSummarySerializer(Serializer):
    id = fields.UUIDField()
    link = fields.CharField(help_text="Its page, from the site's root.")
    variant = VariantField(source="contest.deal.variant")
    level = fields.ChoiceField(LEVELS, source="contest.deal.difficulty")
    scoring = fields.ChoiceField(Scoring.choices)
    seats = fields.IntegerField()
    host = fields.CharField(source="host.name", allow_null=True, help_text="Null once the account is deleted.")
    opponent = fields.CharField(source="opponent.name", allow_null=True)
    closes_at = fields.DateTimeField(source="contest.closes_at")
    finished = fields.BooleanField(help_text="The places are final.")


class ChallengeSerializer(ChallengeSummarySerializer):
    """Made from an `Overview`, so the summary's fields are read from its `challenge`."""

    game = fields.UUIDField(source="own.game.pk", allow_null=True, help_text="The caller's, once they have joined.")
    me = ChallengerSerializer(source="own", allow_null=True)
    players = ChallengerSerializer(many=True)

    def get_fields(self) -> dict[str, fields.Field]:
        every = super().get_fields()
        for name in ChallengeSummarySerializer().get_fields():
            every[name].source = f"challenge.{every[name].source or name}"
        return every


class ChallengeReplaySerializer(Serializer):
    player = fields.CharField(source="outcome.game.player.name")
    place = fields.IntegerField(source="outcome.place")
    line = texts()


class ChallengeReplaysSerializer(Serializer):
    variant = VariantField(source="deal.variant")
    seed = fields.CharField(source="deal.seed")
    par = fields.IntegerField(source="deal.par", allow_null=True, help_text=PAR)
    players = ChallengeReplaySerializer(many=True)


class GhostStepSerializer(Serializer):
    seconds = fields.IntegerField(help_text="Since that player's start.")
    progress = fields.FloatField(help_text="From 0 to 1. A card that is turned counts as much as one that goes up.")
    cards_up = fields.IntegerField()


class GhostSerializer(Serializer):
    player = fields.CharField(source="outcome.game.player.name")
    steps = GhostStepSerializer(many=True)


class GhostsSerializer(Serializer):
    results = GhostSerializer(many=True, help_text="Up to three: the best of the others who have finished.")


class HeadToHeadSerializer(Serializer):
    player = fields.CharField(source="player.name")
    won = fields.IntegerField(help_text="How often the caller placed above this player.")
    lost = fields.IntegerField()
    tied = fields.IntegerField()


class HeadToHeadsSerializer(Serializer):
    results = HeadToHeadSerializer(many=True)
