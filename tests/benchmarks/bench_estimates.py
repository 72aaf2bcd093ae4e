"""How often the estimate at a quarter done contains a campaign's true end.

python -m tests.benchmarks.bench_estimates [--held-out] [LOG.swf...]

Logs are in the Standard Workload Format. Where they say when jobs started, campaigns are replayed as they ran;
otherwise their share of the pool is simulated. Without a log the run times are simulated too. The estimate was fitted
on users with even numbers, and --held-out takes the others.
"""

import heapq
import math
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

from rules.campaigns.estimate import FEWEST_DONE, Run, estimate

TIMES = {
    "nearly equal": lambda r: r.gauss(1, 0.05),
    "log-normal, 0.4": lambda r: r.lognormvariate(0, 0.4),
    "log-normal, 0.8": lambda r: r.lognormvariate(0, 0.8),
    "uniform": lambda r: r.uniform(0.3, 1.7),
    "two machine speeds": lambda r: r.choice((1, 1.8)) * r.gauss(1, 0.1),
    "3% stragglers": lambda r: r.lognormvariate(0, 0.25) * (4 if r.random() < 0.03 else 1),
}
SLOTS = ("steady", "ramping up", "wandering", "all at once")
MOST_A_USER = 30
ANSWERS = ("within 2x", "wider", "only the soonest", "nothing")


def invented(r, times):
    """Each job's seconds, and whether it fails."""
    size, usual, failing = r.choice((100, 300, 1000)), r.choice((900, 3600)), r.choice((0, 0.07))
    fates = [r.random() < failing for _ in range(size)]
    return [(usual * TIMES[times](r) * (r.random() if fails else 1), fails) for fails in fates]


def logged(path):
    """Each user's campaigns, as lists of a job's submission, wait, seconds and whether it failed.

    A campaign is 50 to 2,000 like jobs that ran, with at most 5 min between two submissions.
    """
    bursts = defaultdict(list)
    for line in path.read_text(errors="replace").splitlines():
        if not line.lstrip().startswith(";") and (fields := line.split()) and int(fields[3]) > 0:
            submitted, wait, seconds = map(int, fields[1:4])
            # The same user, executable and cores. In a log without waits, the time asked for may be made up.
            own = bursts[int(fields[11]), fields[13], fields[4], wait >= 0 and fields[8]]
            if not own or submitted - own[-1][-1][0] > 300:
                own.append([])
            own[-1].append((submitted, wait, seconds, fields[10] in ("0", "5")))
    by_user = defaultdict(list)
    for (user, *_), own in bursts.items():
        by_user[user] += [jobs for jobs in own if 50 <= len(jobs) <= 2000 and is_whole(jobs)]
    return {user: sorted(own)[:: math.ceil(len(own) / MOST_A_USER)] for user, own in by_user.items() if own}


def as_it_ran(jobs):
    """None if the log does not say when jobs started."""
    runs = [(Run(at + wait, at + wait + seconds), fails) for at, wait, seconds, fails in jobs if wait >= 0]
    return runs or None


def is_whole(jobs):
    """Nothing can foresee jobs that are submitted after the question."""
    runs = as_it_ran(jobs)
    return not runs or jobs[-1][0] <= sorted(run.end for run, _ in runs)[len(runs) // 4]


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
    can_tell = len(done) >= FEWEST_DONE and running
    return estimate(done, failed, running, waiting) if can_tell else None, ends[-1] - now


def verdict(runs):
    """The kind of answer, and whether it held."""
    found, left = replayed(runs)
    if not found:
        return "nothing", False
    if found.is_open:
        return "only the soonest", found.soonest <= left
    return "within 2x" if found.latest <= 2 * found.soonest else "wider", found.soonest <= left <= found.latest


def on_every_share(r, jobs):
    return [scheduled(r, jobs, slots) for slots in SLOTS]


def simulated(each):
    r = random.Random(1)
    return Counter(
        verdict(runs) for times in TIMES for _ in range(each) for runs in on_every_share(r, invented(r, times))
    )


def real(path, held_out):
    r, tally = random.Random(1), Counter()
    for user, campaigns in logged(path).items():
        for jobs in campaigns if user % 2 == held_out else []:
            runs = as_it_ran(jobs)
            tally.update(map(verdict, [runs] if runs else on_every_share(r, [job[2:] for job in jobs])))
    return tally


def report(name, tally):
    given = {answer: tally[answer, True] + tally[answer, False] for answer in ANSWERS}
    held = (f"{answer}: {tally[answer, True]} of {given[answer]} held" for answer in ANSWERS[:-1])
    print(f"{name:12} {tally.total():5} replays", *held, f"nothing: {given['nothing']}", sep=" | ")


if __name__ == "__main__":
    logs = [Path(word) for word in sys.argv[1:] if word != "--held-out"]
    tallies = {log.stem: real(log, "--held-out" in sys.argv) for log in logs} or {"simulated": simulated(20)}
    for name, tally in tallies.items():
        report(name, tally)
    if logs[1:]:
        report("all", sum(tallies.values(), Counter()))
