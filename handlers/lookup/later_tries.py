"""Failed jobs whose work a rerun has since done."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.lookup.ads import brief_attributes
from rules.model import reruns
from rules.model.job import Job, by_schedd
from rules.runs.exits import went_wrong


def made_good(ctx: Context, jobs: Sequence[Job]) -> dict[Job, Job]:
    """Each with the rerun that succeeded."""
    failed = [job for job in jobs if job.is_live and not job.in_queue and went_wrong(job)]
    later: list[Job] = []
    for schedd, own in by_schedd(failed).items():
        origins = list({reruns.origin(job).cluster for job in own})
        selection = Selection(accounts=list({job.account for job in own}), where={reruns.OF_CLUSTER: origins})
        since = min(job.left_at for job in own)
        later += ctx.pool.history(selection, brief_attributes(ctx), on=[schedd], since=since).jobs
    done = {reruns.work_of(job): job for job in reruns.latest_tries([*failed, *later]) if not went_wrong(job)}
    return {job: done[work] for job in failed if (work := reruns.work_of(job)) in done}
