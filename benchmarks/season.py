"""Put a simulated season of dailies through the fair-play checks.

    python -m benchmarks.season [--deals 8] [--crowd 200] [--scouted 30] [--years 20000]

Honest players are the blind solver, with slips, undos and restarts. Each deal is played by a whole crowd, who all start
together. Luck costs too much to work out for years of games, so years are drawn from a pool of games' luck.
"""

import argparse
import itertools
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np
from rich.console import Console
from rich.table import Table

from games import history
from games.engine import VARIANTS, Move, Position, Variant, deal, finish, legal_moves, safe_moves
from games.management.standalone import positive
from games.solver import blind
from games.solver.blind import Strength
from games.solver.blind.hindsight import is_quick, solve_known
from leaderboard.fair_play.checks import copying, luck, pace

SECONDS_A_MOVE = (0.35, 1.0, 3.0)
"""The median for a hurried, an ordinary and a slow player. Each takes as long again to read a new card."""
QUEUED_SHARE, QUEUED_SECONDS, AUTOPLAY_SECONDS = 0.15, 0.03, 0.17
ONE_EXPERT_IN = 50
"""An expert's game costs as much as 50 others."""
WEIGHED_A_DEAL = 24
SOLVER_NODES = 300_000
DAYS = 365


@dataclass
class Tally:
    """What happened in one variant."""

    counts: Counter[str] = field(default_factory=Counter)
    fastest: float = 0
    oddest_repeat: float = 0
    honest_luck: dict[Strength, list[float]] = field(default_factory=lambda: defaultdict(list))
    scout_luck: list[float] = field(default_factory=list)


def winnable_deals(variant: Variant) -> Iterator[tuple[Position, Sequence[Move]]]:
    """Each with a line that was found by seeing every card."""
    for number in itertools.count():
        start = deal(variant, f"season-{number}")
        if line := solve_known(variant, start, SOLVER_NODES).line:
            yield start, line


def at_a_persons_pace(
    variant: Variant, steps: list[pace.Step], seconds_a_move: float, chance: Random
) -> list[pace.Step]:
    """The same steps with times, as the table would send them: it makes safe moves itself, and the finish at once."""
    timed, now, to_read = [], 0.0, True
    for step in steps:
        position = step.before.position
        legal = legal_moves(variant, position)
        if finish(variant, position, step.before.unseen, legal):
            pass
        elif step.action in map(str, safe_moves(variant, position, legal)):
            now += AUTOPLAY_SECONDS
        elif chance.random() < QUEUED_SHARE:
            now += QUEUED_SECONDS
        else:
            now += sum(seconds_a_move * chance.lognormvariate(0, 0.5) for _ in range(1 + to_read))
        to_read = pace.shows_new_card(variant, step)
        timed.append(step._replace(seconds=now))
    return timed


def openings_in(variant: Variant, steps: list[pace.Step]) -> set[str]:
    actions = [step.action for step in steps]
    return {
        copying.digest(history.line_of(actions[: step.after.version]))
        for step in steps
        if copying.hides_cards(variant, step.before.position) and not copying.hides_cards(variant, step.after.position)
    }


def play_daily(variant: Variant, start: Position, crowd: int, tally: Tally, chance: Random) -> None:
    played_before: set[str] = set()
    odd_bits: dict[str, float] = {}
    for number in range(crowd):
        strength = Strength.EXPERT if number % ONE_EXPERT_IN == 0 else Strength(1 + number % 3)
        game = blind.play_blind(variant, start, strength, chance.randrange(100, 2**31), habits=True)
        if is_quick(variant) and (number < WEIGHED_A_DEAL or strength is Strength.EXPERT):
            tally.honest_luck[strength].append(blind.luck(variant, start, game.actions))
        steps = pace.steps_of(variant, start, ((str(action), 0) for action in game.actions))
        if game.won:
            steps = at_a_persons_pace(variant, steps, chance.choice(SECONDS_A_MOVE), chance)
            seconds, opening = steps[-1].seconds, copying.opening_of(variant, start, game.line)
            # Counting costs time, and cannot matter unless all the actions together are quick.
            moves = pace.chosen_moves(variant, steps) if len(steps) > 2 * seconds else 0
            tally.fastest = max(tally.fastest, moves / seconds)
            tally.counts.update(wins=1, pace=pace.is_too_fast(moves, seconds))
            if (digest := copying.digest(opening)) in played_before:
                if digest not in odd_bits:
                    odd_bits[digest] = copying.odd_bits(variant, start, opening)
                tally.oddest_repeat = max(tally.oddest_repeat, odd_bits[digest])
                is_copy = odd_bits[digest] >= copying.FEWEST_ODD_BITS or pace.never_looked(variant, steps)
                is_copy &= copying.has_enough_choice(variant, start, opening, others=len(played_before))
                no_undo = game.actions == game.line
                tally.counts.update(repeats=1, clean_repeats=no_undo, copied=is_copy and no_undo)
        played_before |= openings_in(variant, steps)


