"""How often the estimate at a quarter done contains a campaign's true end.

python -m tests.benchmarks.bench_estimates [LOG.swf]

The campaign's share of the pool is simulated. So are its run times, unless they come from a real site's log in the
Standard Workload Format.
"""

import heapq
import itertools
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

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


def invented(r, times):
    """Each job's seconds, and whether it fails."""
    size, usual, failing = r.choice((100, 300, 1000)), r.choice((900, 3600)), r.choice((0, 0.07))
    fates = [r.random() < failing for _ in range(size)]
    return [(usual * TIMES[times](r) * (r.random() if fails else 1), fails) for fails in fates]


def logged(path):
    """Each user's campaigns: 100 to 2,000 jobs, with at most 5 min between two submissions."""
    bursts, last = defaultdict(list), {}
    for line in path.read_text().splitlines():
        if not line.startswith(";") and (fields := line.split()) and int(fields[3]) > 0:
            submitted, seconds, user = int(fields[1]), int(fields[3]), int(fields[11])
            if user not in last or submitted - last[user] > 300:
                bursts[user].append([])
            bursts[user][-1].append((seconds, fields[10] == "0"))
            last[user] = submitted
    return [(user, jobs) for user, own in bursts.items() for jobs in own if 100 <= len(jobs) <= 2000]


def scheduled(r, jobs, slots):
    """Each job's run, and whether it failed. Jobs start once a minute, as far as the campaign's share allows."""
    size, usual = len(jobs), sum(seconds for seconds, _ in jobs) / len(jobs)
    share = size if slots == "all at once" else size / r.choice((3, 6, 12))
    runs, ends, level, now = [], [], 1, 0
    while len(runs) < size:
        now += 60
        while ends and ends[0] <= now:
            heapq.heappop(ends)
        if slots == "wandering":
            level = min(2.5, max(0.3, level * r.lognormvariate(0, 0.25 * (60 / usual) ** 0.5)))
        elif slots == "ramping up":
            level = min(1, 0.1 + now / usual)
        while len(ends) < share * level and len(runs) < size:
            seconds, fails = jobs[len(runs)]
            runs.append((Run(now, now + seconds), fails))
            heapq.heappush(ends, now + seconds)
    return runs


def replayed(runs, share=0.25):
    """The estimate, if any, when that share of the runs had ended, and the seconds that were really left."""
    ends = sorted(run.end for run, _ in runs)
    now = ends[int(share * len(runs))]
    done, failed = ([run for run, fails in runs if run.end <= now and fails == each] for each in (False, True))
    running = [Run(run.start, now) for run, _ in runs if run.start <= now < run.end]
    waiting = sum(run.start > now for run, _ in runs)
    return estimate(done, failed, running, waiting) if done and running else None, ends[-1] - now


def verdict(runs):
    found, left = replayed(runs)
    if not found:
        return "no estimate"
    assert found.latest <= 2 * found.soonest
    return "too early" if left > found.latest else "too late" if left < found.soonest else "right"


def scores(campaigns):
    """`campaigns` are pairs of a kind and its jobs. Each is run on every kind of share."""
    r, found = random.Random(1), defaultdict(Counter)
    for (kind, jobs), slots in itertools.product(campaigns, SLOTS):
        result = verdict(scheduled(r, jobs, slots))
        for name in (kind, slots, "all"):
            found[name][result] += 1
    return found


def simulated(each):
    r = random.Random(1)
    return [(times, invented(r, times)) for times in TIMES for _ in range(each)]


if __name__ == "__main__":
    campaigns = [("logged", jobs) for _, jobs in logged(Path(sys.argv[1]))] if sys.argv[1:] else simulated(20)
    for name, tally in sorted(scores(campaigns).items(), key=lambda each: (each[0] == "all", each[0] in SLOTS)):
        print(f"{name:20}", *(f"{tally[each]:4} {each}" for each in ("right", "too early", "too late", "no estimate")))
