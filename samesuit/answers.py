"""The API's answers as types, under their names in its schema. Times are ISO 8601 text. An answer may have more."""

from typing import Literal, NotRequired, TypedDict

from games.engine import VisiblePosition
from games.engine.actions import Status


class Player(TypedDict):
    username: str | None
    name: str
    is_guest: bool
    is_bot: bool


class Contest(TypedDict):
    kind: str
    id: str
    allows_undo: bool


class LatestClaim(TypedDict):
    id: str
    status: Literal["pending", "verified", "rejected"]


class Claim(LatestClaim):
    game: str
    moves: int
    seconds: float
    par: int | None
    par_proven: bool
    reason: str | None
    move_index: int | None
    rank: int | None
    ranked: bool
    held: str | None


class _GameBasics(TypedDict):
    id: str
    variant: str
    mode: str
    contest: Contest | None
    daily: str | None
    race: str | None
    challenge: str | None
    tournament: str | None
    club: str | None
    started_at: str
    version: int
    par: int | None
    assisted: bool


class GameSummary(_GameBasics):
    best: int | None


class Game(_GameBasics):
    seed: str | None
    difficulty: str | None
    par_proven: bool
    closes_at: str | None
    status: Status
    moves: int
    last_move: str | None
    position: VisiblePosition
    legal_moves: list[str]
    safe_moves: list[str]
    finish: list[str] | None
    claim: LatestClaim | None


class Notice(TypedDict):
    id: int
    text: str
    link: str
    created_at: str
    is_read: bool


class Event(TypedDict):
    type: Literal["hello", "game_started", "notices"]
    game: NotRequired[Game]
    games: NotRequired[list[Game]]
    notices: NotRequired[list[Notice]]


class Daily(TypedDict):
    variant: str
    date: str
    commitment: str
    par: int | None
    par_proven: bool
    difficulty: str
    closes_at: str
    seed: str | None
    par_line: list[str] | None


class Result(TypedDict):
    rank: int
    player: str
    moves: int
    seconds: float
    points: float


class LadderGame(TypedDict):
    game: str
    variant: str
    result: str
    started_at: str
    ended_at: str | None
    move_by: str | None
    rating: int | None
    change: int | None
    expected: float | None
    win_shares: list[float] | None


class LadderRow(TypedDict):
    rank: int | None
    player: str
    rating: int
    games: int
    provisional: bool


class Entrant(TypedDict):
    seat: int
    player: str | None
    kind: str
    status: str
    place: int | None
    moves: int
    cards_up: int
    progress: float
    seconds: float | None


class Race(TypedDict):
    id: str
    variant: str
    status: Literal["waiting", "countdown", "running", "finished"]
    rated: bool
    time_limit: int
    starts_at: str | None
    ends_at: str | None
    seat: int | None
    game: str | None
    may_start: bool
    rematch: str | None
    players: list[Entrant]


class Challenger(TypedDict):
    player: str
    is_bot: bool
    place: int
    moves: int | None
    seconds: float | None
    cards_up: int
    playing: bool


class Challenge(TypedDict):
    id: str
    link: str
    variant: str
    scoring: str
    closes_at: str
    finished: bool
    game: str | None
    me: Challenger | None
    players: list[Challenger]


class TournamentPlayer(TypedDict):
    player: str
    is_bot: bool
    place: int
    points: int
    withdrawn: bool


class _TournamentTerms(TypedDict):
    id: str
    name: str
    variant: str
    status: Literal["waiting", "running", "finished"]
    scoring: str
    starts_at: str
    rounds: int
    time_limit: int
    pause: int
    bots: bool
    total: int


class TournamentSummary(_TournamentTerms):
    entered: bool


class Tournament(_TournamentTerms):
    round: int
    next_round_at: str | None
    game: str | None
    me: TournamentPlayer | None
    players: list[TournamentPlayer]


class ClubSummary(TypedDict):
    id: str
    name: str
    role: str


class ClubStanding(TypedDict):
    rank: int
    player: str
    is_bot: bool
    points: int
    wins: int
