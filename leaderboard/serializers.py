"""What the API takes and gives. These classes make both the answers and the API's schema."""

from typing import Any

from rest_framework import serializers as fields
from rest_framework.serializers import Serializer

from common.api import Query
from games.engine import VARIANTS
from games.serializers import VariantField
from leaderboard.fair_play.words import WHY_HELD
from leaderboard.models import PROVISIONAL_RACES, Result
from leaderboard.services.boards import BOARDS
from leaderboard.services.entries import STATUSES
from leaderboard.services.my_day import Today
from leaderboard.services.profiles import LATEST_GAMES
from leaderboard.services.ranking import PAGE_SIZE

MOST_A_PAGE = 200


class PointsField(fields.FloatField):
    def to_representation(self, value: float) -> Any:
        """Points are stored in hundredths."""
        return value / 100


class LineField(fields.ListField):
    child = fields.CharField()

    def to_representation(self, value: Any) -> list[str]:
        return value.split()


class PoolQuery(Query):
    bots = fields.BooleanField(default=False, help_text="The bots' list instead of the people's.")


class PageQuery(Query):
    cursor = fields.CharField(
        default="", allow_blank=True, help_text="From `next`, or `me.cursor` to start at oneself."
    )
    size = fields.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MOST_A_PAGE)


class BoardQuery(PoolQuery):
    board = fields.ChoiceField(BOARDS, default=BOARDS[0])


class BoardPageQuery(BoardQuery, PageQuery):
    pass


class StandingsQuery(PoolQuery, PageQuery):
    clean = fields.BooleanField(default=False, help_text="Count only first wins with no undo.")


class PageSerializer(Serializer):
    next = fields.URLField(allow_null=True)


class RankedSerializer(Serializer):
    rank = fields.IntegerField(help_text="Equal scores share one.")
    player = fields.CharField()


class ResultSerializer(RankedSerializer):
    moves = fields.IntegerField(source="shown.moves")
    seconds = fields.FloatField(
        source="shown.seconds", help_text="From first sight of the deal to receipt of the line."
    )
    points = PointsField(help_text="What the player's shortest win on this daily earns.")


class MyResultSerializer(ResultSerializer):
    ranked = fields.SerializerMethodField(help_text="False for a guest, who takes this place by choosing a name.")
    cursor = fields.CharField()

    def get_ranked(self, result: Result) -> bool:
        return not result.player.is_guest


class MyPlaceSerializer(Serializer):
    status = fields.ChoiceField(STATUSES, help_text="`late`: a guest who took a name after the daily closed.")
    rank = fields.IntegerField(allow_null=True, help_text="On the moves board. For a guest, the one it would have.")
    total = fields.IntegerField(help_text="How many are on that board.")
    beaten = fields.IntegerField(allow_null=True, help_text="How many of them needed more moves.")
    moves = fields.IntegerField(allow_null=True, help_text="In the caller's shortest win before the daily closed.")
    points = fields.FloatField(allow_null=True)
    held = fields.CharField(allow_null=True, help_text="Why the result waits for staff, as on its claim.")
    held_because = fields.SerializerMethodField(help_text="The same in a sentence, to show to the player.")

    def get_held_because(self, place: Any) -> str | None:
        return WHY_HELD.get(place.held)


class BoardSerializer(PageSerializer):
    variant = VariantField(source="daily.variant")
    date = fields.DateField(source="daily.date")
    board = fields.ChoiceField(BOARDS)
    bots = fields.BooleanField()
    total = fields.IntegerField()
    results = ResultSerializer(many=True)
    me = MyResultSerializer(allow_null=True)


class BarSerializer(Serializer):
    moves = fields.IntegerField()
    players = fields.IntegerField()


class TimedWinSerializer(Serializer):
    line = LineField()
    seconds = fields.FloatField()
    clean = fields.BooleanField(source="is_clean", help_text="It is on the clean board too.")


