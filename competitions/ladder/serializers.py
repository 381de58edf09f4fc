from datetime import datetime
from typing import Any

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import Query
from competitions.ladder.models import LONGEST_PAUSE, PROVISIONAL_GAMES, LadderGame
from games.serializers import VariantField
from leaderboard.serializers import PageQuery, PoolQuery


class LadderQuery(PoolQuery, PageQuery):
    pass


class LadderGameFilter(Query):
    result = fields.ChoiceField(LadderGame.Result.choices, required=False)


class NewLadderGameSerializer(Serializer):
    variant = VariantField()


class LadderGameSerializer(Serializer):
    game = fields.UUIDField(source="pk")
    variant = VariantField()
    result = fields.ChoiceField(LadderGame.Result.choices)
    started_at = fields.DateTimeField()
    ended_at = fields.DateTimeField(allow_null=True)
    move_by = fields.SerializerMethodField(help_text="While it is open: it is lost if it has no move by this time.")
    rating = fields.IntegerField(allow_null=True, help_text="After the game. Null if it is open or does not count.")
    change = fields.IntegerField(allow_null=True)
    expected = fields.FloatField(allow_null=True, help_text="Once rated: the chance of a win for the caller's rating.")
    win_shares = fields.SerializerMethodField(
        help_text="Once it has ended: how often each strength of the blind solver wins the deal, weakest first."
    )
    accuracy = fields.FloatField(allow_null=True, help_text="A percentage, once the game has been reviewed.")

    def get_move_by(self, entry: Any) -> datetime | None:
        return entry.moved_at + LONGEST_PAUSE if entry.result == LadderGame.Result.OPEN else None

    def get_win_shares(self, entry: LadderGame) -> list[float] | None:
        if entry.result == LadderGame.Result.OPEN:
            return None
        return [round(share, 3) for share in entry.game.deal.ladder_measurement.win_shares]


class LadderRatingSerializer(Serializer):
    variant = VariantField()
    rating = fields.IntegerField()
    games = fields.IntegerField(help_text="How many have counted.")
    provisional = fields.BooleanField(help_text=f"True for its first {PROVISIONAL_GAMES} games.")


class LadderRowSerializer(Serializer):
    rank = fields.IntegerField(
        allow_null=True, help_text="Equal ratings share one. Null for a caller who is not listed."
    )
    player = fields.CharField()
    rating = fields.IntegerField()
    games = fields.IntegerField(help_text="How many have counted.")
    provisional = fields.BooleanField(help_text="Provisional ratings come after all the others.")


class LadderSerializer(Serializer):
    variant = VariantField()
    bots = fields.BooleanField()
    total = fields.IntegerField()
    results = LadderRowSerializer(many=True)
    me = LadderRowSerializer(
        allow_null=True, help_text="The caller's rating, even with no game yet. Null for a stranger."
    )
    next = fields.URLField(allow_null=True)
