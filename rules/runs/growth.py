"""Memory that rises without levelling off."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.rulebook import Rulebook, Values
from rules.model.finding import Finding
from rules.model.job import Job
from rules.runs.trend import Trend


def threatens(trend: Trend, request_mb: float | None) -> bool:
    """Whether it reaches the request if the job runs twice as long again as it has."""
    return bool(request_mb and trend.peak + 2 * trend.span * trend.rate >= request_mb)


def growth_finding(rulebook: Rulebook, trend: Trend, request_mb: float | None, jobs: Sequence[Job]) -> Finding:
    """The trend, and so the fixes, are the first job's."""
    figures: Values = {"rate": trend.rate, "first": trend.at(0), "peak": trend.peak, "span": trend.span}
    finding = rulebook.finding("memory-growing", jobs[:1], request=request_mb, state=jobs[0].status.word, **figures)
    return replace(finding, jobs=tuple(jobs))
