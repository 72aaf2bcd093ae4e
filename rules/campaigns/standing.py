"""How many of a campaign's jobs are in each state."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from rules.campaigns.identity import Campaign, cluster_of, is_manager, outcome
from rules.model import reruns
from rules.model.job import ACTIVE, Job, Status, present_in, remembered, values_in
from rules.model.sorting import grouped
from rules.runs.records import Outcome

ATTRIBUTES = ("TotalSubmitProcs", "JobMaterializeNextProcId", "DAG_NodesTotal", "DAG_NodesDone", "DAG_NodesFailed")

# Worst first. to come: not materialized, or not submitted by DAGMan. unseen: gone from the queue, and not in history.
State = Literal["failed", "held", "cancelled", "running", "idle", "to come", "unseen", "done"]
_ORDER: tuple[State, ...] = get_args(State)


@dataclass(frozen=True)
class Standing:
    campaign: Campaign
    jobs: Mapping[State, Sequence[Job]]  # without a DAG's managers
    counts: Counter[State]  # of nodes, for a DAG
    manager: Job | None = None

    def of(self, *states: State) -> list[Job]:
        return [job for state in states for job in self.jobs.get(state, ())]

    @property
    def all_jobs(self) -> list[Job]:
        return self.of(*_ORDER)

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def is_going(self) -> bool:
        """Whether it gets further by itself."""
        if self.manager:
            return state_of(self.manager) in ("running", "idle")
        return bool(self.of("running", "idle"))

    @property
    def has_failed_as_a_dag(self) -> bool:
        return self.manager is not None and state_of(self.manager) == "failed"

    @property
    def ended_at(self) -> float:
        """When its last job so far did."""
        ended = [*self.of("done", "failed", "cancelled"), *filter(None, [self.manager])]
        return max((job.left_at for job in ended), default=0)


@remembered
def state_of(job: Job) -> State:
    match outcome(job):
        case None:
            return "held" if job.status is Status.HELD else "running" if job.status in ACTIVE else "idle"
        case Outcome.SUCCEEDED:
            return "done"
        case Outcome.CANCELLED:
            return "cancelled"
    return "cancelled" if "OtherJobRemoveRequirements" in job.ad.text("RemoveReason") else "failed"


def standing_of(campaign: Campaign, jobs: Sequence[Job], nodes: Mapping[str, State] | None = None) -> Standing:
    """`jobs` are the latest tries. `nodes` are states that DAGMan's log gives."""
    if campaign.kind == "dag":
        return _of_dag(campaign, jobs, nodes or {})
    by_state = grouped(jobs, state_of)
    counts = Counter({state: len(own) for state, own in by_state.items()})
    is_rerun = present_in(jobs, reruns.OF_CLUSTER)
    for (_, _, cluster), own in grouped(jobs, _first_cluster if is_rerun else lambda job: job.key[:3]).items():
        originals = [job for job in own if job.id.cluster == cluster]
        total = _largest(originals, "TotalSubmitProcs")
        made = _largest([job for job in originals if job.in_queue], "JobMaterializeNextProcId")
        counts["to come"] += max(0, total - (made or total))
        counts["unseen"] += max(0, (made or total) - len(own))
    return Standing(campaign, by_state, +counts)


def _first_cluster(job: Job) -> tuple[str, str, int]:
    return job.schedd.pool, job.schedd.name, reruns.origin(job).cluster


def _largest(jobs: Sequence[Job], attribute: str) -> int:
    [values] = values_in(jobs, attribute)
    return max((int(each) for each in values if isinstance(each, int | float)), default=0)


def _of_dag(campaign: Campaign, jobs: Sequence[Job], nodes: Mapping[str, State]) -> Standing:
    """An inner DAG is one node. A POST script can overrule a job, so DAGMan's own verdict comes first."""
    runs = set(map(cluster_of, campaign.runs))
    manager = next((job for job in jobs if cluster_of(job) in runs), None)
    verdict = state_of(manager) if manager else None

    def state(job: Job) -> State:
        own = state_of(job)
        if verdict == "done":
            return "done"
        if nodes and manager and not job.in_queue and job.ad.integer("DAGManJobId") == manager.id.cluster:
            return nodes.get(job.ad.text("DAGNodeName"), own)
        is_earlier = manager is not None and job.id.cluster < manager.id.cluster
        return "to come" if is_earlier and own in ("failed", "cancelled") else own

    work = [job for job in jobs if cluster_of(job) not in runs]
    outer = (job for job in work if not runs or (job.schedd, job.ad.integer("DAGManJobId")) in runs)
    counts = Counter(min(map(state, own), key=_ORDER.index) for own in grouped(outer, cluster_of).values())
    if manager:
        unknown = max(0, (manager.ad.integer("DAG_NodesTotal") or 0) - counts.total())
        long_done = (manager.ad.integer("DAG_NodesDone") or 0) - counts["done"]
        long_done = unknown if verdict == "done" else min(max(0, long_done), unknown)
        counts["done"] += long_done
        counts["to come"] += unknown - long_done
        _overrule(counts, manager, sum(each == "failed" for each in nodes.values()))
    return Standing(campaign, grouped((job for job in work if not is_manager(job)), state), +counts, manager)


def _overrule(counts: Counter[State], manager: Job, logged: int) -> None:
    """Some nodes fail though their job went well, or before they have one."""
    failed = max(logged, manager.ad.integer("DAG_NodesFailed") or 0)
    if (unseen := failed - counts["failed"] - counts["cancelled"]) <= 0 or manager.status is Status.REMOVED:
        return
    done = manager.ad.integer("DAG_NodesDone")
    after_a_job = min(unseen, max(0, counts["done"] - done)) if done is not None else 0
    before_one = min(unseen - after_a_job, counts["to come"])
    counts["done"] -= after_a_job
    counts["to come"] -= before_one
    counts["failed"] += after_a_job + before_one
