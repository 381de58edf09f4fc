"""A game at home is the game that a server plays."""

import copy
import pickle
import subprocess
import sys
from random import Random

import pytest

from games.engine import THOROUGH_STUCK_SEARCH, VARIANTS, deal, legal_moves, play, visible
from games.engine.layout import parse_layout
from games.engine.move_lists import MoveLists
from samesuit import BlindSolver, Game, LocalGame, RefusedError, local
from tests.support.deals import known_win

SEED, LINE = known_win()
FIELDS = [name for name, member in vars(Game).items() if isinstance(member, property)]
MISTAKES = ["t1-t2", "t7-t1:9", "w-f", "c1-t1", "f1-t2", "t1-t1", "draw", "undo", "t11-f", "", "DRAW"]


def shown(game):
    return {name: getattr(game, name) for name in FIELDS} | {"text": str(game)}


def outcome(game, *actions):
    try:
        game.play(*actions)
    except RefusedError as refusal:
        return refusal.code, refusal.detail, refusal.fields.get("action_index"), shown(game)
    return None, shown(game)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_answer_and_refusal_is_the_servers(bot, variant):
    home, online, random = LocalGame(variant, "7"), bot().new_game(variant, "7"), Random(variant)
    assert shown(home) == shown(online)
    codes = set()
    for step in range(60):
        actions = [random.choice(home.legal_moves or ["undo"])]
        if step % 3 == 0:
            actions.insert(random.randrange(2), random.choice([*MISTAKES, "undo", "undo", "restart"]))
        answer = outcome(home, *actions)
        assert answer == outcome(online, *actions), actions
        codes.add(answer[0])
    assert codes >= {None, "illegal_move"}
    assert home.line() == online.line()
    home.resign(), online.resign()
    for action in [*home.legal_moves[:1], "restart"]:
        assert outcome(home, action) == outcome(online, action)
    assert (home.status, outcome(home, "restart")[0]) == ("resigned", "game_over")


def test_a_win_a_dead_end_and_the_limits_are_the_servers(bot):
    client = bot()

    def both(variant, seed):
        games = LocalGame(variant, seed), client.new_game(variant, seed)

        def act(*actions):
            home, online = (outcome(game, *actions) for game in games)
            assert home == online
            return home[0] or home[-1]["status"]

        return games, act

    games, act = both("russian", SEED)
    assert (act(*LINE[:-3]), games[0].finish is not None) == ("playing", True)
    assert act(*LINE[-3:]) == "won"
    assert act("undo", "undo", f"{LINE[-2]}:1") == "playing"
    games[0].resign(), games[1].resign()
    assert (act(), games[0].last_move) == ("playing", LINE[-2])

    games, act = both("russian", "1")
    while act(games[0].legal_moves[-1]) == "playing":
        assert games[0].moves < 100
    assert (act(), act("restart")) == ("stuck", "playing")

    games, act = both("klondike-1", "1")
    answers = [act(*["draw"] * size) for size in (1001, 1000, 1000, 1)]
    assert answers == ["too_large", "playing", "playing", "too_large"]


def test_a_dead_end_that_takes_a_long_search_is_found_and_kept_until_an_undo(monkeypatch):
    game = LocalGame("klondike-1", "1")
    game.play("draw")
    with monkeypatch.context() as patch:
        patch.setattr(local, "is_stuck", lambda *question: True if question[-1] == THOROUGH_STUCK_SEARCH else None)
        assert game.status == "stuck"
    game.play("draw")
    assert game.status == "stuck"
    game.play("undo", "undo")
    assert game.status == "playing"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_remembered_moves_are_those_that_the_piles_give(variant):
    random = Random(1)
    for seed in "123":
        position, lists = deal(variant, seed), MoveLists(variant)
        for _ in range(300):
            legal = legal_moves(variant, position)
            lists.at(position).clear()
            assert lists.at(position) == list(map(str, legal)), position.encode()
            position = play(variant, position, random.choice(legal)) if legal else position


def test_the_ladders_terms_refuse_going_back():
    game = LocalGame("russian", SEED, allows_undo=False)
    assert outcome(game, LINE[0], "undo")[:3] == ("illegal_move", "This game is played without undo or restart.", 1)
    assert game.version == 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_prints_as_a_layout_of_the_cards_that_show(variant):
    rules, game = VARIANTS[variant], LocalGame(variant, "1")
    for _ in range(5):
        game.play(*game.legal_moves[-1:])
    assert visible(rules, parse_layout(rules, str(game), allow_unseen=True)) == game.position
    assert str(game).count("??") == sum(each["hidden"] for each in game.position["columns"]) + game.position["stock"]


def test_slips_are_explained():
    with pytest.raises(RefusedError, match="Choose among russian"):
        LocalGame("klondike")
    with pytest.raises(RefusedError, match="is not a seed"):
        LocalGame("russian", "a b")
    with pytest.raises(TypeError, match=r"write play\(\*actions\)"):
        LocalGame("russian").play(["t7-f"])


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way(duplicate):
    game = LocalGame("russian", SEED)
    game.play(*LINE[:3])
    other = duplicate(game)
    other.play("undo", *LINE[2:])
    game.play("undo")
    assert (other.status, game.line(), game.version) == ("won", list(LINE[:2]), 4)


def test_importing_the_kit_and_playing_loads_neither_django_nor_numba():
    program = "import sys, samesuit; samesuit.LocalGame('yukon').status; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"samesuit", "django", "numba", "numpy", "gymnasium"}.intersection(loaded) == {"samesuit"}


@pytest.mark.parametrize("variant", ["russian", "purple-hard", "scorpion"])
def test_the_solver_plays_from_what_shows_as_the_command_does_at_home_and_online(bot, variant):
    from games.solver.blind import play_blind

    for seed in map(str, range(4)):
        game, expected = LocalGame(variant, seed), play_blind(VARIANTS[variant], deal(VARIANTS[variant], seed))
        assert BlindSolver(game).play() == expected.won
        assert game.line() == list(map(str, expected.line[: game.moves if game.status == "stuck" else None]))
    online = bot().new_game(variant, seed)
    BlindSolver(online).play()
    assert online.line() == game.line() != []


def test_the_solver_advises_without_moving_and_follows_another_players_moves():
    game = LocalGame("purple", "1")
    solver = BlindSolver(game)
    assert solver.next_move() == solver.next_move() in game.legal_moves
    game.play("draw", "draw", "undo")
    assert solver.chances().keys() == set(game.legal_moves)
    assert game.version == 3
    solver.play()
    assert game.moves > 20
