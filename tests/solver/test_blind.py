import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from games.engine import DRAW, VARIANTS, IllegalMoveError, deal, legal_moves, parse_move, replay
from games.engine.layout import format_layout
from games.engine.variants import Gap
from games.solver import search
from games.solver.blind import (
    QUICK,
    THOROUGH,
    Dealer,
    Player,
    Seen,
    Strength,
    chances,
    estimates,
    luck,
    play_blind,
    seen_along,
    win_shares,
)
from games.solver.blind.planner import Option, planner_for
from games.solver.blind.samples import draw_samples
from games.solver.blind.seen import filled, opening
from games.solver.blind.survival import Survival, winnable_samples
from tests.engine.playing import every_variant
from tests.vectors import verdicts

RUSSIAN, PURPLE_HARD, KLONDIKE = VARIANTS["russian"], VARIANTS["purple-hard"], VARIANTS["klondike-3"]


def deals(variant, verdict, count):
    return [deal(variant, row["seed"]) for row in verdicts(variant.key) if row["verdict"] == verdict][:count]


def with_unseen_cards_shuffled(seen, seed):
    """Another deal that would have shown the same cards so far."""
    cards = seen.unseen_cards
    return filled(seen.start, random.Random(seed).sample(cards, len(cards)))


def test_cards_seen_before_an_undo_or_a_restart_are_remembered():
    cards = deal(KLONDIKE, "1")
    assert Seen.after(KLONDIKE, cards).position.stock == ("??",) * 24
    assert Seen.after(KLONDIKE, cards, ["draw", "undo"]).position.stock == cards.stock[:3] + ("??",) * 21
    assert Seen.after(KLONDIKE, cards, [DRAW] * 9).position.stock == cards.stock

    cards = deal(RUSSIAN, "320")
    line = search.solve(RUSSIAN, cards, budget=20).line
    assert Seen.after(RUSSIAN, cards).position.columns[6][:7] == ("??",) * 6 + cards.columns[6][6:7]
    assert Seen.after(RUSSIAN, cards, [*line, "restart"]).position == cards
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        Seen.after(RUSSIAN, cards, ["undo"])


