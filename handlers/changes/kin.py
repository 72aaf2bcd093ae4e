"""What belongs to the jobs that a change names: a DAG's nodes, and a cluster's factory."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from handlers.core.reply import Refusal
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import Located, gap_notes
from rules.campaigns.identity import is_manager
from rules.model.finding import Change
from rules.model.job import Job, JobId, Schedd, by_schedd, having

FACTORY_ATTRIBUTES = (
    "JobBatchName",
    "JobMaterializeNextProcId",
    "JobMaterializePaused",
    "JobMaterializePauseReason",
    "TotalSubmitProcs",
)


def with_nodes(ctx: Context, located: Located, change: Change, attributes: Sequence[str]) -> Located:
    """DAGMan passes on nothing but its removal, so whoever names a DAG means its queued nodes, inner DAGs' too."""
    jobs = {job.key: job for job in located.jobs}
    found = list(located.jobs) if change.then != "remove" else []
    while managers := [job for job in found if is_manager(job)]:
        found = [node for node in nodes_of(ctx, managers, attributes) if node.key not in jobs]
        jobs |= {node.key: node for node in found}
    return Located(list(jobs.values()), located.notes)


def nodes_of(ctx: Context, managers: Sequence[Job], attributes: Sequence[str] = ()) -> list[Job]:
    nodes: list[Job] = []
    for schedd, own in by_schedd(managers).items():
        accounts, clusters = list({job.account for job in own}), [job.id.cluster for job in own]
        selection = Selection(accounts=accounts, where={"DAGManJobId": clusters})
        found = ctx.pool.queue(selection, [*brief_attributes(ctx), *attributes], on=[schedd])
        if found.gaps:
            raise Refusal("I could not list the DAG's nodes.", *gap_notes(found.gaps))
        nodes += found.jobs
    return nodes


def factories_of(ctx: Context, jobs: Sequence[Job], change: Change) -> list[Job]:
    """For jobs that were named as whole clusters. Without its factory a cluster would go on, or stay paused."""
    made = by_schedd(job for job in having(jobs, "JobMaterializeNextProcId") if not job.id.is_factory)
    return [
        factory
        for schedd, own in made.items()
        for factory in factories(ctx, {job.id.cluster for job in own}, [schedd], change)
    ]


def factories(ctx: Context, clusters: set[int], on: Sequence[Schedd] | None, change: Change) -> list[Job]:
    if not clusters or change.then not in ("remove", "release", "hold"):
        return []
    found = ctx.pool.queue(Selection(ids=list(map(JobId.of_factory, clusters))), FACTORY_ATTRIBUTES, on=on).jobs
    paused = int(change.then == "release")  # other values mean that it has ended, or is in error
    return [job for job in found if change.then == "remove" or (job.ad.integer("JobMaterializePaused") or 0) == paused]
