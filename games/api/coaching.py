"""Advice on a player's own game that uses only the cards that the player has seen."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from common import limits
from common.api import show
from games.services import blind_reviews, chances

from .games import load_own, solver_answer
from .serializers import GameLineSerializer, WorkingSerializer

REASON = "A few words on what the move does, with cards as in `6H`."


class MoveChanceSerializer(Serializer):
    move = fields.CharField()
    chance = fields.FloatField(help_text="From 0 to 1: that good play with no undo wins after this move.")


class AdviceSerializer(MoveChanceSerializer):
    reason = fields.CharField(allow_null=True, help_text=REASON)


class ChancesSerializer(WorkingSerializer):
    chance = fields.FloatField(help_text="The best move's. It is 1 in a won game, and 0 with no move left.")
    moves = MoveChanceSerializer(many=True, help_text="Every legal move, best first.")
    hint = AdviceSerializer(allow_null=True, help_text="The move to play. Following these never goes in a circle.")


class JudgedMoveSerializer(MoveChanceSerializer):
    good = fields.BooleanField(help_text="It is as good as the best, as far as the estimates can tell.")


class MistakeSerializer(MoveChanceSerializer):
    index = fields.IntegerField(help_text="The move's place in `line`, from 0.")
    better = fields.CharField()
    better_chance = fields.FloatField()
    reason = fields.CharField(allow_null=True, help_text=f"For `better`. {REASON}")
    moves = JudgedMoveSerializer(many=True, help_text="Every move that was legal there.")


class LuckSerializer(Serializer):
    index = fields.IntegerField(help_text="The place in `line` of the move that showed the cards, from 0.")
    change = fields.FloatField(help_text="What they did to the chance. Bad luck is negative.")


class ReviewSerializer(GameLineSerializer):
    done = fields.BooleanField(help_text="Until then this is a rough answer, and asking again gives a sharper one.")
    chances = fields.ListField(
        child=fields.FloatField(allow_null=True),
        help_text="At the deal, then after each move. Until the review is done, some may be null.",
    )
    accuracy = fields.FloatField(allow_null=True, help_text="From 0 to 100. Null if no choice mattered.")
    mistakes = MistakeSerializer(many=True)
    luck = LuckSerializer(many=True)


class Chances(APIView):
    get_writes = True  # Asking marks the game as assisted.

    @extend_schema(operation_id="get_chances", responses={200: ChancesSerializer, 202: WorkingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """Each legal move's chance of winning, on the cards seen so far. 202 while a worker is on it."""
        game, now = load_own(request, id)
        answer = chances.chances(game, address=limits.address(request), now=now)
        return solver_answer(game, answer and show(ChancesSerializer, answer))


class Review(APIView):
    get_writes = True  # Asking marks the game as assisted.

    @extend_schema(operation_id="get_review", responses={200: ReviewSerializer, 202: WorkingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """The chance move by move, mistakes, luck and accuracy, on the cards seen. 202 until there is an answer."""
        game, now = load_own(request, id)
        answer = blind_reviews.review(game, address=limits.address(request), now=now)
        return solver_answer(game, answer and show(ReviewSerializer, answer))
