"""A game's websocket."""

from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from django.utils import timezone

from common.api import show
from common.problems import Problem
from live import callers
from live.events import ClaimChanged, Event, Moved
from live.sockets import Socket, in_thread

from . import snapshots
from .models import Claim
from .serializers import ClaimSerializer, GameSerializer
from .services import claims, playing
from .snapshots import Snapshot

SECONDS_BETWEEN_CHECKS_OF_A_CLAIM = 2


class GameSocket(Socket):
    game: Snapshot
    """As last sent. A move from here needs no read, since the insert fails if the game has moved on."""

    def topics(self) -> list[str]:
        return [snapshots.topic(self.scope["url_route"]["kwargs"]["game_id"])]

    async def open(self) -> dict[str, Any]:
        self.address = callers.address(self.scope)
        self.wants_every_change = parse_qs(self.scope["query_string"]).get(b"updates") == [b"all"]
        self.told: dict[str, Any] | None = None

        def load() -> tuple[Snapshot, dict[str, Any]]:
            game = self._load()
            return game, self._frame(game)

        self.game, first = await in_thread(load)
        return first

    async def receive_frame(self, frame: dict[str, Any]) -> None:
        if frame.get("type") != "actions":
            raise Problem("malformed", 'The only frame that a client sends has the type "actions".')
        version, actions = playing.read_batch(frame)
        now, before = timezone.now(), self.game

        def act() -> tuple[Snapshot, dict[str, Any]]:
            game = playing.act(before, version=version, actions=actions, address=self.address, now=now)
            return game, self._frame(game)

        self.game, answer = await in_thread(act)
        await self.answer(frame, answer)
        if self.game.claim != before.claim:
            self.schedule_check(self.seconds_to_next_check())

    async def refresh(self, event: Event | None) -> None:
        if isinstance(event, Moved) and event.version <= self.game.state.version:
            return
        before, self.game = self.game, await in_thread(self._load)
        if self._worth_a_frame(self.game) != self._worth_a_frame(before):
            await self.send_frame(await in_thread(self._frame, self.game))
        if isinstance(event, ClaimChanged):
            await self._tell_claim(UUID(event.claim))
        elif self.game.claim and self.game.claim != before.claim:
            # The news of its decision may have been lost, or may never come.
            await self._tell_claim(self.game.claim.id)
            self.schedule_check(self.seconds_to_next_check())

    def seconds_to_next_check(self) -> float:
        waiting = self.game.claim and self.game.claim.status == Claim.Status.PENDING
        return SECONDS_BETWEEN_CHECKS_OF_A_CLAIM if waiting else super().seconds_to_next_check()

    def _worth_a_frame(self, game: Snapshot) -> tuple[Any, ...]:
        """Most programs take each game frame for the answer to their last move, so they get others only if they ask."""
        usual = game.state.version, game.contest and game.contest.closes_at
        others = game.state.dead_end, game.resigned_at, game.replaced_by, game.assisted, game.par
        clock = game.clock_started_at, game.paused_at
        return usual + others + clock if self.wants_every_change else usual

    async def _tell_claim(self, claim_id: UUID) -> None:
        claim = show(ClaimSerializer, await in_thread(claims.get, claim_id, player_id=self.game.player_id))
        if claim["status"] != Claim.Status.PENDING and claim != self.told:
            self.told = claim
            await self.send_frame({"type": "claim", "claim": claim})

    def _load(self) -> Snapshot:
        assert self.player
        return snapshots.load(
            self.scope["url_route"]["kwargs"]["game_id"], player_id=self.player.pk, now=timezone.now()
        )

    @staticmethod
    def _frame(game: Snapshot) -> dict[str, Any]:
        return {"type": "game", "game": show(GameSerializer, game)}


routes = [GameSocket.at("ws/v1/games/<uuid:game_id>")]
