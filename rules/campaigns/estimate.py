"""When a campaign will end.

Jobs to come are taken to last as long as those so far. The jobs that finish first are the short ones, so each running
job counts too, as lasting at least as long as it has. Waiting jobs start as fast as the campaign's slots come free.
The range widens with each reason for doubt, and with much doubt only the least time left is told.
"""

import math
from bisect import bisect, bisect_left
from collections.abc import Sequence
from operator import itemgetter
from statistics import NormalDist, fmean, linear_regression, pstdev
from typing import NamedTuple

FEWEST_DONE = 5
_MARGIN = 1.41  # either way, so that the range stays within a factor of two
_LITTLE_DOUBT, _MUCH_DOUBT = 0.24, 0.7  # as typical errors of the logarithm; the latter makes a factor of eight
_SAMPLE = 60
_MOST_UNSEEN = 1 / 3
_NARROWEST, _WIDEST = 0.01, 1  # as deviations of the logarithm
_NORMAL = NormalDist()


class Run(NamedTuple):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return max(1, self.end - self.start)


class Estimate(NamedTuple):
    """In seconds from now."""

    likeliest: float
    soonest: float
    latest: float
    doubt: str = ""  # why the range is wider than a factor of two
    is_open: bool = False  # `latest` is then a guess: reason for a warning, but not fit to be told


