"""Which of a user's jobs a question means, where it gives no id."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import HOLDS
from handlers.diagnosis import idle
from handlers.lookup.locate import Located
from handlers.lookup.owned import owned_history, owned_jobs
from rules.campaigns import runs
from rules.campaigns.identity import is_manager
from rules.model.job import Job, Status
from rules.runs.exits import went_wrong

_STOPPED = (Status.IDLE, Status.HELD)


def jobs_meant(ctx: Context, asked: Invocation) -> Located:
    located = _candidates(ctx, asked)
    jobs, traits = located.jobs, asked.jobs.traits
    if "dag" in traits:
        jobs = [job for job in jobs if is_manager(job)] or jobs
        jobs = [job for job in jobs if "failed" in traits and went_wrong(job)] or jobs
    if "gpu" in traits:
        jobs = [job for job in jobs if job.ad.number("RequestGPUs")] or jobs
    if "slow" in traits:
        jobs = [job for job in jobs if job.status is Status.RUNNING and not is_manager(job)] or jobs
    return replace(located, jobs=_latest(jobs) if "latest" in traits else jobs)


def _latest(jobs: Sequence[Job]) -> list[Job]:
    """The cluster that the user submitted last. A DAG submits its nodes itself."""
    by_hand = [job for job in jobs if "DAGManJobId" not in job.ad] or jobs
    newest = max(by_hand, key=lambda job: (job.ad.number("QDate") or 0, job.id), default=None)
    return [job for job in jobs if newest and (job.schedd, job.id.cluster) == (newest.schedd, newest.id.cluster)]


def _candidates(ctx: Context, asked: Invocation) -> Located:
    """Those in the state asked about, or if there are none, whatever the user has."""
    traits, status = set(asked.jobs.traits), asked.jobs.status
    located = Located([])
    if "gone" in traits:  # a job leaves the queue however it ends
        past = owned_history(ctx, asked)
        located = replace(past, jobs=[*filter(went_wrong, past.jobs)] or _latest(past.jobs))
    elif status is Status.HELD:
        located = owned_jobs(ctx, asked, [status], settled=HOLDS)
    elif status is Status.IDLE:
        located = owned_jobs(ctx, asked, _STOPPED, idle.ATTRIBUTES, HOLDS)
    elif status is Status.REMOVED:
        located = owned_history(ctx, asked, [status])
    elif "to size" in traits:
        past = owned_history(ctx, asked, [Status.COMPLETED])
        located = replace(past, jobs=_latest([job for job in past.jobs if not went_wrong(job)]))
    elif "failed" in traits and not traits & {"dag", "latest"}:
        both = _joined(owned_jobs(ctx, asked, HOLDS, settled=HOLDS), owned_history(ctx, asked))
        located = replace(both, jobs=[job for job in both.jobs if job.in_queue or went_wrong(job)])
    elif "slow" in traits:
        located = owned_jobs(ctx, asked, [Status.RUNNING], runs.ATTRIBUTES)
    if located.jobs:
        return located
    queued = owned_jobs(ctx, asked, (), idle.ATTRIBUTES, HOLDS)
    may_have_left = status is Status.REMOVED or traits & {"failed", "ended", "latest"}
    return _joined(queued, owned_history(ctx, asked)) if may_have_left or not queued.jobs else queued


def _joined(queued: Located, past: Located) -> Located:
    jobs = {job.key: job for job in [*queued.jobs, *past.jobs]}
    return Located(list(jobs.values()), list(dict.fromkeys([*queued.notes, *past.notes])))
