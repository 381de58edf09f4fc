"""A game on a server."""

import time
from copy import deepcopy

from games.engine import VisiblePosition
from games.engine.actions import Status
from games.engine.errors import RefusedError

from . import answers
from .connection import Connection
from .game import Game, require_text

SECONDS_BETWEEN_LOOKS = 0.2


class OnlineGame(Game):
    """A `Client` gives these. Reading one asks the server nothing: it shows the latest answer, which is `data`."""

    def __init__(self, connection: Connection, data: answers.Game) -> None:
        self._connection, self.data = connection, data
        self.id = data["id"]

    def __repr__(self) -> str:
        return f"<OnlineGame {self.variant}, id {self.id}, {self.moves} moves>"

    @property
    def variant(self) -> str:
        return self.data["variant"]

    @property
    def seed(self) -> str | None:
        return self.data["seed"]

    @property
    def allows_undo(self) -> bool:
        # The seed shows once the contest has closed, and its terms end then too.
        contest = self.data["contest"]
        return contest is None or contest["allows_undo"] or self.seed is not None

    @property
    def status(self) -> Status:
        return self.data["status"]

    # These give copies, as a `LocalGame` does, so that a bot may sort or shuffle them.

    @property
    def position(self) -> VisiblePosition:
        return deepcopy(self.data["position"])

    @property
    def legal_moves(self) -> list[str]:
        return [*self.data["legal_moves"]]

    @property
    def safe_moves(self) -> list[str]:
        return [*self.data["safe_moves"]]

    @property
    def finish(self) -> list[str] | None:
        return deepcopy(self.data["finish"])

    @property
    def version(self) -> int:
        return self.data["version"]

    @property
    def moves(self) -> int:
        return self.data["moves"]

    @property
    def last_move(self) -> str | None:
        return self.data["last_move"]

    def line(self) -> list[str]:
        return self._connection.get(f"/games/{self.id}/line")["line"]

    def play(self, *actions: str) -> None:
        """As `Game.play`. But an open contest takes actions only up to one that shows a new card, so there they go in
        parts, and a refusal leaves the earlier parts played.
        """
        require_text(actions)
        done, end = 0, len(actions)
        while done < len(actions):
            batch = {"version": self.version, "actions": actions[done:end]}
            try:
                self.data = self._connection.call("POST", f"/games/{self.id}/actions", batch, repeatable=True)
                done, end = end, len(actions)
            except RefusedError as error:
                if error.code == "unseen_card":
                    end = done + error.fields["action_index"] + 1
                    continue
                if "action_index" in error.fields:
                    error.fields["action_index"] += done
                self.data = error.fields.get("game", self.data)
                raise

    def resign(self) -> None:
        self.data = self._connection.call("POST", f"/games/{self.id}/resign", repeatable=True)

    def refresh(self) -> None:
        """Read the game again, for what has changed without a move from here."""
        self.data = self._connection.get(f"/games/{self.id}")

    def wait_for_claim(self) -> answers.Claim:
        """The claim that the latest win filed, once the server has verified or rejected it."""
        if self.data["claim"] is None:
            raise ValueError("This game has no claim, since it has not been won.")
        while (claim := self._connection.get(f"/claims/{self.data['claim']['id']}"))["status"] == "pending":
            time.sleep(SECONDS_BETWEEN_LOOKS)
        return claim
