"""A job's memory over time, from the bot's own samples or from its event log."""

from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Curve, Diagnosis
from handlers.core.ports.pool import PoolError
from handlers.core.ports.store import StoreError
from handlers.core.reply import Part
from handlers.lookup.files import event_log, events_in
from rules.model.finding import Finding
from rules.model.job import Job, Status
from rules.model.usage import Usage
from rules.runs.growth import growth_finding
from rules.runs.progress import run_time
from rules.runs.trend import FEWEST_READINGS, Reading, Trend, trend_of, trend_of_log
from rules.text.units import duration, megabytes


def curve_of(ctx: Context, job: Job) -> Curve:
    """Samples come first where they are enough, since anyone may see them."""
    start = job.ad.number("JobCurrentStartDate") or job.entered_at
    sampled = Trend()
    with suppress(StoreError):
        samples = ctx.store.samples.of(job.key) if job.is_live else []
        sampled = trend_of(
            Reading(each.at - start, each.memory) for each in samples if each.memory and each.at >= start
        )
    if sampled.shape != "unknown":
        return Curve(job, sampled)
    running_for = run_time(job, ctx.now) if job.status is Status.RUNNING else None
    logged = trend_of_log(events_in(ctx, event_log(ctx, job), job), running_for or 0)
    return Curve(job, logged, owner_only=True) if len(logged.readings) > len(sampled.readings) else Curve(job, sampled)


def growing(ctx: Context, curve: Curve) -> Finding:
    finding = growth_finding(ctx.rulebook, curve.trend, Usage(curve.job.ad).memory_request, [curve.job])
    return replace(finding, owner_only=curve.owner_only)


def with_growth(ctx: Context, finding: Finding) -> Diagnosis:
    """A job that ran out of memory while it was still growing gains nothing from a somewhat larger request."""
    if finding.cause != "memory-exceeded" or not finding.jobs:
        return Diagnosis([finding])
    curve = curve_of(ctx, finding.jobs[0])
    if curve.trend.shape != "growing":
        return Diagnosis([finding], curves=[curve])
    return Diagnosis([growing(ctx, curve), replace(finding, advice=(), fixes=())], curves=[curve])


def chart(ctx: Context, curve: Curve) -> list[Part]:
    job, trend = curve.job, curve.trend
    if len(trend.readings) < FEWEST_READINGS:
        return []
    request = Usage(job.ad).memory_request
    words = f"Memory {trend.sparkline} {megabytes(trend.at(0))} to {megabytes(trend.at(1))} in {duration(trend.span)}"
    words += f"; it asked for {megabytes(request)}" if request else ""
    picture = b""
    if not ctx.in_terminal:
        with suppress(PoolError):
            picture = ctx.services.inspector.memory_chart(f"Memory of {job.id}", trend.readings, request)
    return [Part("chart" if picture else "text", words, content=picture, owner_only=curve.owner_only)]
