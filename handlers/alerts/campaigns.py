"""Alerts for a whole campaign: most of its first jobs fail alike, its DAG has failed, or some of its jobs hang."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from handlers.alerts.alert import Alert, PoolScan
from handlers.core.alert_records import SentAlert, campaign_tag, job_tag, schedd_tag
from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation
from handlers.core.invocation import runs as runs_command
from handlers.core.ports.pool import Selection
from handlers.core.reply import Message, Refusal, headline, text
from handlers.diagnosis.laggards import hung_among
from handlers.diagnosis.narrowing import failures
from handlers.diagnosis.progress import examined, one_each, progress_of
from handlers.lookup.campaigns import campaigns_of_accounts, selector_for
from handlers.present.jobs import name_by_batch, name_jobs
from handlers.present.progress import failure_card, laggard_buttons, remainder
from handlers.send.people import by_recipient, reach_of
from rules.campaigns import runs
from rules.campaigns.identity import OF_FINISHED, Campaign, campaigns_of, cluster_of, is_manager
from rules.campaigns.outlook import FEWEST_FAILURES, dying
from rules.campaigns.runs import CpuReading
from rules.campaigns.standing import Standing
from rules.model.finding import Finding
from rules.model.job import Job, Schedd, Status
from rules.model.sorting import grouped
from rules.runs.records import OUTCOME, Outcome
from rules.text.units import HOUR, MINUTE, agree, clip

_MOST_FAILURES_READ, _MOST_LOOKED_INTO, _MOST_KINDS_OF_QUIET = 5000, 20, 200


def with_campaign_alerts(services: Services, scan: PoolScan, sent: Mapping[str, Sequence[SentAlert]]) -> PoolScan:
    """Each goes to whoever is told of its first job."""
    ctx = _reader(services)
    told = {tag for own in sent.values() for each in own if each.kind == "dying" for tag in each.told}
    failed = _reachable(services, [job for schedd in scan.departed for job in _just_failed(ctx, scan, schedd)])
    alerts = [*_failed_dags(failed), *_dying(ctx, failed, told)]
    for schedd, queue in scan.queues.items():
        alerts += _hung(ctx, schedd, queue.jobs) if scan.windows[schedd].thorough else []
    jobs = {job.key: job for job in (*(alert.jobs[0] for alert in alerts), *scan.jobs)}
    of_jobs = {alert.jobs[0].key: alert for alert in alerts}
    return replace(scan, jobs=list(jobs.values()), of_campaigns=of_jobs) if alerts else scan


def _reader(services: Services) -> Context:
    """It may see every job, and words nothing."""
    return replace(services.own_context(), staff=True)


def _reachable(services: Services, jobs: Sequence[Job]) -> list[Job]:
    return list({job.key: job for own in by_recipient(reach_of(services, jobs)).values() for job in own}.values())


def _just_failed(ctx: Context, scan: PoolScan, schedd: Schedd) -> list[Job]:
    selection = Selection(where={OUTCOME: [Outcome.FAILED.value, Outcome.REMOVED.value]})
    attributes, since = [*OF_FINISHED, "TotalSubmitProcs", "RoutedFromJobId"], scan.windows[schedd].left_since
    found = ctx.pool.history(selection, attributes, on=[schedd], since=since, limit=_MOST_FAILURES_READ)
    return [job for job in found.jobs if "RoutedFromJobId" not in job.ad]


def _failed_dags(failed: Sequence[Job]) -> Iterator[Alert]:
    for job in failed:
        if is_manager(job) and "DAGManJobId" not in job.ad and job.status is Status.COMPLETED:
            title, tag = f"DAG {job.id.cluster} has failed", job_tag(job)
            yield Alert("dag-failed", tag, title, [job], {tag: 1}, partial(_of_dag, job))


def _of_dag(manager: Job, ctx: Context) -> Message | None:
    """Nothing if a rescue run has begun meanwhile."""
    campaign = _around(ctx, manager) or campaigns_of([manager])[0]
    if campaign.runs and campaign.runs[-1].key != manager.key:
        return None
    told = progress_of(ctx, campaign, by_cause=True)
    rescue = runs_command("Rerun…", "rerun", [manager])
    return Message(
        told.parts,
        [*told.buttons[:1], rescue] if not told.cards else [],
        cards=told.cards,
        footer=told.footer,
        mark=told.mark,
    )


def _around(ctx: Context, job: Job) -> Campaign | None:
    with suppress(Refusal):
        found = campaigns_of_accounts(ctx, [job.account]).all
        return next((each for each in found if cluster_of(job) in map(cluster_of, each.clusters)), None)
    return None


def submission_tag(job: Job) -> str:
    """A batch that is submitted again, after a fix, is news again."""
    is_a_batch = (job.ad.integer("TotalSubmitProcs") or 0) >= FEWEST_FAILURES and "DAGManJobId" not in job.ad
    return f"{campaign_tag(job)}#{int((job.ad.number('QDate') or 0) // (10 * MINUTE)) if is_a_batch else ''}"


def _dying(ctx: Context, failed: Sequence[Job], told: set[str]) -> Iterator[Alert]:
    """The queue is asked only about campaigns whose finished jobs look bad."""
    untold = [(tag, own) for tag, own in grouped(failed, submission_tag).items() if tag not in told]
    suspects = (each for each in sorted(untold, key=lambda each: -len(each[1])) if _ends_badly(ctx, each[1]))
    for _, (tag, own) in zip(range(_MOST_LOOKED_INTO), suspects, strict=False):
        if not (campaign := _around(ctx, own[0])):
            continue
        standing, unread = examined(ctx, campaign)
        alike = dying(standing, _submitted_since(own), ctx.now)
        # Once it has ended, its removals or its DAG's failure say it all.
        is_news = standing.is_going or (alike and alike[0].status is Status.COMPLETED and campaign.kind != "dag")
        if alike and is_news and not (unread.remarks and not standing.is_going):
            title = f"{clip(campaign.name, 40)} is failing"
            yield Alert("dying", tag, title, alike, {tag: 1}, partial(_of_dying, standing, alike))


def _submitted_since(failed: Sequence[Job]) -> float:
    is_one_by_one = submission_tag(failed[0]).endswith("#")
    return min(job.ad.number("QDate") or 0 for job in failed) - (HOUR if is_one_by_one else MINUTE)


def _ends_badly(ctx: Context, failed: Sequence[Job]) -> bool:
    first = failed[0]
    selection = Selection(accounts=[first.account], where={"Cmd": [first.ad.get("Cmd")]} if "Cmd" in first.ad else {})
    if not submission_tag(first).endswith("#"):
        selection = Selection(clusters=list({job.id.cluster for job in failed if job.schedd == first.schedd}))
    tallies = ctx.pool.tally_history(selection, [OUTCOME], on=[first.schedd], since=_submitted_since(failed)).tallies
    counts = {each.values[OUTCOME]: each.count for each in tallies}
    bad = counts.get(Outcome.FAILED.value, 0) + counts.get(Outcome.REMOVED.value, 0)
    return bad >= max(FEWEST_FAILURES, counts.get(Outcome.SUCCEEDED.value, 0))


def _of_dying(standing: Standing, alike: Sequence[Job], ctx: Context) -> Message:
    campaign, ended = standing.campaign, len(standing.of("done", "failed"))
    name, selector = clip(campaign.name, 40), selector_for(campaign)
    causes = one_each(failures(ctx, alike))[:2]
    lead = (
        f"{name} is failing: {len(alike):,} of the first {ended:,} jobs"
        if standing.is_going
        else f"{name} has failed: {len(alike):,} of {ended:,} jobs"
    )
    parts = [headline(f"{lead} ended in the same way."), text(remainder(standing))]
    cards = [failure_card(ctx, each, standing.of("done")) for each in causes]
    cards = [
        replace(
            card,
            parts=[*card.parts, replace(text(each.summary), owner_only=each.owner_only)],
            buttons=card.buttons[-1:],
        )
        for card, each in zip(cards, causes, strict=True)
    ]
    hold = [Invocation("hold", selector).button("Hold the rest…", style="primary")] * standing.is_going
    return Message(parts, [*hold, Invocation("progress", selector).button("Progress")], cards=cards, mark="stopped")


def _hung(ctx: Context, schedd: Schedd, scanned: Sequence[Job]) -> Iterator[Alert]:
    running = (job for job in scanned if job.status is Status.RUNNING and "RemoteUserCpu" in job.ad)
    old = (job for job in running if runs.age(job, ctx.now) > runs.SHORTEST_HANG)
    quiet = _reachable(ctx.services, [job for job in old if runs.cpu_share(job, ctx.now) < runs.BUSY])
    _take_readings(ctx, schedd, quiet)
    for finding in hung_among(ctx, quiet, _MOST_KINDS_OF_QUIET):
        jobs, stages = finding.jobs, dict.fromkeys(map(job_tag, finding.jobs), 1)
        yield Alert("hung", campaign_tag(jobs[0]), f"{name_jobs(jobs)} hung", jobs, stages, partial(_of_hung, finding))


def _take_readings(ctx: Context, schedd: Schedd, jobs: Sequence[Job]) -> None:
    store, key = ctx.store.alerts.cpu, schedd_tag(schedd)
    before, after = store.read(key).get(key, {}), {}
    for job in jobs:
        last, seconds = before.get(job_tag(job)), runs.cpu_time(job)
        after[job_tag(job)] = last.then(seconds, ctx.now) if last else CpuReading(seconds, ctx.now)
    if before or after:
        store.keep(after or None, ctx.now, key)


def _of_hung(finding: Finding, ctx: Context) -> Message:
    jobs = finding.jobs
    parts = [headline(f"{name_by_batch(jobs)} {agree(len(jobs), 'looks')} hung."), text(f"Probably: {finding.summary}")]
    return Message([*parts, *map(text, finding.advice)], laggard_buttons(jobs), mark="warning")