class _RunTimes:
    """Kaplan and Meier's curve as far as jobs have run, and a log-normal tail beyond.

    Real run times have several peaks and a few far out, so no one formula fits the part that has been seen.
    """

    def __init__(self, ended: Sequence[float], at_least: Sequence[float]) -> None:
        """Both are sorted."""
        self._times, self._shares = list[float](), [1.0]  # the share of jobs that last longer than each time
        seen, place = 0.0, 0
        while rest := len(ended) - place:
            jobs = max(1, rest // _SAMPLE)  # many at a step, but the slowest one by one
            seconds = ended[place + jobs // 2]
            at_risk = rest + len(at_least) - bisect_left(at_least, seconds)
            step = self._shares[-1] * jobs / (at_risk + 1)  # one more, since a job can outlast all so far
            self._times.append(seconds)
            self._shares.append(self._shares[-1] - step)
            seen, place = seen + step * seconds, place + jobs
        self._longest, self.unseen = max(ended[-1], at_least[-1]), self._shares[-1]
        slower = min(bisect_left(self._times, ended[len(ended) // 2]), len(self._times) - 2)
        scores = [-_NORMAL.inv_cdf(share) for share in self._shares[1:][slower:]]
        slope = linear_regression(scores, [*map(math.log, self._times[slower:])]).slope
        self.deviation, self._score = min(max(slope, _NARROWEST), _WIDEST), scores[-1]
        scale = self._longest * math.exp(self.deviation * (self.deviation / 2 - self._score))
        self.mean = seen + scale * _NORMAL.cdf(self.deviation - self._score)

    def beyond(self, seconds: float) -> float:
        """The share of jobs that last longer."""
        if seconds <= self._longest:
            return self._shares[bisect(self._times, seconds)]
        score = self._score + math.log(seconds / self._longest) / self.deviation
        return math.erfc(score / math.sqrt(2)) / 2


def estimate(
    done: Sequence[Run], failed: Sequence[Run], running: Sequence[Run], waiting: int, restarts: float = 0
) -> Estimate:
    """At least two jobs must be done and one running. The runs of the running ones end now.

    `restarts` is how often a running job has had to start again, on average.
    """
    lasted, ages = _sorted_seconds(done), _sorted_seconds(running)
    times = _RunTimes(lasted, ages)
    slots, unsteadiness = _slots([*done, *failed], running)
    good = len(done) + len(running)
    pace = (good * times.mean + sum(_sorted_seconds(failed))) / (good + len(failed)) / slots
    left = _median_end(times, *_sample(ages), waiting, pace)
    # The weights are fitted to supercomputers' logs. The last jobs' times matter less, the more waves come first.
    last_wave, of_waiting = times.mean / left, min(1, waiting * pace / left)
    doubts = {
        "run times differ": times.deviation * (times.unseen * (1.4 + 3.4 * min(1, last_wave)) + 1.3 * last_wave),
        "its share of the pool varies": of_waiting * (1.7 * unsteadiness + 0.33 * math.log(slots / len(running))),
        "some have outlasted all that are done": 0.9 * math.log(max(1, ages[-1] / lasted[-1])),
        "jobs get interrupted and start again": math.log(1 + restarts),
        "the jobs are very short": 13 / (60 + times.mean) + 46 / (60 + left),
    }
    doubt, reason = 0.02 + sum(doubts.values()), max(doubts, key=doubts.__getitem__)
    # Large errors are mostly of ends that come later, so the soonest needs less of a margin.
    soonest = left * math.exp(-0.2 - 0.9 * doubt)
    if times.unseen > _MOST_UNSEEN:
        # The first to finish are often alike, which says little of the rest. The slowest tends to need as long again.
        left += max(lasted[-1], ages[-1])
        reason = reason if restarts >= 1 else "only the quick ones are done"
        return Estimate(left, soonest, left * _MARGIN, reason, is_open=True)
    if doubt <= _LITTLE_DOUBT:
        return Estimate(left, left / _MARGIN, left * _MARGIN)
    if doubt <= _MUCH_DOUBT:
        return Estimate(left, soonest, left * math.exp(0.55 + doubt), reason)
    return Estimate(left, soonest, left * _MARGIN, reason, is_open=True)


def _sorted_seconds(runs: Sequence[Run]) -> list[float]:
    return sorted([seconds if (seconds := run.end - run.start) > 1 else 1.0 for run in runs])


def _median_end(times: _RunTimes, ages: Sequence[float], weight: float, waiting: int, pace: float) -> float:
    """By when it is as likely as not that every job has ended. One starts every `pace` seconds."""
    last = min(waiting, _SAMPLE)
    earlier = waiting - last
    starts = [((waiting - place) * pace, 1.0) for place in range(last)]
    starts += [((waiting - last - earlier * (step + 0.5) / _SAMPLE) * pace, earlier / _SAMPLE) for step in range(last)]
    low, high = 1.0, 1e9
    while high / low > 1.01:
        middle = math.sqrt(low * high)
        chances = [(1 - times.beyond(age + middle) / times.beyond(age), weight) for age in ages]
        chances += [(1 - times.beyond(middle - start), jobs) for start, jobs in starts]
        is_early = sum(jobs * math.log(max(chance, 1e-12)) for chance, jobs in chances) < math.log(0.5)
        low, high = (middle, high) if is_early else (low, middle)
    return high


def _sample(ordered: Sequence[float]) -> tuple[list[float], float]:
    """Evenly spread values, and for how many each stands."""
    size = min(len(ordered), _SAMPLE)
    return [ordered[int((place + 0.5) * len(ordered) / size)] for place in range(size)], len(ordered) / size


def _slots(ended: Sequence[Run], running: Sequence[Run]) -> tuple[float, float]:
    """How many run at a time, now or else in the later half of the time so far, and by what share that has varied."""
    now = running[0].end
    starts, ends = sorted(map(itemgetter(0), [*ended, *running])), sorted(map(itemgetter(1), ended))
    moments = [now - (now - starts[0]) / 2 * (step + 0.5) / _SAMPLE for step in range(_SAMPLE)]
    counts = [bisect(starts, moment) - bisect(ends, moment) for moment in moments]
    quarters = [fmean(counts[first : first + _SAMPLE // 4]) for first in range(0, _SAMPLE, _SAMPLE // 4)]
    lately = fmean(quarters)
    return max(len(running), lately), min(1, pstdev(quarters) / lately) if lately else 1
