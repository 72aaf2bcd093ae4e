"""When a campaign will end.

Jobs to come are taken to last as long as those so far. The jobs that finish first are the short ones, so each running
job counts too, as lasting at least as long as it has. Waiting jobs start as fast as the campaign's slots come free.
"""

import math
from bisect import bisect
from collections.abc import Sequence
from statistics import NormalDist, linear_regression
from typing import NamedTuple

FEWEST_DONE = 5
_MARGIN = 1.4  # either way, so that the range stays within a factor of two
_SAMPLE = 60
_ALIKE = 0.1  # as a deviation of the logarithm
_MOST_UNSEEN = 1 / 3
_NARROWEST, _WIDEST = 0.03, 1.5
_NORMAL = NormalDist()


class Run(NamedTuple):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return max(1, self.end - self.start)


class Estimate(NamedTuple):
    """In seconds from now."""

    soonest: float
    latest: float


class _RunTimes:
    """Kaplan and Meier's curve as far as jobs have run, and a log-normal tail beyond.

    Real run times have several peaks and a few far out, so no one formula fits the part that has been seen.
    """

    def __init__(self, ended: Sequence[float], at_least: Sequence[float]) -> None:
        runs = sorted([*((seconds, False) for seconds in ended), *((seconds, True) for seconds in at_least)])
        self._times, self._shares = list[float](), [1.0]  # the share of jobs that last longer than each time
        seen = 0.0
        for place, (seconds, is_running) in enumerate(runs):
            if not is_running:
                step = self._shares[-1] / (len(runs) - place + 1)  # one more, since a job can outlast all so far
                self._times.append(seconds)
                self._shares.append(self._shares[-1] - step)
                seen += step * seconds
        self._longest, self.unseen = runs[-1][0], self._shares[-1]
        scores = [-_NORMAL.inv_cdf(share) for share in self._shares[1:]]
        slope = linear_regression(scores, [*map(math.log, self._times)]).slope if scores[1:] else _WIDEST
        self.deviation, self._score = min(max(slope, _NARROWEST), _WIDEST), scores[-1]
        scale = self._longest * math.exp(self.deviation * (self.deviation / 2 - self._score))
        self.mean = seen + scale * _NORMAL.cdf(self.deviation - self._score)

    def beyond(self, seconds: float) -> float:
        """The share of jobs that last longer."""
        if seconds <= self._longest:
            return self._shares[bisect(self._times, seconds)]
        score = self._score + math.log(seconds / self._longest) / self.deviation
        return math.erfc(score / math.sqrt(2)) / 2


def estimate(done: Sequence[Run], failed: Sequence[Run], running: Sequence[Run], waiting: int) -> Estimate | None:
    """At least one job must be done and one running. The runs of the running ones end now.

    None where many jobs will outlast all so far, and too little is known of by how much.
    """
    ages = [run.seconds for run in running]
    times = _RunTimes([run.seconds for run in done], ages)
    if times.unseen > _MOST_UNSEEN and times.deviation > _ALIKE:
        return None
    good = len(done) + len(running)
    seconds = good * times.mean + sum(run.seconds for run in failed)
    pace = seconds / (good + len(failed)) / _slots([*done, *failed], running)
    left = _median_end(times, *_sample(ages), waiting, pace)
    return Estimate(left / _MARGIN, left * _MARGIN)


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


def _sample(values: Sequence[float]) -> tuple[list[float], float]:
    """Evenly spread values, and for how many each stands."""
    ordered, size = sorted(values), min(len(values), _SAMPLE)
    return [ordered[int((place + 0.5) * len(ordered) / size)] for place in range(size)], len(ordered) / size


def _slots(ended: Sequence[Run], running: Sequence[Run]) -> float:
    """Between how many run now, and how many ran on average in the later half of the time so far."""
    now, runs = running[0].end, [*ended, *running]
    span = max(1, (now - min(run.start for run in runs)) / 2)
    lately = sum(max(0, run.end - max(run.start, now - span)) for run in runs) / span
    return (len(running) + lately) / 2
