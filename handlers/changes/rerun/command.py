"""Finds the jobs that a rerun means, and hands them to whatever can run them again."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from handlers.changes.rerun.dag import is_of_a_dag, rerun_dag
from handlers.changes.rerun.fixes import Fixer, as_asked, with_enough_memory
from handlers.changes.rerun.preview import left_out, preview
from handlers.changes.rerun.tools import leave_to_tool
from handlers.changes.rerun.work import Work, has_succeeded, latest_tries, ordered_jobs, queued_and_past, why_not_again
from handlers.changes.rights import check_owner, need_link
from handlers.changes.targets import change_jobs, without_spared
from handlers.core.change_request import RerunRequest, order
from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.payloads import LinkFirst
from handlers.core.ports.pool import Selection
from handlers.core.reply import Ambiguous, Part, Refusal, Reply, note
from handlers.core.request import Click
from handlers.diagnosis.narrowing import failures, narrowed
from handlers.diagnosis.progress import doubts_about, examined
from handlers.lookup.ads import brief_attributes
from handlers.lookup.campaigns import campaigns_meant, exactly, with_name_resolved
from handlers.lookup.locate import Located, locate, refs_of
from handlers.lookup.owned import owned_history
from handlers.present.buttons import change_button
from handlers.send.audit import refusals_recorded
from rules.campaigns.identity import campaigns_of
from rules.model.finding import Change, Finding
from rules.model.job import Job, JobKey, Status, by_schedd
from rules.model.reruns import work_of
from rules.model.sorting import grouped
from rules.reruns.tools import tool_of
from rules.runs.exits import went_wrong
from rules.runs.records import WORKFLOW_RUN
from rules.text.units import clip, listing

_MOST_OFFERED = 5
_MOST_LEFT_OUT = 4


def rerun(ctx: Context, asked: Invocation) -> Reply:
    named = {(ref.cluster, ref.proc) for ref in asked.jobs.refs}
    asked = with_name_resolved(ctx, asked, certain=True)
    if asked.jobs.status is Status.HELD:  # they are still in the queue, where they can simply go on
        return change_jobs(ctx, replace(asked, change=replace(asked.change or Change(), then="release")))
    if asked.jobs.status in (Status.IDLE, Status.RUNNING) or "slow" in asked.jobs.traits:
        raise Refusal("I rerun only jobs that have ended. To stop running ones and start them again, say restart.")
    located = _find(ctx, asked)
    check_owner(ctx, located.jobs)
    located = replace(located, jobs=_without_their_tries(located.jobs, asked.jobs.spared))
    fixer = partial(as_asked, ctx, asked)
    if located.jobs and all(map(is_of_a_dag, located.jobs)):
        if asked.jobs.spared:
            raise Refusal("I cannot leave jobs out of a DAG's rerun: its rescue file decides what runs.")
        return rerun_dag(ctx, max(located.jobs, key=lambda job: job.id), fixer)
    jobs, others = _failed_among(ctx, located.jobs, _in_doubt(ctx, [job for job in located.jobs if job.id in named]))
    lines = left_out(others)[:_MOST_LEFT_OUT]
    if not jobs:
        held = [job for job in located.jobs if job.status is Status.HELD]
        release = [change_button("Release", held, replace(asked.change or Change(), then="release"))] if held else []
        raise Refusal(" ".join(["There is nothing to run again.", *lines]), *located.notes, buttons=release)
    if asked.jobs.states == (Status.REMOVED,):
        jobs = [job for job in jobs if job.status is Status.REMOVED]
    if not (jobs := narrowed(ctx, jobs, asked.jobs)):
        raise Refusal("None of those jobs was removed.", *located.notes)
    lines = [] if asked.jobs.cause or asked.jobs.machine else lines  # nobody expects the others then
    lines += [f"{listing([*map(str, asked.jobs.spared)], 5)}, as you asked."] if asked.jobs.spared else []
    return _offer(ctx, jobs, fixer, [*(note(f"Left out: {line}") for line in lines), *located.notes])


def open_rerun(ctx: Context, wanted: RerunRequest, click: Click) -> Reply:
    """A Rerun button. It does not go stale, since each job's latest try takes its place."""
    with refusals_recorded(ctx, "pressed a rerun button"):
        need_link(ctx, LinkFirst(Invocation("rerun", _selector(wanted))))
        changes = ordered_jobs(ctx, wanted, _attributes(ctx))
        check_owner(ctx, list(changes))
        by_key = {latest.key: changes[job] for job, latest in latest_tries(ctx, list(changes)).items() if latest is job}

        def fixer(jobs: Sequence[Job], causes: Sequence[Finding]) -> dict[Job, Change]:
            return with_enough_memory(ctx, {job: by_key.get(job.key, Change()) for job in jobs}, causes)

        if all(map(is_of_a_dag, changes)):
            return rerun_dag(ctx, next(iter(changes)), fixer)
        jobs, others = _failed_among(ctx, list(changes))
        if not jobs:
            raise Refusal(" ".join(["There is nothing to run again.", *left_out(others)]))
        return _offer(ctx, jobs, fixer, [note(f"Left out: {line}") for line in left_out(others)])


