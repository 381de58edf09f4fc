import warnings

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from samesuit import VARIANTS
from samesuit.gym import FACE_DOWN, FIRST_CARD, SolitaireEnv
from tests.support.deals import known_win


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_passes_gymnasiums_check_and_its_mask_is_the_legal_moves(variant):
    env = gymnasium.make("samesuit.gym:Solitaire-v0", variant=variant, max_steps=60).unwrapped
    with warnings.catch_warnings(action="error"):
        check_env(env)
    env.action_space.seed(1)
    (observation, info), ended = env.reset(seed=1), [False]
    while not any(ended):
        assert observation in env.observation_space
        assert {env.moves[action] for action in info["action_mask"].nonzero()[0]} == set(env.game.legal_moves)
        observation, _, *ended, info = env.step(env.action_space.sample(info["action_mask"]))
    assert ended == [env.game.status != "playing", env.game.moves == 60]


@pytest.mark.parametrize("variant", ["russian", "klondike-3", "freecell", "spider-1"])
def test_a_wins_rewards_add_up_to_one(variant):
    (seed, line), env = known_win(variant), SolitaireEnv(variant, max_steps=2000)
    env.reset(options={"deal": seed})
    _, rewards, terminated, truncated, infos = zip(*(env.step(env.moves.index(move)) for move in line), strict=True)
    assert (sum(rewards), infos[-1]["status"]) == (pytest.approx(1), "won")
    assert (terminated.index(True), any(truncated)) == (len(line) - 1, False)


def test_hidden_cards_stay_hidden_and_an_illegal_action_changes_nothing():
    env = SolitaireEnv("russian", max_steps=1, render_mode="ansi")
    observation, _ = env.reset(options={"deal": "1"})
    cards = env.game.position["columns"][2]["cards"]
    codes = [FIRST_CARD + env.cards.index(card) for card in cards]
    assert list(observation["columns"][2]) == [FACE_DOWN] * 2 + codes + [0] * 45
    assert f"t3: ?? ?? | {' '.join(cards)}\n" in env.render()
    _, *rest, info = env.step(env.moves.index("t1-t2"))
    assert (rest, info["illegal"], env.game.version) == ([0, False, True], True, 0)
    with pytest.raises(ValueError, match="An action is from 0"):
        env.step(-1)
