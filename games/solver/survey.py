"""How many of a variant's deals can be won, and how many the blind solver wins: consecutive seeds, on every core."""

import math
import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from dataclasses import astuple, dataclass, replace
from statistics import NormalDist

from games.engine import Variant, deal

from .answers import Verdict
from .search import solve

# This loads Numba, which `samesuit survey --help` should not wait for.
lazy from . import blind

_Z_95 = NormalDist().inv_cdf(0.975)
_BATCH_SECONDS, _LARGEST_BATCH = 0.2, 2000


@dataclass(frozen=True)
class Tally:
    winnable: int = 0
    unwinnable: int = 0
    unknown: int = 0
    seconds: float = 0.0
    """CPU time of the searches."""
    blind_deals: int = 0
    blind_winnable: int = 0
    """Of the deals given to the blind solver, those that are not proven lost. It need not play the others."""
    blind_won: int = 0
    blind_seconds: float = 0.0

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def deals(self) -> int:
        return self.winnable + self.unwinnable + self.unknown

    @property
    def interval(self) -> tuple[float, float]:
        """95% bounds on the winnable share: the lower counts undecided deals as lost, the upper as won."""
        return _wilson_floor(self.winnable, self.deals), 1 - _wilson_floor(self.unwinnable, self.deals)


def share_interval(hits: int, trials: int) -> tuple[float, float]:
    """95% bounds on a share."""
    return _wilson_floor(hits, trials), 1 - _wilson_floor(trials - hits, trials)


def _wilson_floor(hits: int, trials: int) -> float:
    """The lower end of Wilson's score interval, which holds up near 0% and 100% where the normal one does not."""
    if not hits:
        return 0.0
    spread = _Z_95 * math.sqrt(hits * (trials - hits) / trials + _Z_95**2 / 4)
    return (hits + _Z_95**2 / 2 - spread) / (trials + _Z_95**2)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def survey(
    variant: Variant,
    seeds: range,
    *,
    budget: float,
    blind_deals: int = 0,
    time_limit: float = math.inf,
    on_progress: Callable[[Tally], None] = lambda tally: None,
) -> Tally:
    """Solve the seeds in order, with `budget` seconds each, and start no more after `time_limit` seconds.

    The first `blind_deals` of them are also played blind. Every deal that is started is counted, since dropping
    those still running at the limit would drop the hard ones.
    """
    # Compiling here, once, lets every worker load the kernels from the cache.
    solve(variant, deal(variant, str(seeds.start)), budget=0.001)
    if blind_deals:
        blind.warm_up(variant)
    blind_end = seeds.start + blind_deals
    workers, deadline = usable_cores(), time.monotonic() + time_limit
    total = Tally()
    running: set[Future[Tally]] = set()
    # Processes, since for a quick variant dealing and replaying take longer than the search, and they hold the GIL.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (variant,)) as pool:
        while seeds or running:
            while seeds and len(running) <= workers:
                plays_blind = seeds.start < blind_end
                size = 1 if plays_blind else _batch_size(total)
                running.add(pool.submit(_tally, seeds[:size], budget, plays_blind))
                seeds = seeds[size:]
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            total = sum((batch.result() for batch in finished), total)
            on_progress(total)
            if time.monotonic() >= deadline:
                seeds = range(0)
    return total


def _batch_size(so_far: Tally) -> int:
    """Enough deals to be worth a message, by a mean that a few easy deals cannot set."""
    affordable = _BATCH_SECONDS * so_far.deals / so_far.seconds if so_far.seconds else _LARGEST_BATCH
    return max(int(min(affordable, so_far.deals / 8, _LARGEST_BATCH)), 1)


# Sent once to each worker, because the kernels' tables are cached by the variant's identity.
_variant: Variant


def _start_worker(variant: Variant) -> None:
    global _variant
    _variant = variant
    # Python's own handler would wait for the kernel to return before Ctrl-C took effect.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose survey was killed would otherwise wait for its next batch for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _tally(seeds: range, budget: float, plays_blind: bool) -> Tally:
    solutions = [solve(_variant, deal(_variant, str(seed)), budget=budget) for seed in seeds]
    counts = Counter(solution.verdict for solution in solutions)
    seconds = sum(solution.seconds for solution in solutions)
    tally = Tally(counts[Verdict.WINNABLE], counts[Verdict.UNWINNABLE], counts[Verdict.UNKNOWN], seconds)
    if not plays_blind:
        return tally
    hopeful = [seed for seed, found in zip(seeds, solutions, strict=True) if found.verdict is not Verdict.UNWINNABLE]
    blind.warm_up(_variant)
    began = time.thread_time()
    won = sum(blind.play_blind(_variant, deal(_variant, str(seed))).won for seed in hopeful)
    seconds = time.thread_time() - began
    return replace(tally, blind_deals=len(seeds), blind_winnable=len(hopeful), blind_won=won, blind_seconds=seconds)