def _without_their_tries(jobs: Sequence[Job], spared: Sequence[JobRef]) -> list[Job]:
    """Any other try of a job that is spared would bring it back."""
    work = set(map(work_of, {*jobs} - {*without_spared(jobs, spared)}))
    return [job for job in jobs if work_of(job) not in work] if work else [*jobs]


def _selector(wanted: RerunRequest) -> JobSelector:
    places = (place for each in wanted.orders for place in each.where)
    refs = (JobRef(run[0], None, f"{pool}/{name}") for pool, name, runs in places for run in runs)
    return JobSelector(tuple(dict.fromkeys(refs)))


def _attributes(ctx: Context) -> list[str]:
    return [*brief_attributes(ctx), WORKFLOW_RUN, "LastRemoteHost", "RequestCpus", "NumJobStarts"]


def _find(ctx: Context, asked: Invocation) -> Located:
    """A cluster that is named counts with all its jobs, in the queue and gone."""
    meant, notes = asked.jobs, list[Part]()
    if meant.refs or (ctx.topic and not meant.user and not (meant.mine and meant.number != "job")):
        located = locate(ctx, asked, certain=True)
        found, notes, refs = located.jobs, list(located.notes), refs_of(ctx, asked)
    else:
        found = _failed_lately(ctx, asked)
        refs = [JobRef(cluster) for cluster in {job.id.cluster for job in found}]
    clusters, jobs = {ref.cluster for ref in refs if ref.proc is None}, list[Job]()
    for schedd, own in by_schedd(found).items():
        ids = [job.id for job in own if job.id.cluster not in clusters]
        selection = Selection(ids, list(clusters & {job.id.cluster for job in own}))
        jobs += queued_and_past(ctx, selection, _attributes(ctx), schedd, ctx.now - ctx.settings.history)
    return Located(jobs or found, notes)


def _failed_lately(ctx: Context, asked: Invocation) -> Sequence[Job]:
    """Those of the one campaign that has any."""
    located = owned_history(ctx, asked, attributes=_attributes(ctx))
    latest = latest_tries(ctx, [job for job in located.jobs if went_wrong(job) and "ChatLink" not in job.ad])
    failed = sorted({each for each in latest.values() if went_wrong(each)}, key=lambda job: -job.left_at)
    failed = [job for job in failed if is_of_a_dag(job) or "dag" not in asked.jobs.traits]
    if not (campaigns := campaigns_of(failed)):
        raise Refusal("I found no failed or removed job that still needs running.", *located.notes)
    if len(campaigns) > 1 and "latest" not in asked.jobs.traits:
        buttons = [
            replace(asked, jobs=replace(asked.jobs, refs=_clusters(each.clusters)), message="").button(each.name)
            for each in campaigns[:_MOST_OFFERED]
        ]
        names = listing([clip(each.name, 40) for each in campaigns])
        raise Ambiguous(f"Jobs of {names} have failed in the last day. Which shall I rerun?", buttons=buttons)
    return campaigns[0].clusters


def _clusters(jobs: Sequence[Job]) -> tuple[JobRef, ...]:
    return tuple(dict.fromkeys(JobRef(job.id.cluster, None, f"{job.schedd.pool}/{job.schedd.name}") for job in jobs))


def _in_doubt(ctx: Context, named: Sequence[Job]) -> set[JobKey]:
    """Those that exited with 0, and that `progress` flags. It takes their siblings to tell."""
    successes, flagged = [job for job in named if has_succeeded(job)], set[JobKey]()
    for campaign in campaigns_meant(ctx, Invocation("progress", exactly(successes))).all if successes else []:
        doubts = doubts_about(ctx, examined(ctx, campaign)[0])
        flagged |= {job.key for finding in doubts.findings for job in finding.jobs}
    return flagged & {job.key for job in successes}


def _failed_among(ctx: Context, jobs: Sequence[Job], in_doubt: Collection[JobKey] = ()) -> tuple[list[Job], Work]:
    """The latest try of each that still needs running, and why the others that a person might expect are left out."""
    failed, others = dict[object, Job](), Work()
    any_failed = any(map(went_wrong, jobs))
    firsts: dict[object, tuple[Job, Job]] = {}  # a job that was tried three times is still one job
    for job, latest in sorted(latest_tries(ctx, jobs).items(), key=lambda pair: pair[0].id):
        firsts.setdefault(latest.key, (job, latest))
    for job, latest in firsts.values():
        if latest.key in in_doubt or not (why := why_not_again(latest, is_another=latest.key != job.key)):
            failed[latest.key] = latest
        elif went_wrong(job) or job.status is Status.HELD or not any_failed:
            others.leave_out(job, why)
    return list(failed.values()), others


def _offer(ctx: Context, jobs: Sequence[Job], fixer: Fixer, notes: Sequence[Part]) -> Reply:
    if len({(is_of_a_dag(job), tool_of(job)) for job in jobs}) > 1 or is_of_a_dag(jobs[0]):
        raise Refusal("Some of those jobs belong to a DAG or a workflow tool, and some do not. Name one campaign.")
    causes = failures(ctx, jobs)
    changes = fixer(jobs, causes)
    if tool_of(jobs[0]):
        return leave_to_tool(ctx, changes, causes)
    alike = grouped(jobs, lambda job: repr(changes[job])).values()
    return preview(ctx, RerunRequest([order(own, changes[own[0]]) for own in alike]), causes, notes)
