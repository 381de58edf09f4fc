"""A rating for each variant, by OpenSkill's Plackett-Luce model, from the placings of rated races.

Each placing stores its player's skill after that race, so rating a race needs only each player's previous placing.
When staff void a placing, the later races are rated again, a few at a time, while new races go on being rated.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Min, Q
from openskill.models import PlackettLuce

from common.queue import enqueue
from leaderboard.models import FIRST_MU, FIRST_RATING, PROVISIONAL_RACES, Placing, Rating, RatingBook, rating_at
from players.models import Player

from .ranking import Ranking

MOST_IN_HISTORY = 200
MOST_LISTED = 100
PLACINGS_A_STEP = 20
# Each race between the same players counts for this share of their last one, so all of them together count for two.
REPEAT_WEIGHT = 0.5
MEETINGS_REMEMBERED = timedelta(days=30)
CATCH_UP = "leaderboard.tasks.catch_up_ratings"

_MODEL = PlackettLuce(mu=FIRST_MU)
_AFTER_ALL = 2**62


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0

    def towards(self, mu: float, sigma: float, weight: float) -> Skill:
        """After a race that would have led to `mu` and `sigma` if it had counted in full."""
        kept = 1 - weight
        return Skill(weight * mu + kept * self.mu, weight * sigma + kept * self.sigma, self.races + 1)


def of(player_id: int, variant: str) -> Rating:
    """Unsaved, for a player who has not raced."""
    return Rating.objects.filter(player=player_id, variant=variant).first() or Rating(rating=FIRST_RATING, races=0)


def history(player: Player, variant: str) -> list[Placing]:
    """The latest races that counted, oldest first."""
    placings = Placing.objects.filter(entrant=player.pk, variant=variant, change__isnull=False).order_by("-pk")
    return list(placings[:MOST_IN_HISTORY])[::-1]


def changes(race_id: UUID) -> dict[int, Any]:
    """Each player's placing in a race and whether it `counted`, by player id. Empty if the race was not rated."""
    placings = Placing.objects.filter(Q(change__isnull=False) | Q(weight=0, voided=False), race=race_id)
    placings = placings.annotate(counted=Q(weight__gt=0))
    for placing in placings:
        placing.change = placing.change or 0
    return {placing.player_id: placing for placing in placings if placing.player_id}


def top(variant: str, *, bots: bool = False) -> list[Rating]:
    """The best ratings that are no longer provisional."""
    listed = Rating.objects.filter(variant=variant, pool=int(bots)).select_related("player")
    return Ranking(listed, "-rating", "-player_id").rows_from("", MOST_LISTED).results


def record(
    *,
    race_id: UUID,
    variant: str,
    places: Mapping[int, int],
    at: datetime,
    hardly_played: bool = False,
    absent: Collection[int] = (),
) -> None:
    """Store a rated race's places, by player id, and rate it. A second call changes only what now differs.

    If someone `hardly_played`, the race gives its winner nothing and costs its loser in full. It does not count for
    `absent` players, who never learned of it.
    """
    with transaction.atomic():
        # The players' rows are not locked: a worker that holds one of them may be waiting for our caller's race.
        _lock_book(variant)
        accounts = list(Player.objects.filter(pk__in=places, username__isnull=False).order_by("pk"))
        stored = list(Placing.objects.filter(race=race_id))
        if hardly_played:
            weights = {player: float(place > 1 and player not in absent) for player, place in places.items()}
        else:
            entrants = [placing.entrant for placing in stored] or places
            meetings = _meetings(variant, entrants, before=stored[0].at if stored else at, but_for=race_id)
            weights = dict.fromkeys(places, REPEAT_WEIGHT**meetings)
        outcomes = {player: {"place": place, "weight": weights[player]} for player, place in places.items()}
        if stored:
            for placing in stored:
                outcome = outcomes.get(placing.entrant)
                if outcome and outcome != {"place": placing.place, "weight": placing.weight}:
                    _amend(placing, **outcome)
            _catch_up(variant)
        elif len(accounts) > 1:
            placings = [
                Placing(race=race_id, variant=variant, player=player, entrant=player.pk, at=at, **outcomes[player.pk])
                for player in accounts
            ]
            _rate(variant, Placing.objects.bulk_create(placings))


def _meetings(variant: str, entrants: Iterable[int], *, before: datetime, but_for: UUID) -> int:
    """How many recent races counted for all of these players."""
    recent = Placing.objects.filter(variant=variant, weight__gt=0, at__range=(before - MEETINGS_REMEMBERED, before))
    races = [set(recent.filter(entrant=entrant).values_list("race", flat=True)) for entrant in entrants]
    return len(set.intersection(*races) - {but_for}) if races else 0


