"""Put a simulated season of dailies through the fair-play checks.

    python -m benchmarks.season crowds [--deals 4] [--crowd 240]
    python -m benchmarks.season luck [--deals 60] [--years 20000]

Honest players are the blind solver, with slips, undos and restarts. In `crowds`, many of them play each deal, for the
checks of pace and copying. In `luck`, one of each strength and a scout play each deal. Years of games would cost too
much to weigh, so each day of a year is drawn from the games on deals of that weekday's level.
"""

import argparse
import itertools
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np
from rich.console import Console
from rich.table import Table

from games import history
from games.engine import VARIANTS, Move, Position, Variant, deal, finish, legal_moves, safe_moves
from games.management.standalone import positive
from games.solver import blind
from games.solver.answers import Level
from games.solver.blind import Strength
from games.solver.blind.hindsight import is_quick, solve_known
from games.solver.difficulty import rate
from leaderboard.fair_play.checks import copying, luck, pace

SECONDS_A_MOVE = (0.35, 1.0, 3.0)
"""The median for a hurried, an ordinary and a slow player. Each takes as long again to read a new card."""
QUEUED_SHARE, QUEUED_SECONDS, AUTOPLAY_SECONDS = 0.15, 0.03, 0.17
ONE_EXPERT_IN = 50
"""An expert's game costs as much as 50 others."""
SOLVER_NODES = 300_000
DAYS = 365
WEEK = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD, Level.EXPERT)
"""As in `dailies.dealing`, which cannot be imported without a database."""
SCOUT = "scout"

Pool = dict[Level, list[float]]
"""One player's luck in one variant, as it is counted, for each level of deal."""


@dataclass
class Tally:
    """What happened to the crowds in one variant."""

    counts: Counter[str] = field(default_factory=Counter)
    fastest: float = 0
    oddest_repeat: float = 0


def winnable_deals(variant: Variant) -> Iterator[tuple[Position, Sequence[Move]]]:
    """Each with a line that was found by seeing every card."""
    for number in itertools.count():
        start = deal(variant, f"daily-{number}")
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


def play_crowds(variant: Variant, *, deals: int, crowd: int) -> Tally:
    """After each crowd, somebody repeats a solver's line: once without pausing, and once at a person's pace."""
    tally, chance = Tally(), Random(variant.key)
    for start, line in itertools.islice(winnable_deals(variant), deals):
        play_daily(variant, start, crowd, tally, chance)
        opening = copying.opening_of(variant, start, line)
        quick = copying.has_enough_choice(variant, start, opening, others=1)
        slow = quick and copying.is_too_odd_to_share(variant, start, opening)
        tally.counts.update(copies=1, quick_copies=quick, slow_copies=slow)
    return tally


def weigh(variant: Variant, deals: int, strengths: Iterable[Strength] = Strength) -> dict[str, Pool]:
    """By each player's name. The scout plays a line that was found by seeing every card."""
    pools: dict[str, Pool] = defaultdict(lambda: defaultdict(list))
    for number, (start, line) in enumerate(itertools.islice(winnable_deals(variant), deals), 1):
        level, games = rate(variant, start, line).level, dict[str, Sequence[blind.Action]]()
        for strength in strengths:
            # A slip can only cost luck, so the expert, who comes nearest to being held, makes none.
            game = blind.play_blind(variant, start, strength, number, habits=strength is not Strength.EXPERT)
            games[strength.name.lower()] = game.actions
        for name, actions in (games | {SCOUT: line}).items():
            pools[name][level].append(luck.for_its_level(blind.luck(variant, start, actions), level))
    return pools


