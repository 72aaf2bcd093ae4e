"""Which jobs belong together: a batch name, a cluster, a DAG with its rescue runs, or one run of a workflow tool."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.model import reruns, workflows
from rules.model.codes import Universe
from rules.model.job import Job, Schedd, Status, remembered
from rules.model.sorting import grouped
from rules.runs.records import OUTCOME, WORKFLOW_RUN, Outcome, outcome_of

_IN_EVERY_AD = ("Owner", "User", "JobBatchName", "DAGManJobId", "DAGNodeName", "JobUniverse", "QDate", "Cmd")
OF_QUEUED = (*_IN_EVERY_AD, reruns.OF_CLUSTER, *workflows.ATTRIBUTES)
OF_FINISHED = (*_IN_EVERY_AD, reruns.OF_CLUSTER, "Iwd", WORKFLOW_RUN, OUTCOME)

Kind = Literal["batch", "cluster", "dag", "workflow"]
Cluster = tuple[Schedd, int]


class AtHand(NamedTuple):
    """What was read to find a campaign, and has all its jobs among others."""

    queued: Sequence[Job] | None = None
    finished: Sequence[Job] | None = None
    read_at: float = math.inf  # the queued ones


@dataclass(frozen=True)
class Campaign:
    kind: Kind
    name: str
    clusters: Sequence[Job]  # one job stands for each, oldest first
    last_left: float = 0  # when a job of it last left the queue
    at_hand: AtHand = field(default=AtHand(), compare=False, repr=False)

    @property
    def is_active(self) -> bool:
        return any(job.in_queue for job in self.clusters)

    @property
    def is_of_workers(self) -> bool:
        """Its jobs take tasks until they are stopped."""
        return (self.kind, self.name) == ("workflow", "dask")

    @property
    def submitted(self) -> float:
        return _age(self.clusters[0])[0]

    @property
    def runs(self) -> list[Job]:
        """A DAG's managers, oldest first, without those of inner DAGs."""
        return [job for job in self.clusters if is_manager(job) and "DAGManJobId" not in job.ad]


@remembered
def is_manager(job: Job) -> bool:
    return job.ad.get("JobUniverse") == Universe.SCHEDULER and (
        "DAG_NodesTotal" in job.ad or job.ad.text("Cmd").endswith("condor_dagman")
    )


def managers_among(jobs: Sequence[Job]) -> list[Job]:
    return [*filter(is_manager, jobs)]


def firsts_of_clusters(jobs: Iterable[Job]) -> list[Job]:
    """One job of each, which is in the queue if any is. Jobs of one cluster mostly come together."""
    firsts: dict[object, Job] = {}
    last = None
    for job in jobs:
        if last and job.id[0] == last.id[0] and job.schedd is last.schedd and job.in_queue is last.in_queue:
            continue
        if not firsts.setdefault(cluster := job.key[:3], last := job).in_queue and job.in_queue:
            firsts[cluster] = job
    return list(firsts.values())


def cluster_of(job: Job) -> Cluster:
    return job.schedd, job.id.cluster


def outcome(job: Job) -> Outcome | None:
    """None while it has not ended."""
    if recorded := job.ad.text(OUTCOME):
        return Outcome(recorded)
    return outcome_of(job) if job.status in (Status.COMPLETED, Status.REMOVED) else None


def step_name(job: Job) -> str:
    """Of a DAG's node, or of a Snakemake job, which is its rule's name and its number."""
    return job.ad.text("DAGNodeName") or (
        job.ad.text("JobBatchName") if run_of_tool(job).startswith("snakemake/") else ""
    )


def campaigns_of(jobs: Iterable[Job], at_hand: AtHand | None = None) -> list[Campaign]:
    """Those still in the queue first, and then the newest. One job of each cluster is enough."""
    firsts: dict[Cluster, Job] = {}
    left: dict[Cluster, float] = {}
    for job in jobs:
        if (known := firsts.get(cluster := cluster_of(job))) is None or (job.in_queue and not known.in_queue):
            firsts[cluster] = job
        if not job.in_queue:
            left[cluster] = max(job.left_at, left.get(cluster, 0))
    keys: dict[Cluster, tuple[Kind, str, Hashable]] = {}
    unfinished: dict[Hashable, int] = {}  # by a DAG's file: the first of the runs that a rescue would carry on
    ordered = sorted(firsts.values(), key=_age)
    for job in ordered:
        name = job.ad.text("JobBatchName")
        parent = job.ad.integer("DAGManJobId") or job.ad.integer(reruns.OF_CLUSTER)
        key: tuple[Kind, str, Hashable]
        if parent and (job.schedd, parent) in keys and firsts[job.schedd, parent].owner == job.owner:
            key = keys[job.schedd, parent]
        elif "DAGManJobId" in job.ad:
            key = "dag", _dag_name(name, parent), (job.schedd, parent)
        elif is_manager(job):
            file = job.schedd, job.owner, job.ad.text("Iwd"), _dag_name(name, job.id.cluster)
            key = "dag", file[-1], (job.schedd, unfinished.setdefault(file, job.id.cluster))
            if outcome(job) in (Outcome.SUCCEEDED, None):
                del unfinished[file]
        elif run := run_of_tool(job):
            key = "workflow", run.partition("/")[0], run
        elif name:
            key = "batch", name, job.schedd.pool
        else:
            key = "cluster", f"cluster {parent or job.id.cluster}", job.schedd
        keys[cluster_of(job)] = key
    groups = grouped(ordered, lambda job: (*keys[cluster_of(job)], job.owner))
    found = [
        Campaign(kind, name, own, max(left.get(cluster_of(job), 0) for job in own), at_hand or AtHand())
        for (kind, name, *_), own in groups.items()
    ]
    return sorted(found, key=lambda each: (each.is_active, _age(each.clusters[-1])), reverse=True)


def latest_tries(campaign: Campaign, jobs: Sequence[Job]) -> list[Job]:
    """Without the jobs that a retry, a rescue run or a rerun has taken the place of."""
    steps: dict[Cluster, tuple[str, ...]] = {}
    for job in campaign.clusters:  # two inner DAGs may use the same names
        if name := step_name(job):
            steps[cluster_of(job)] = (*steps.get((job.schedd, job.ad.integer("DAGManJobId") or 0), ()), name)
    steps |= dict.fromkeys(map(cluster_of, campaign.runs), ())
    newest = {step: cluster for cluster, step in steps.items()}
    replaced = {cluster for cluster, step in steps.items() if newest[step] != cluster}
    current = sorted((job for job in jobs if not replaced or cluster_of(job) not in replaced), key=lambda job: job.id)
    return reruns.latest_tries(current) if any(reruns.OF_CLUSTER in job.ad for job in campaign.clusters) else current


def _age(job: Job) -> tuple[float, int]:
    return job.ad.number("QDate") or 0, job.id.cluster


@remembered
def run_of_tool(job: Job) -> str:
    return job.ad.text(WORKFLOW_RUN) or (workflows.workflow_run(job.ad) if job.in_queue else "")


def _dag_name(batch_name: str, manager: int | None) -> str:
    """DAGMan calls its batch FILE+CLUSTER, unless it is given a name."""
    return batch_name.removesuffix(f"+{manager}") or f"DAG {manager}"
