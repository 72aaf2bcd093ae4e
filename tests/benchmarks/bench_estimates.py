"""How often the estimate at a quarter done contains a simulated campaign's true end.

python -m tests.benchmarks.bench_estimates [RUNS]
"""

import heapq
import itertools
import random
import sys
from collections import Counter, defaultdict

from rules.campaigns.estimate import Run, estimate

TIMES = {
    "nearly equal": lambda r: r.gauss(1, 0.05),
    "log-normal, 0.4": lambda r: r.lognormvariate(0, 0.4),
    "log-normal, 0.8": lambda r: r.lognormvariate(0, 0.8),
    "uniform": lambda r: r.uniform(0.3, 1.7),
    "two machine speeds": lambda r: r.choice((1, 1.8)) * r.gauss(1, 0.1),
    "3% stragglers": lambda r: r.lognormvariate(0, 0.25) * (4 if r.random() < 0.03 else 1),
}
SLOTS = ("steady", "ramping up", "wandering", "all at once")


def simulate(r, times, slots):
    """Each job's run, and whether it failed. Jobs start once a minute, as far as the campaign's share allows."""
    size, usual, failing = r.choice((100, 300, 1000)), r.choice((900, 3600)), r.choice((0, 0.07))
    share = size if slots == "all at once" else size / r.choice((3, 6, 12))
    runs, ends, level = [], [], 1
    now = 0
    while len(runs) < size:
        now += 60
        while ends and ends[0] <= now:
            heapq.heappop(ends)
        if slots == "wandering":
            level = min(2.5, max(0.3, level * r.lognormvariate(0, 0.25 * (60 / usual) ** 0.5)))
        elif slots == "ramping up":
            level = min(1, 0.1 + now / usual)
        while len(ends) < share * level and len(runs) < size:
            fails = r.random() < failing
            runs.append((Run(now, now + usual * TIMES[times](r) * (r.random() if fails else 1)), fails))
            heapq.heappush(ends, runs[-1][0].end)
    return runs


def is_right(runs):
    """None if there is no estimate."""
    now = sorted(run.end for run, _ in runs)[len(runs) // 4]
    done, failed = ([run for run, fails in runs if run.end <= now and fails == each] for each in (False, True))
    running = [Run(run.start, now) for run, _ in runs if run.start <= now < run.end]
    if not (found := done and running and estimate(done, failed, running, sum(run.start > now for run, _ in runs))):
        return None
    soonest, latest = found
    assert latest <= 2 * soonest
    return soonest <= max(run.end for run, _ in runs) - now <= latest


def scores(each, seed=1):
    r, found = random.Random(seed), defaultdict(list)
    for times, slots, _ in itertools.product(TIMES, SLOTS, range(each)):
        right = is_right(simulate(r, times, slots))
        for name in (times, slots, "all"):
            found[name].append(right)
    return {name: Counter(found[name]) for name in (*TIMES, *SLOTS, "all")}


if __name__ == "__main__":
    for name, tally in scores(int(sys.argv[1]) if sys.argv[1:] else 20).items():
        print(f"{name:20} {tally[True]:4} right {tally[False]:4} wrong {tally[None]:4} with no estimate")