def days_until_held(pools: Sequence[Pool], players: int, *, pot: float = 1, days: int = DAYS) -> np.ndarray:
    """Each player starts on any weekday, and plays every pool that has the day's level. Infinite if never held."""
    chance, held_on = np.random.default_rng(0), np.full((len(WEEK), -(-players // len(WEEK))), np.inf)
    for first_day, held in enumerate(held_on):
        pots = np.full(len(held), float(pot))
        for day, pool in itertools.product(range(1, days + 1), pools):
            if games := pool.get(WEEK[(first_day + day) % len(WEEK)]):
                pots = luck.after_game(pots, np.array(games)[chance.integers(len(games), size=len(held))])
                held[(pots > luck.MOST_LUCK) & (held > day)] = day
    return held_on.ravel()[:players]


def crowds_table(tallies: dict[str, Tally]) -> Table:
    table = Table(
        *("Variant", "Honest wins", "Most moves a second", "Held: pace", "Repeats", "With no undo"),
        *("Oddest repeat, bits", "Held: copied", "Copies held: quick, slow"),
    )
    for key, tally in tallies.items():
        counts = tally.counts
        cells = (
            counts["wins"],
            f"{tally.fastest:.1f}",
            *(int(counts[name]) for name in ("pace", "repeats", "clean_repeats")),
        )
        copies = f"{counts['quick_copies']:d}, {counts['slow_copies']:d} of {counts['copies']}"
        table.add_row(key, *map(str, cells), f"{tally.oddest_repeat:.0f}", f"{counts['copied']:d}", copies)
    total = sum((tally.counts for tally in tallies.values()), Counter[str]())
    table.caption = f"{total['pace'] + total['copied']} of {total['wins']:,} honest wins held"
    return table


def honest_luck_table(pools: dict[str, dict[str, Pool]], years: int) -> Table:
    """The variants share one pool for each level, since a year magnifies the chance error of a small pool."""
    names = [strength.name.lower() for strength in Strength]
    games: dict[tuple[str, Level], list[float]] = {(name, level): [] for name in names for level in Level}
    for pool, (name, level) in itertools.product(pools.values(), games):
        games[name, level] += pool[name][level]
    schedules = {"Every daily": list(Level), "Easy and medium days": list(Level)[:2]}
    schedules |= {f"Only {level} days": [level] for level in Level}
    table = Table(f"Held in {years:,} honest years", *names)
    for label, levels in schedules.items():
        played = [[{level: games[name, level] for level in levels}] * len(pools) for name in names]
        table.add_row(label, *(str(np.isfinite(days_until_held(each, years)).sum()) for each in played))
    for level in Level:
        label = f"Mean luck as counted, {len(games[names[0], level])} {level} deals"
        table.add_row(label, *(f"{np.mean(games[name, level]):.2f}" for name in names))
    return table


def scout_table(pools: dict[str, dict[str, Pool]]) -> Table:
    days = {
        ", ".join(keys): [days_until_held([pools[key][SCOUT] for key in keys], 350, pot=pot, days=90) for pot in (1, 0)]
        for keys in itertools.combinations(pools, 3)
    }
    ordered = sorted(days, key=lambda keys: float(np.median(days[keys][0])))
    table = Table("Median days until a scout is held", "A new account", "After a long honest record")
    table.add_row("Any three variants", *(f"{np.median(each):.0f}" for each in np.hstack(list(days.values()))))
    for keys in ordered:
        table.add_row(keys, *(f"{np.median(each):.0f}" for each in days[keys]))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["crowds", "luck"])
    parser.add_argument("--deals", type=positive(int), help="of each variant")
    parser.add_argument("--crowd", type=positive(int), default=240, help="honest players on each deal")
    parser.add_argument("--years", type=positive(int), default=20_000, help="drawn for each player and schedule")
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS), metavar="KEY")
    given, console = parser.parse_args(), Console(width=140)
    variants = {key: VARIANTS[key] for key in given.variants}
    if given.part == "crowds":
        tallies = {key: play_crowds(each, deals=given.deals or 4, crowd=given.crowd) for key, each in variants.items()}
        console.print(crowds_table(tallies))
    else:
        pools = {key: weigh(each, given.deals or 60) for key, each in variants.items() if is_quick(each)}
        console.print(honest_luck_table(pools, given.years), scout_table(pools))
    console.print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
