"""Running jobs that hang, or take far longer than their siblings."""

from collections.abc import Sequence
from contextlib import suppress

from handlers.core.alert_records import job_tag, schedd_tag
from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.ports.store import StoreError
from rules.campaigns import runs
from rules.campaigns.identity import run_of_tool
from rules.campaigns.runs import CpuReading
from rules.model import reruns
from rules.model.finding import Finding
from rules.model.job import Job, JobKey, Value, by_schedd
from rules.model.sorting import grouped
from rules.runs.records import OUTCOME, WORKFLOW_RUN, Outcome

HUNG = "running-hung"
_MOST_SIBLINGS = 500


def lagging(ctx: Context, running: Sequence[Job], done: Sequence[Job]) -> list[Finding]:
    """The hung ones first. Both need runs.ATTRIBUTES."""
    if not running:
        return []
    siblings, readings = grouped(done, runs.kin), _readings(ctx, running)
    hung, slow = [], []
    for kin, own in grouped(running, runs.kin).items():
        found = runs.laggards(own, siblings.get(kin, []), readings, ctx.now)
        hung += [_finding(ctx, HUNG, found.hung, found.usual, readings)] if found.hung else []
        slow += [_finding(ctx, "running-straggler", found.slow, found.usual, {})] if found.slow else []
    return [*hung, *slow]


def hung_among(ctx: Context, running: Sequence[Job], most_kinds: int) -> list[Finding]:
    """Looks up the siblings only of jobs that use little CPU."""
    old = [job for job in running if job.is_live and runs.can_lag(job) and runs.age(job, ctx.now) > runs.SHORTEST_HANG]
    readings = _readings(ctx, old)
    quiet = (
        job
        for job in old
        if "RemoteUserCpu" in job.ad
        and (runs.cpu_share(job, ctx.now) < runs.QUIET or runs.has_stalled(job, readings.get(job.key), ctx.now))
    )
    kinds = list(grouped(quiet, runs.kin).values())[:most_kinds]
    return [each for own in kinds for each in lagging(ctx, own, _siblings(ctx, own[0])) if each.rule == HUNG]


def _siblings(ctx: Context, job: Job) -> Sequence[Job]:
    where: dict[str, list[Value]] = {OUTCOME: [Outcome.SUCCEEDED.value]}
    if run := run_of_tool(job):
        where[WORKFLOW_RUN] = [run]
    elif name := job.ad.text("JobBatchName"):
        where["JobBatchName"] = [name]
    clusters = [] if len(where) > 1 else [reruns.origin(job).cluster]
    selection = Selection(accounts=[job.account], clusters=clusters, where=where)
    attributes = [*(name for name in runs.ATTRIBUTES if name != "RemoteHost"), "Owner", WORKFLOW_RUN]
    since = ctx.now - ctx.settings.history
    return ctx.pool.history(selection, attributes, on=[job.schedd], since=since, limit=_MOST_SIBLINGS).jobs


def _readings(ctx: Context, jobs: Sequence[Job]) -> dict[JobKey, CpuReading]:
    found: dict[JobKey, CpuReading] = {}
    with suppress(StoreError):
        for schedd, own in by_schedd(jobs).items():
            for kept in ctx.store.alerts.cpu.read(schedd_tag(schedd)).values():
                found |= {job.key: reading for job in own if (reading := kept.get(job_tag(job)))}
    return found


def _finding(ctx: Context, rule: str, jobs: Sequence[Job], usual: float, readings: dict[JobKey, CpuReading]) -> Finding:
    first, reading = jobs[0], readings.get(jobs[0].key)
    stalled = ctx.now - reading.since if reading and runs.has_stalled(first, reading, ctx.now) else 0
    age, share = runs.age(first, ctx.now), round(100 * runs.cpu_share(first, ctx.now))
    return ctx.rulebook.finding(rule, jobs, age=age, usual=usual, share=share, stalled=stalled)