class RankedLineSerializer(ResultSerializer):
    is_bot = fields.BooleanField(source="pool")
    line = LineField(source="claim.line")
    timed = TimedWinSerializer(source="timed_claim", allow_null=True, help_text="The player's win on the time board.")


class RankedLinesSerializer(PageSerializer):
    results = RankedLineSerializer(many=True)


class StandingSerializer(RankedSerializer):
    points = PointsField(source="shown_points")
    wins = fields.IntegerField(source="shown_wins")


class MyStandingSerializer(StandingSerializer):
    cursor = fields.CharField()


class StandingsSerializer(PageSerializer):
    scope = fields.CharField()
    period = fields.CharField()
    earlier = fields.CharField(allow_null=True, help_text="The period before.")
    later = fields.CharField(allow_null=True, help_text="The period after, once it has begun.")
    clean = fields.BooleanField()
    bots = fields.BooleanField()
    total = fields.IntegerField()
    results = StandingSerializer(many=True)
    me = MyStandingSerializer(allow_null=True)


class StreakSerializer(Serializer):
    current = fields.IntegerField(help_text="Days in a row with a ranked win. Outages are skipped.")
    longest = fields.IntegerField()
    won_today = fields.BooleanField()


class TodaySerializer(Serializer):
    won = fields.IntegerField(help_text="How many of today's dailies the caller has won.")
    goal = fields.IntegerField(help_text="How many count towards the overall standings.")
    streak = StreakSerializer(allow_null=True, help_text="Null for a guest.")
    next = VariantField(source="next.variant", allow_null=True, help_text="A daily that is still to be won.")
    next_title = fields.SerializerMethodField()

    def get_next_title(self, today: Today) -> str | None:
        return VARIANTS[today.next.variant].title if today.next else None


class PersonalBestSerializer(Serializer):
    is_best = fields.BooleanField(help_text="It was won without help, in fewer moves than any earlier such win.")
    earlier_best = fields.IntegerField(allow_null=True, help_text="The caller's fewest moves in this variant before.")


class BadgeSerializer(Serializer):
    key = fields.CharField()
    title = fields.CharField()
    task = fields.CharField()
    earned = fields.BooleanField()
    progress = fields.IntegerField()
    needed = fields.IntegerField()


class PlayerRatingSerializer(Serializer):
    rating = fields.IntegerField()
    provisional = fields.BooleanField(help_text=f"Fewer than {PROVISIONAL_RACES} rated races.")
    races = fields.IntegerField()


class RatedRaceSerializer(PlayerRatingSerializer):
    at = fields.DateTimeField()
    place = fields.IntegerField()
    change = fields.IntegerField()


class TopRatingSerializer(RankedSerializer):
    rating = fields.IntegerField()
    races = fields.IntegerField()


class FiguresSerializer(Serializer):
    played = fields.IntegerField(help_text=f"Among the player's latest {LATEST_GAMES:,} games.")
    won = fields.IntegerField(help_text="Of those, without the solver's help.")
    win_rate = fields.FloatField(allow_null=True, help_text="From 0 to 1.")
    over_par = fields.FloatField(allow_null=True, help_text="The mean of those wins' moves less par.")
    ranked_wins = fields.IntegerField(help_text="On dailies, for all time.")
    points = fields.FloatField(help_text="In the all-time standings.")


class VariantFiguresSerializer(FiguresSerializer):
    variant = VariantField()
    rating = PlayerRatingSerializer(allow_null=True)
    fewest_moves = fields.IntegerField(allow_null=True, help_text="Among those wins and all ranked ones.")


class ProfileSerializer(FiguresSerializer):
    player = fields.CharField()
    is_bot = fields.BooleanField(source="player.is_bot")
    joined_at = fields.DateTimeField(source="player.joined_at")
    streak = StreakSerializer()
    full_months = fields.ListField(child=fields.DateField(), help_text="The 1st of each month with a win on every day.")
    badges = BadgeSerializer(many=True)
    variants = VariantFiguresSerializer(many=True)
