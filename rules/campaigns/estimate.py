"""When a campaign will end.

Run times are taken to be log-normal. The jobs that finish first are the short
ones, so each running job counts too, as lasting at least as long as it has so far. Waiting jobs start as fast as the
campaign's slots come free.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, pstdev
from typing import NamedTuple

FEWEST_DONE = 5
_MARGIN = 1.4  # either way, so that the range stays within a factor of two
_SAMPLE = 60
_ALIKE = 0.1  # as a deviation of the logarithm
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


def estimate(done: Sequence[Run], failed: Sequence[Run], running: Sequence[Run], waiting: int) -> Estimate | None:
    """At least one job must be done and one running. The runs of the running ones end now.

    None where the slowest of the running jobs decide, and too little is known of how slow those are.
    """
    ages, weight = _sample([run.seconds for run in running])
    times = _fitted([math.log(run.seconds) for run in done], [*map(math.log, ages)], weight)
    if len(done) + waiting < len(running) and times.stdev > _ALIKE:
        return None
    good = len(done) + len(running)
    seconds = good * math.exp(times.mean + times.variance / 2) + sum(run.seconds for run in failed)
    pace = seconds / (good + len(failed)) / _slots([*done, *failed], running)
    left = _median_end(times, ages, weight, waiting, pace)
    return Estimate(left / _MARGIN, left * _MARGIN)


def _median_end(times: NormalDist, ages: Sequence[float], weight: float, waiting: int, pace: float) -> float:
    """By when it is as likely as not that every job has ended. One starts every `pace` seconds."""

    def beyond(seconds: float) -> float:
        return _beyond(times, math.log(seconds)) if seconds > 0 else 1

    last = min(waiting, _SAMPLE)
    earlier = min(waiting - last, 20 * weight * len(ages))  # those before them will not be the last to end
    starts = [((waiting - place) * pace, 1.0) for place in range(last)]
    starts += [((waiting - last - earlier * (step + 0.5) / _SAMPLE) * pace, earlier / _SAMPLE) for step in range(last)]
    low, high = 1.0, 1e9
    while high / low > 1.01:
        middle = math.sqrt(low * high)
        chances = [(1 - beyond(age + middle) / beyond(age), weight) for age in ages]
        chances += [(1 - beyond(middle - start), jobs) for start, jobs in starts]
        is_early = sum(jobs * math.log(max(chance, 1e-12)) for chance, jobs in chances) < math.log(0.5)
        low, high = (middle, high) if is_early else (low, middle)
    return high


def _sample(values: Sequence[float]) -> tuple[list[float], float]:
    """Evenly spread values, and for how many each stands."""
    ordered, size = sorted(values), min(len(values), _SAMPLE)
    return [ordered[int((place + 0.5) * len(ordered) / size)] for place in range(size)], len(ordered) / size


def _beyond(times: NormalDist, value: float) -> float:
    return max(math.erfc((value - times.mean) / times.stdev / math.sqrt(2)) / 2, 1e-300)


def _fitted(known: Sequence[float], at_least: Sequence[float], weight: float) -> NormalDist:
    """Maximum likelihood with censored values, by expectation and maximization."""
    size = len(known) + weight * len(at_least)
    known_sum, known_squares = sum(known), sum(value * value for value in known)
    mean, deviation = fmean(known), max(pstdev(known), _NARROWEST)
    for _ in range(100):
        total, squares = known_sum, known_squares
        for bound in at_least:
            z = (bound - mean) / deviation
            hazard = z + 1 / z if z > 6 else _NORMAL.pdf(z) / _beyond(_NORMAL, z)
            total += weight * (mean + deviation * hazard)
            squares += weight * (mean**2 + deviation**2 + deviation * (bound + mean) * hazard)
        mean = total / size
        deviation = min(math.sqrt(max(squares / size - mean**2, _NARROWEST**2)), _WIDEST)
    return NormalDist(mean, deviation)


def _slots(ended: Sequence[Run], running: Sequence[Run]) -> float:
    """Between how many run now, and how many ran on average in the later half of the time so far."""
    now, runs = running[0].end, [*ended, *running]
    span = max(1, (now - min(run.start for run in runs)) / 2)
    lately = sum(max(0, run.end - max(run.start, now - span)) for run in runs) / span
    return (len(running) + lately) / 2