@every_variant
@pytest.mark.parametrize("strength", [Strength.CASUAL, Strength.EXPERT])
def test_choices_are_the_same_until_a_different_card_shows(variant, strength):
    cards = deal(variant, "320")
    game = Dealer(variant, cards)
    player, actions = Player(strength, 1, habits=True), []
    while len(actions) < 45 and (action := player.next_action(game.seen)):
        game.act(action)
        actions.append(action)
    other = with_unseen_cards_shuffled(Seen.after(variant, cards, actions[: len(actions) // 2]), 0)
    assert other != cards or not any(variant.hidden)

    twin, player = Dealer(variant, other), Player(strength, 1, habits=True)
    for number, (seen, action) in enumerate(zip(seen_along(variant, cards, actions), actions, strict=False)):
        if twin.seen != seen:
            assert number > len(actions) // 2
            break
        assert player.next_action(twin.seen) == action
        twin.act(action)


@every_variant
def test_every_legal_move_gets_a_chance_whatever_was_asked_before(variant):
    cards = deal(variant, "320")
    actions = play_blind(variant, cards, Strength.STRONG, habits=True).actions
    positions = list(islice(seen_along(variant, cards, actions, promised=True), 0, 90, 30))
    answers = [chances(seen) for seen in positions]
    assert [chances(seen) for seen in reversed(positions)] == answers[::-1]
    for seen, found in zip(positions, answers, strict=True):
        figures = [chance for _, chance in found.moves]
        assert sorted(move for move, _ in found.moves) == sorted(legal_moves(variant, seen.position))
        assert figures == sorted(figures, reverse=True)
        assert all(0 <= chance <= found.chance <= 1 for chance in figures)


@pytest.mark.parametrize("key", ["purple", "klondike-1", "klondike-3", "yukon", "spider-1"])
def test_a_game_does_not_depend_on_those_played_before_it(key):
    variant = VARIANTS[key]
    lines = {seed: play_blind(variant, deal(variant, seed), Strength.STRONG).line for seed in "123456"}
    assert lines == {seed: play_blind(variant, deal(variant, seed), Strength.STRONG).line for seed in "642531"}


def test_a_typed_layout_gets_the_chances_of_the_game_that_it_shows():
    seen = Seen.after(KLONDIKE, deal(KLONDIKE, "5"))
    assert chances(Seen.from_layout(KLONDIKE, format_layout(KLONDIKE, seen.position))) == chances(seen)


def test_a_safe_move_and_a_single_draw_cost_nothing():
    typed = "Stock: ??x24\n7H\n?? 9S\n??x2 KD\n??x3 8C\n??x4 AH\n??x5 JC\n??x6 TD"
    found = chances(Seen.from_layout(VARIANTS["klondike-1"], typed))
    assert found.moves[0].move == parse_move("t5-f")
    assert dict(found.moves)[DRAW] == found.chance > found.moves[-1].chance


def test_a_card_named_under_an_unseen_one_stays_there_in_every_sample():
    cards = deal(RUSSIAN, "320")
    position = Seen.after(RUSSIAN, cards).position
    position = position._replace(columns=(*position.columns[:6], cards.columns[6][:1] + position.columns[6][1:]))
    seen = Seen(RUSSIAN, position, position)
    samples = draw_samples(seen, 50)
    assert set(samples[:, 15]) == {RUSSIAN.pack.cards.index(cards.columns[6][0]) + 1}
    assert all(len(set(sample)) == 21 for sample in samples)
    assert 0 <= chances(seen).chance < 1


def test_with_every_card_seen_a_chance_is_all_or_nothing():
    cards = deal(RUSSIAN, "320")
    line = search.solve(RUSSIAN, cards, budget=20).line
    for move, chance in chances(Seen.after(RUSSIAN, cards, [*line, "restart"])).moves:
        assert chance == bool(search.solve(RUSSIAN, replay(RUSSIAN, cards, [move]).end, budget=20).line)
    assert chances(Seen.after(RUSSIAN, cards, line)).chance == 1


@pytest.mark.parametrize("variant", [RUSSIAN, PURPLE_HARD], ids=lambda variant: variant.key)
def test_the_promise_of_a_winnable_deal_raises_the_chance(variant):
    openings = [Seen.after(variant, cards) for cards in deals(variant, "winnable", 6)]
    plain = np.mean([chances(seen).chance for seen in openings])
    promised = np.mean([chances(replace(seen, promised=True)).chance for seen in openings])
    assert plain + 0.15 < promised


@pytest.mark.parametrize("key", ["purple", "klondike-1", "freecell"])
def test_following_the_best_move_wins_games(key):
    def wins(seed):
        game = Dealer(VARIANTS[key], deal(VARIANTS[key], seed))
        while len(game.line) < 400 and (found := chances(game.seen)).moves and found.chance:
            game.act(found.moves[0].move)
        return game.position.won

    assert any(map(wins, "12"))


def test_each_strength_wins_more_than_the_one_below_and_none_wins_a_lost_deal():
    winnable = deals(PURPLE_HARD, "winnable", 40)
    wins = [sum(play_blind(PURPLE_HARD, cards, strength).won for cards in winnable) for strength in Strength]
    shares = np.mean([list(win_shares(PURPLE_HARD, cards).values()) for cards in winnable], axis=0)
    assert wins == sorted(set(wins))
    assert np.array(wins) / 40 == pytest.approx(shares, abs=0.17)
    assert all(not any(win_shares(PURPLE_HARD, cards).values()) for cards in deals(PURPLE_HARD, "unwinnable", 10))


def test_two_players_of_one_strength_play_different_lines():
    yukon = VARIANTS["yukon"]
    for strength in Strength:
        first, second = (play_blind(yukon, deal(yukon, "2"), strength, seed) for seed in (1, 2))
        assert first.line != second.line
        assert replay(yukon, deal(yukon, "2"), first.line).won == first.won


def test_a_player_with_habits_undoes_its_way_out_of_dead_ends():
    winnable = deals(RUSSIAN, "winnable", 20)
    games = [play_blind(RUSSIAN, cards, Strength.CASUAL, 3, habits=True) for cards in winnable]
    assert {"undo", "restart"} <= {action for game in games for action in game.actions}
    assert sum(game.won for game in games) > sum(play_blind(RUSSIAN, each, Strength.CASUAL, 3).won for each in winnable)
    for cards, game in zip(winnable, games, strict=True):
        assert Seen.after(RUSSIAN, cards, map(str, game.actions)).line == game.line


def test_honest_luck_averages_about_one_and_an_all_seeing_line_has_more():
    winnable = deals(PURPLE_HARD, "winnable", 60)
    honest = [luck(PURPLE_HARD, cards, play_blind(PURPLE_HARD, cards, habits=True).actions) for cards in winnable]
    seeing = [luck(PURPLE_HARD, cards, search.solve(PURPLE_HARD, cards, budget=20).line) for cards in winnable]
    assert np.mean(honest) == pytest.approx(1, abs=0.15)
    assert min(honest) == 0
    assert min(seeing) >= 1
    assert np.prod(seeing) > 100


def test_luck_says_nothing_where_no_card_is_hidden():
    freecell = VARIANTS["freecell"]
    assert luck(freecell, deal(freecell, "1"), [parse_move("t1-c1")]) == 1


def test_an_unlisted_variant_borrows_the_network_of_the_most_alike():
    relaxed = replace(VARIANTS["yukon"], key="relaxed", title="Relaxed", gap=Gap.ANY)
    assert any(play_blind(relaxed, deal(relaxed, seed), Strength.STRONG).won for seed in "1234")


@pytest.mark.parametrize("key", ["klondike-3", "yukon", "scorpion", "spider-2"])
def test_the_network_cannot_tell_which_unseen_card_is_where(key):
    """Games inside a kernel are not shielded by `Seen`. They rely on nothing reading the stand-ins."""
    variant = VARIANTS[key]
    seen, planner = opening(variant, deal(variant, "7")), planner_for(variant)
    samples, results = draw_samples(seen, 8), []
    for stand_ins in seen.unseen_cards, seen.unseen_cards[::-1]:
        root = planner.load(seen.position, stand_ins)
        results.append(planner.play_out(root, samples, (2, 0.5, 0.05), 0, 6).tolist())
    assert results[0] == results[1]
    assert len({worth for worth, _ in results[0]}) > 1


@pytest.mark.parametrize("key", ["russian", "scorpion"])
def test_a_plan_is_passed_over_only_for_one_that_can_win_every_layout_that_it_can(key):
    variant, passed_over = VARIANTS[key], 0
    planner = planner_for(variant)
    for cards in deals(variant, "winnable", 6):
        seen = opening(variant, cards)
        survival = Survival(seen, winnable_samples(variant, seen.position, 16)[0])
        planner.load(seen.position, seen.unseen_cards)
        kept = [survival.of(option) for option in planner.options(30, 1000, lean=True)]
        every = [survival.of(option) for option in planner.options(30, 1000)]
        assert all(any((better >= each).all() for better in kept) for each in every)
        passed_over += len(every) - len(kept)
    assert passed_over > 20


def test_playouts_stop_early_for_plans_that_fare_alike_and_go_on_for_close_ones(monkeypatch):
    seen, played = opening(PURPLE_HARD, deal(PURPLE_HARD, "1")), []

    def results(variant, option, samples):
        played.append(len(samples))
        return np.resize(option.steps, len(samples))

    monkeypatch.setattr(estimates, "playout_results", results)
    doubted, favoured = Option({"value": 0.0}, [1, 0]), Option({"value": 0.1}, [1, 0])
    assert estimates.best_by_playouts(seen, [doubted, favoured], 0) is favoured
    assert sum(played) == 2 * 64

    played.clear()
    assert estimates.best_by_playouts(seen, [doubted._replace(steps=[0, 1]), favoured], 0) is favoured
    assert sum(played) == 2 * 512
    winner = doubted._replace(steps=[1, 1])
    assert estimates.best_by_playouts(seen, [favoured, winner], 0) is winner


def test_a_review_sharpens_toward_the_same_figures():
    cards = deal(KLONDIKE, "3")
    seen = Seen.after(KLONDIKE, cards, play_blind(KLONDIKE, cards).line[:20], promised=True)
    quick, thorough = dict(chances(seen, QUICK).moves), dict(chances(seen, THOROUGH).moves)
    assert quick != thorough
    assert quick == pytest.approx(thorough, abs=0.15)
