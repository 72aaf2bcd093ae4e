"""How often the estimate at a quarter done contains a campaign's true end, which is when its last job left the queue.

python -m tests.benchmarks.bench_estimates [FOLDER...]

Each folder holds one source's HTCondor event logs. Without a folder, run times and the share of the pool are simulated.
"""

import heapq
import random
import sys
from collections import Counter
from pathlib import Path

from rules.campaigns.estimate import FEWEST_DONE, Run, estimate
from tests.benchmarks.logged_campaigns import Life, campaigns

TIMES = {
    "nearly equal": lambda r: r.gauss(1, 0.05),
    "log-normal, 0.4": lambda r: r.lognormvariate(0, 0.4),
    "log-normal, 0.8": lambda r: r.lognormvariate(0, 0.8),
    "uniform": lambda r: r.uniform(0.3, 1.7),
    "two machine speeds": lambda r: r.choice((1, 1.8)) * r.gauss(1, 0.1),
    "3% stragglers": lambda r: r.lognormvariate(0, 0.25) * (4 if r.random() < 0.03 else 1),
}
SLOTS = ("steady", "ramping up", "wandering", "all at once")
MOST_A_FOLDER = 10
ANSWERS = ("within 2x", "wider", "only the soonest")


def invented(r, times):
    """Each job's seconds, and whether it fails."""
    size, usual, failing = r.choice((100, 300, 1000)), r.choice((900, 3600)), r.choice((0, 0.07))
    fates = [r.random() < failing for _ in range(size)]
    return [(usual * TIMES[times](r) * (r.random() if fails else 1), fails) for fails in fates]


def scheduled(r, jobs, slots):
    """Jobs start once a minute, as far as the campaign's share allows."""
    size, usual = len(jobs), sum(seconds for seconds, _ in jobs) / len(jobs)
    share = size if slots == "all at once" else size / r.choice((3, 6, 12))
    lives, ends, level, now = [], [], 1, 0
    while len(lives) < size:
        now += 60
        while ends and ends[0] <= now:
            heapq.heappop(ends)
        if slots == "wandering":
            level = min(2.5, max(0.3, level * r.lognormvariate(0, 0.25 * (60 / usual) ** 0.5)))
        elif slots == "ramping up":
            level = min(1, 0.1 + now / usual)
        while len(ends) < share * level and len(lives) < size:
            seconds, fails = jobs[len(lives)]
            lives.append(Life([Run(now, now + seconds)], now + seconds, fails))
            heapq.heappush(ends, now + seconds)
    return lives


def seen(lives, share):
    """What `estimate` is given once that share of the jobs has ended, and the seconds that were really left."""
    ends = sorted(life.end for life in lives)
    now = ends[int(share * len(lives))]
    done, failed, running, waiting, restarts = [], [], [], 0, 0
    for life in lives:
        if life.end <= now:
            (failed if life.fails else done).extend(life.runs[-1:])
        elif current := [Run(run.start, now) for run in life.runs if run.start <= now < run.end]:
            running += current
            restarts += sum(run.end <= now for run in life.runs)
        elif not any(hold.start <= now < hold.end for hold in life.holds):
            waiting += 1
    return (done, failed, running, waiting, restarts / max(1, len(running))), ends[-1] - now


def replayed(lives, share=0.25):
    """The estimate, if any, and the seconds that were really left."""
    (done, failed, running, *rest), left = seen(lives, share)
    can_tell = len(done) >= FEWEST_DONE and running
    return estimate(done, failed, running, *rest) if can_tell else None, left


def verdict(found, left):
    """The kind of answer, and whether it held."""
    if not found:
        return "nothing", False
    if found.is_open:
        return "only the soonest", found.soonest <= left
    return "within 2x" if found.latest <= 2 * found.soonest else "wider", found.soonest <= left <= found.latest


def simulated(each):
    r = random.Random(1)
    invention = (invented(r, times) for times in TIMES for _ in range(each))
    return [replayed(scheduled(r, jobs, slots)) for jobs in invention for slots in SLOTS]


def real(folder):
    """One person's campaigns are alike, so only a few count, spread evenly over time."""
    found = campaigns(folder)
    size = min(len(found), MOST_A_FOLDER)
    return [replayed(found[place * len(found) // size]) for place in range(size)]


def report(name, replays):
    tally = Counter(verdict(*each) for each in replays)
    held = (f"{answer}: {tally[answer, True]} of {tally[answer, True] + tally[answer, False]}" for answer in ANSWERS)
    print(f"{name}, {len(replays)} campaigns", *held, f"nothing: {tally['nothing', False]}", sep=" | ")


def report_forced(replays):
    """How a factor of two would do, if every estimate were given one."""
    errors = [left / found.likeliest for found, left in replays if found]
    centred = sum(2**-0.5 <= error <= 2**0.5 for error in errors)
    best = max((sum(least <= error <= 2 * least for error in errors) for least in errors), default=0)
    print(f"Within 2x for all {len(errors)}: {centred} hold, or {best} if all are shifted as hindsight finds best")


if __name__ == "__main__":
    sources = {folder.name: real(folder) for folder in map(Path, sys.argv[1:])} or {"simulated": simulated(20)}
    for name, replays in sources.items():
        report(name, replays)
    everything = [each for replays in sources.values() for each in replays]
    if len(sources) > 1:
        report("all", everything)
    report_forced(everything)