def set_voided(placing: Placing, *, voided: bool) -> None:
    """The race is rated as if this entrant had not been in it, and every later race follows."""
    _amend(placing, voided=voided)
    _catch_up(placing.variant)


def mark_stale(variant: str, *, start: int = 0) -> None:
    with transaction.atomic():
        book = _lock_book(variant)
        book.stale_from = start if book.stale_from is None else min(start, book.stale_from)
        book.save()


def stale_variants() -> list[str]:
    return list(RatingBook.objects.filter(stale_from__isnull=False).values_list("variant", flat=True))


def step(variant: str) -> bool:
    """Rate the next few stale races again, in one short transaction. True if more remain."""
    with transaction.atomic():
        book = _lock_book(variant)
        if book.stale_from is None:
            return False
        placings = list(
            Placing.objects.filter(variant=variant, pk__gte=book.stale_from).order_by("pk")[:PLACINGS_A_STEP]
        )
        book.stale_from = None
        if len(placings) == PLACINGS_A_STEP:
            # The last race may be cut short, so it waits for the next step.
            last = placings[-1].race
            book.stale_from = min(placing.pk for placing in placings if placing.race == last)
            placings = [placing for placing in placings if placing.race != last]
        _rate(variant, placings)
        book.save()
        return book.stale_from is not None


def follow_account(player: Player) -> None:
    for variant in player.ratings.order_by("variant").values_list("variant", flat=True):
        _lock_book(variant)
    player.ratings.filter(races__gte=PROVISIONAL_RACES).update(pool=int(player.is_bot) if player.is_active else None)


def forget(player: Player) -> None:
    """A deleted account's placings stay, because others' ratings rest on them, under a number that no player has."""
    placings = Placing.objects.filter(player=player)
    for variant in sorted(set(placings.values_list("variant", flat=True))):
        _lock_book(variant)
    if first := placings.aggregate(first=Min("pk"))["first"]:
        placings.update(player=None, entrant=-first)


def _amend(placing: Placing, **fields: Any) -> None:
    with transaction.atomic():
        mark_stale(placing.variant, start=min(Placing.objects.filter(race=placing.race).values_list("pk", flat=True)))
        Placing.objects.filter(pk=placing.pk).update(**fields)


def _catch_up(variant: str) -> None:
    if step(variant):
        enqueue(CATCH_UP, queue="upkeep")


def _lock_book(variant: str) -> RatingBook:
    return RatingBook.objects.select_for_update().get_or_create(variant=variant)[0]


def _skill(entrant: int, variant: str, *, before: int) -> Skill:
    earlier = Placing.objects.filter(entrant=entrant, variant=variant, pk__lt=before).order_by("-pk")
    return Skill(*earlier.values_list(*Skill._fields).first() or ())


def _rate(variant: str, placings: list[Placing]) -> None:
    """Work out the derived columns of whole races, given in order, and their players' ratings."""
    skills: dict[int, Skill] = {}
    for _, group in groupby(placings, lambda placing: placing.race):
        race = list(group)
        for placing in race:
            if placing.entrant not in skills:
                skills[placing.entrant] = _skill(placing.entrant, variant, before=placing.pk)
        after = _after([placing for placing in race if not placing.voided], skills)
        for placing in race:
            before, skill = skills[placing.entrant], after.get(placing.entrant)
            skills[placing.entrant] = skill or before
            derived = (skill or before)._asdict() | {"change": skill and rating_at(skill.mu) - rating_at(before.mu)}
            if any(getattr(placing, name) != value for name, value in derived.items()):
                Placing.objects.filter(pk=placing.pk).update(**derived)
    _publish(variant, skills)


def _after(race: list[Placing], skills: Mapping[int, Skill]) -> dict[int, Skill]:
    if len(race) < 2:
        return {}
    before = [skills[placing.entrant] for placing in race]
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    rated = _MODEL.rate(teams, ranks=[placing.place for placing in race])
    return {
        placing.entrant: skill.towards(team[0].mu, team[0].sigma, placing.weight)
        for placing, skill, team in zip(race, before, rated, strict=True)
        if placing.weight
    }


def _publish(variant: str, entrants: Iterable[int]) -> None:
    """Copy each player's latest skill to their rating."""
    for player in Player.objects.filter(pk__in=list(entrants)).order_by("pk"):
        skill = _skill(player.pk, variant, before=_AFTER_ALL)
        pool = int(player.is_bot) if player.is_active and skill.races >= PROVISIONAL_RACES else None
        if skill.races:
            fields = {"pool": pool, "rating": rating_at(skill.mu), "races": skill.races}
            player.ratings.update_or_create(variant=variant, defaults=fields)
        else:
            player.ratings.filter(variant=variant).delete()
