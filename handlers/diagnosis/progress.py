"""All that is worth knowing of one campaign."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines, Diagnosis
from handlers.core.reply import Reply
from handlers.diagnosis import false_successes
from handlers.diagnosis.dag_verdicts import failures_beside_jobs, node_states
from handlers.diagnosis.enrich import deadlines_of
from handlers.diagnosis.laggards import HUNG, lagging
from handlers.diagnosis.narrowing import failures
from handlers.diagnosis.vetting import vetted
from handlers.lookup import files
from handlers.lookup.campaigns import jobs_of
from handlers.present.deadlines import deadline_sentence
from handlers.present.progress import Progress, present_progress
from rules.campaigns import runs
from rules.campaigns.estimate import Estimate
from rules.campaigns.identity import Campaign
from rules.campaigns.outlook import end_of
from rules.campaigns.standing import Standing, standing_of
from rules.model.finding import Finding
from rules.model.job import Job
from rules.model.sorting import grouped
from rules.text.units import clip

_MOST_FORECAST = 25


def examined(ctx: Context, campaign: Campaign) -> tuple[Standing, Diagnosis]:
    """With its jobs read for any question about it. The remarks say what could not be read."""
    located = jobs_of(ctx, campaign)
    now = standing_of(campaign, located.jobs)
    if (now.is_going or now.has_failed_as_a_dag) and (nodes := node_states(ctx, now.manager)):
        now = standing_of(campaign, located.jobs, nodes)
    return now, Diagnosis(remarks=located.notes)


def progress_of(ctx: Context, campaign: Campaign, *, by_cause: bool = False) -> Reply:
    return present_progress(ctx, progress_in(ctx, campaign), by_cause=by_cause)


def progress_in(ctx: Context, campaign: Campaign) -> Progress:
    now, unread = examined(ctx, campaign)
    done, of_held = now.of("done"), ctx.meanwhile(deadlines_of, [now.of("held")])
    late = lagging(ctx, now.of("running"), done)
    hung = [job for each in late if each.rule == HUNG for job in each.jobs]
    end = end_of(now, {job.key for job in hung}, ctx.now)
    doubts = doubts_about(ctx, now)
    return Progress(
        now,
        end,
        stopped=vetted(ctx, one_each(failures(ctx, now.of("failed", "held")))),
        late=late,
        doubtful=doubts.findings,
        limit=_limit_ahead(ctx, now, end, [job for each in late for job in each.jobs], of_held.result()),
        last_output=_last_line(ctx, hung[0]) if hung else "",
        of_scripts=failures_beside_jobs(ctx, now.manager) if now.manager and now.counts["failed"] else (),
        remarks=[*doubts.remarks, *unread.remarks],
    )


def doubts_about(ctx: Context, now: Standing) -> Diagnosis:
    return false_successes.false_successes(ctx, now.of("done"), now.of("failed", "held", "running", "cancelled"))


def one_each(findings: Sequence[Finding]) -> list[Finding]:
    """Each job under one cause, and each cause once. The commonest comes first."""
    causes = {job.key: (each, job) for each in sorted(findings, key=_most_jobs)[::-1] for job in each.jobs}
    groups = grouped(causes.values(), lambda pair: (pair[0].cause, pair[0].title, pair[0].owner_only, pair[1].status))
    joined = (
        replace(min((each for each, _ in own), key=_most_jobs), jobs=tuple(sorted((job for _, job in own), key=_id)))
        for own in groups.values()
    )
    return sorted(joined, key=_most_jobs)


def _most_jobs(finding: Finding) -> int:
    return -len(finding.jobs)


def _id(job: Job) -> tuple[int, int]:
    return job.id


def _limit_ahead(ctx: Context, now: Standing, end: Estimate | str, late: Sequence[Job], of_held: Deadlines) -> str:
    """The first limit that held jobs will meet, or that running ones may not finish before."""
    running = [*late[:_MOST_FORECAST], *sorted(now.of("running"), key=lambda job: job.entered_at)[:_MOST_FORECAST]]
    times = sorted(run.seconds for run in runs.runs_of(now.of("done") if running else [], ctx.now))
    at_risk = now.of("held")
    outlook = deadlines_of(ctx, [running])
    for job in running:
        if outlook is None:
            at_risk.append(job)
        elif deadline := outlook.deadlines.get(job.key):
            age, left = runs.age(job, ctx.now), deadline.at - ctx.now
            longer = times[bisect(times, age) :]
            needs = runs.quantile(longer, 0.9) - age if longer else age
            outlasts_proxy = deadline.topic == "proxy" and isinstance(end, Estimate) and left < end.latest
            at_risk += [job] * (left < needs or outlasts_proxy or job in late)
    return deadline_sentence(ctx, at_risk, None if outlook is None or of_held is None else outlook | of_held)


def _last_line(ctx: Context, job: Job) -> str:
    """Only where that takes no call to its machine."""
    is_in_place = job.ad.flag("StreamOut") or job.ad.text("ShouldTransferFiles") == "NO"
    lines = files.read(ctx, job, "Out", 2000).text.strip().splitlines() if is_in_place else []
    return clip(lines[-1], 120) if lines else ""