def play_variant(variant: Variant, *, deals: int, crowd: int, scouted: int) -> Tally:
    tally, chance = Tally(), Random(variant.key)
    wanted = max(deals, scouted * is_quick(variant))
    for number, (start, line) in enumerate(itertools.islice(winnable_deals(variant), wanted)):
        if number < deals:
            play_daily(variant, start, crowd, tally, chance)
            opening = copying.opening_of(variant, start, line)
            quick = copying.has_enough_choice(variant, start, opening, others=1)
            slow = quick and copying.is_too_odd_to_share(variant, start, opening)
            tally.counts.update(copies=1, quick_copies=quick, slow_copies=slow)
        if is_quick(variant):
            tally.scout_luck.append(blind.luck(variant, start, line))
    return tally


def days_until_held(pools: Sequence[Sequence[float]], players: int, *, pot: float = 1, days: int = DAYS) -> np.ndarray:
    """For players who each day draw one game's luck from every pool. Infinite for those who are never held."""
    chance, pots, held_on = np.random.default_rng(0), np.full(players, float(pot)), np.full(players, np.inf)
    arrays = list(map(np.array, pools))
    for day, pool in itertools.product(range(1, days + 1), arrays):
        pots = luck.after_game(pots, chance.choice(pool, players))
        held_on[(pots > luck.MOST_LUCK) & (held_on > day)] = day
    return held_on


def daily_table(tallies: dict[str, Tally]) -> Table:
    table = Table(
        *("Variant", "Honest wins", "Most moves a second", "Held: pace", "Repeats", "With no undo"),
        *("Oddest repeat, bits", "Held: copied", "Copies held: quick, slow", "Scout's bits a game"),
    )
    for key, tally in tallies.items():
        counts = tally.counts
        bits = f"{np.log2(tally.scout_luck).mean():.2f}" if tally.scout_luck else ""
        cells = (counts["wins"], f"{tally.fastest:.1f}", counts["pace"], counts["repeats"], counts["clean_repeats"])
        copies = f"{counts['quick_copies']}, {counts['slow_copies']} of {counts['copies']}"
        table.add_row(key, *map(str, cells), f"{tally.oddest_repeat:.0f}", str(counts["copied"]), copies, bits)
    total = sum((tally.counts for tally in tallies.values()), Counter[str]())
    table.caption = f"{total['pace'] + total['copied']} of {total['wins']:,} honest wins held"
    return table


def honest_luck_table(tallies: dict[str, Tally], years: int) -> Table:
    table = Table("Honest player", "Games in the pool", "Mean luck", f"Of {years:,}, held in a year of every daily")
    for strength in Strength:
        pools = [tally.honest_luck[strength] for tally in tallies.values()]
        games, held = list(itertools.chain(*pools)), np.isfinite(days_until_held(pools, years)).sum()
        table.add_row(strength.name.lower(), str(len(games)), f"{statistics.mean(games):.2f}", str(held))
    return table


def scout_table(tallies: dict[str, Tally]) -> Table:
    table = Table("A scout of three variants a day", "Median days, new account", "After a long honest record")
    days = {
        keys: [days_until_held([tallies[key].scout_luck for key in keys], 500, pot=pot, days=90) for pot in (1, 0)]
        for keys in itertools.combinations(tallies, 3)
    }
    in_time = sum(np.median(new) <= 14 for new, _ in days.values())
    ordered = sorted(days, key=lambda keys: float(np.median(days[keys][0])))
    rows = {"Any three": np.hstack(list(days.values()))} | {
        ", ".join(keys): days[keys] for keys in ordered[:1] + ordered[-3:]
    }
    for label, both in rows.items():
        table.add_row(label, *(f"{np.median(each):.0f}" for each in both))
    table.caption = f"{in_time} of {len(days)} threes take 14 days or fewer"
    return table


def main(*, deals: int, crowd: int, scouted: int, years: int, variants: list[str]) -> None:
    console = Console(width=130)
    tallies = {key: play_variant(VARIANTS[key], deals=deals, crowd=crowd, scouted=scouted) for key in variants}
    console.print(daily_table(tallies))
    with_luck = {key: tally for key, tally in tallies.items() if tally.scout_luck}
    if len(with_luck) >= 3:
        console.print(honest_luck_table(with_luck, years), scout_table(with_luck))
    console.print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=positive(int), default=8, help="dailies of each variant")
    parser.add_argument("--crowd", type=positive(int), default=200, help="honest players on each daily")
    parser.add_argument("--scouted", type=positive(int), default=30, help="deals of each variant that a scout plays")
    parser.add_argument("--years", type=positive(int), default=20_000, help="years drawn for each strength")
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    main(**vars(parser.parse_args()))
