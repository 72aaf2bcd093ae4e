"""How much of a job's ad is asked for, and reading the rest when it is needed."""

from collections.abc import Sequence
from itertools import chain

from handlers.core.context import Context
from handlers.core.ports.pool import MOST_FOLLOWED, Selection
from handlers.lookup import routed
from rules.model import job_edits, reruns, usage
from rules.model.job import Job, Status, by_schedd
from rules.policy import deadlines
from rules.policy.clauses import own_policies
from rules.runs import exits, records, start_loops

_BRIEF = (
    *("EnteredCurrentStatus", "QDate", "JobBatchName", "DAGManJobId", "JobUniverse"),
    *("HoldReason", "HoldReasonCode", "HoldReasonSubCode", "RemoveReason", "x509UserProxyExpiration"),
    *("DAGNodeName", "DAG_NodesTotal", "TotalSubmitProcs", "JobMaterializeNextProcId", "JobMaterializePaused"),
    *("JobMaterializePauseReason", "ChatLink", "JobFinishedHookDone"),
)


def brief_attributes(ctx: Context, *, for_hold_causes: bool = False) -> list[str]:
    """Enough to sort many jobs by state and cause. Each one that the jobs have adds some 3% to a listing's time."""
    subjects = [usage.ATTRIBUTES, exits.ATTRIBUTES, deadlines.ATTRIBUTES, routed.ATTRIBUTES, ctx.rulebook.attributes]
    subjects += [job_edits.RETRY_ATTRIBUTES, reruns.ATTRIBUTES]
    return [*_BRIEF, *chain.from_iterable(subjects), *(() if for_hold_causes else start_loops.ATTRIBUTES)]


def recorded_attributes(ctx: Context) -> list[str]:
    """All that is kept of a finished job."""
    return records.kept([*brief_attributes(ctx), *ctx.rulebook.quoted_attributes])


def records_suffice(ctx: Context) -> bool:
    """Not if a site's rule quotes a job's arguments or environment."""
    return records.can_keep(ctx.rulebook.quoted_attributes)


def in_full(ctx: Context, jobs: Sequence[Job]) -> list[Job]:
    """With all that a diagnosis needs. The record of a finished job has that, and spares its schedd a scan."""

    def needs_its_ad(job: Job) -> bool:
        has_own_policy = job.status is Status.REMOVED and bool(own_policies(job.ad))
        return job.in_queue or has_own_policy or not records_suffice(ctx)

    ads = [job for job in jobs if needs_its_ad(job)]
    brief = [job for job in jobs if not (needs_its_ad(job) or records.is_full(job))]
    read = {job.key: job for job in (*reread(ctx, ads), *reread(ctx, brief, recorded_attributes(ctx)))}
    return [read.get(job.key, job) for job in jobs]


def whole(ctx: Context, job: Job) -> Job:
    return reread(ctx, [job])[0]


def reread(ctx: Context, jobs: Sequence[Job], attributes: Sequence[str] | None = None) -> list[Job]:
    """The jobs with these attributes too, or whole. One that has changed state or cannot be read stays as it is."""
    wanted = None if attributes is None else [*brief_attributes(ctx), *attributes]
    fresh: dict[object, Job] = {(job.key, job.status): job.whole for job in jobs if job.whole}
    for job in jobs:
        job.is_followed |= len(jobs) <= MOST_FOLLOWED
    for schedd, own in by_schedd(job for job in jobs if job.partial and job.is_live and not job.whole).items():
        found: list[Job] = []
        if queued := [job for job in own if job.in_queue]:
            found += ctx.pool.queue(Selection.of(queued), wanted, on=[schedd], limit=len(queued)).jobs
        if ids := [job.id for job in own if not job.in_queue]:
            since = ctx.now - ctx.settings.history
            found += ctx.pool.history(Selection(ids=ids), wanted, on=[schedd], since=since, limit=len(ids)).jobs
        fresh |= {(job.key, job.status): job for job in found}
    return [fresh.get((job.key, job.status), job) for job in jobs]
