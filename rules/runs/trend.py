"""Whether a run's memory levels off or keeps growing."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, median_low
from typing import Literal, NamedTuple

from rules.runs.eventlog import Event, runs
from rules.text.units import HOUR, MINUTE

FEWEST_READINGS = 6
TREND_WINDOW = HOUR  # how far back `crossing` is given samples
_SHORTEST_WINDOW, _REACH = 5 * MINUTE, 2 * HOUR
_NOTICEABLE = 0.02  # of the peak, in a quarter of the run
_LEAST_GAIN_MB = 5
_BARS = "▁▂▃▄▅▆▇█"
_BARS_SHOWN = 24


class Reading(NamedTuple):
    seconds: float  # into the run
    memory: float  # MB


@dataclass(frozen=True)
class Trend:
    shape: Literal["growing", "level", "unknown"] = "unknown"
    readings: tuple[Reading, ...] = ()
    rate: float = 0  # MB a second, if it is growing

    @property
    def peak(self) -> float:
        return max((reading.memory for reading in self.readings), default=0)

    @property
    def span(self) -> float:
        return self.readings[-1].seconds - self.readings[0].seconds if self.readings else 0

    def at(self, share: float) -> float:
        return self.reading_at(share).memory

    def reading_at(self, share: float) -> Reading:
        """After this share of the span. Memory is reported when it changes, so the last reading stands."""
        moment = self.readings[0].seconds + share * self.span
        return self.readings[bisect_right(self.readings, moment, key=lambda reading: reading.seconds) - 1]

    @property
    def sparkline(self) -> str:
        levels = (self.at(step / (_BARS_SHOWN - 1)) / (self.peak or 1) for step in range(_BARS_SHOWN))
        return "".join(_BARS[round(level * (len(_BARS) - 1))] for level in levels)


def _slopes(marks: Iterable[tuple[float, float]]) -> list[float]:
    return [(after - before) / (end - start) for (start, before), (end, after) in pairwise(marks)]


def _keeps_up(slopes: Sequence[float]) -> bool:
    """One jump, or growth that levels off, is no trend."""
    return min(slopes) > 0 and slopes[-1] >= slopes[0] / 2


def crossing(points: Sequence[tuple[float, float]], allowed: float) -> float | None:
    """When steady growth reaches `allowed`, if that is soon."""
    if len(points) < 3 or points[-1][0] - points[0][0] < _SHORTEST_WINDOW:
        return None
    if not _keeps_up(slopes := _slopes([points[0], points[len(points) // 2], points[-1]])):
        return None
    remaining = (allowed - points[-1][1]) / median_low(slopes)
    return points[-1][0] + remaining if remaining <= _REACH else None


def trend_of(readings: Iterable[Reading], until: float = 0) -> Trend:
    """`until` is how far the run is known to have gone. Its first quarter is start-up, and is not judged."""
    points = sorted(dict(readings).items())
    if len(points) < FEWEST_READINGS:
        return Trend(readings=tuple(Reading(*point) for point in points))
    usual_gap = median(later[0] - earlier[0] for earlier, later in pairwise(points))
    if until > points[-1][0] + 3 * usual_gap:
        points.append((until, points[-1][1]))
    curve = Trend(readings=tuple(Reading(*point) for point in points))
    gains = [curve.at((quarter + 1) / 4) - curve.at(quarter / 4) for quarter in (1, 2, 3)]
    noticeable = max(_NOTICEABLE * curve.peak, _LEAST_GAIN_MB)
    if min(gains) >= noticeable and _keeps_up(gains):
        slopes = _slopes(curve.reading_at(quarter / 4) for quarter in (1, 2, 3, 4))
        return Trend("growing", curve.readings, median_low(slopes))  # thrown neither by a jump nor by coarse readings
    return Trend("level", curve.readings) if abs(gains[-1]) < noticeable else curve


def trend_of_log(events: Sequence[Event], running_for: float = 0) -> Trend:
    """Of one job's latest run. If that has ended or has just begun, an earlier one that tells more will do."""
    trends = []
    for age, run in enumerate(reversed(runs(events))):
        start = run[0].at
        readings = [Reading(event.at - start, memory) for event in run if (memory := event.memory)]
        trends.append(trend_of(readings, max(run[-1].at - start, 0 if age else running_for)))
    return next((trend for trend in trends if len(trend.readings) >= FEWEST_READINGS), next(iter(trends), Trend()))
