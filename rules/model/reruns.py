"""A rerun is a new job that names the one that it stands for, so that the two count as one piece of work."""

from collections.abc import Iterable

from rules.model.job import Job, JobId, JobKey, Status

ATTRIBUTES = OF_CLUSTER, OF_PROC, ROUND = "RerunOfCluster", "RerunOfProc", "RerunRound"


def origin(job: Job) -> JobId:
    """The job that was first submitted for this work, on the same schedd."""
    cluster, proc = job.ad.integer(OF_CLUSTER), job.ad.integer(OF_PROC)
    return job.id if cluster is None or proc is None else JobId(cluster, proc)


def round_of(job: Job) -> int:
    """How often the owner has rejected a success of this work, and had it run again."""
    return job.ad.integer(ROUND) or 0


def work_of(job: Job) -> tuple[str, JobKey]:
    """Anyone can write any marker, so it counts only among one owner's jobs."""
    return job.owner, JobKey(job.schedd.pool, job.schedd.name, *origin(job))


def latest_tries(jobs: Iterable[Job]) -> list[Job]:
    """For each piece of work, of its last round: a success, or else one that may yet succeed, or else the newest."""
    best: dict[object, Job] = {}
    for job in jobs:
        known = best.get(work := work_of(job))
        best[work] = job if known is None else max(known, job, key=_rank)
    return list(best.values())


def _rank(job: Job) -> tuple[object, ...]:
    ad = job.ad
    exited_well = not ad.flag("ExitBySignal") and ad.integer("ExitCode") in (None, ad.get("JobSuccessExitCode") or 0)
    is_open = job.status not in (Status.COMPLETED, Status.REMOVED)
    # A rerun from the submit file makes every job again, and removes those that are not wanted.
    was_dropped = origin(job) != job.id and "(by user " in ad.text("RemoveReason") and not ad.get("NumJobStarts")
    succeeded = job.status is Status.COMPLETED and exited_well
    return 0 if was_dropped else round_of(job), succeeded, is_open, not was_dropped, job.id
