"""Warnings about a change that its jobs' own ads give, with no daemon asked."""

import math
import re
from collections.abc import Iterator, Sequence

from handlers.core.plan import Batch
from rules.expr.requirements import dropped_defaults
from rules.model.edits import DISK, MEMORY, NOUNS, PROXY_EXPIRY, REQUIREMENTS, STREAMS, amount_of
from rules.model.job import Job, Schedd
from rules.model.job_edits import why_not_streamed
from rules.model.usage import Usage
from rules.text.units import duration, listing

_FORGOT_THE_UNIT = 10  # a size that shrinks so many times over


def cautions(groups: Sequence[tuple[Batch, Sequence[Job]]], now: float) -> Iterator[str]:
    ended = {(job.schedd, job.id.cluster) for _, jobs in groups for job in jobs if job.id.is_factory}
    for batch, jobs in groups:
        yield from (*_sizes(batch, jobs), *_requirements(batch), *_proxy(batch, jobs, now), *_kin(batch, jobs, ended))


def memory_used(job: Job) -> float:
    return job.ad.number("ResidentSetSize_RAW") or 0


def disk_used(job: Job) -> float:
    return job.ad.number("DiskUsage_RAW") or 0


def proxy_expiry(job: Job) -> float:
    return job.ad.number(PROXY_EXPIRY) or math.inf


def fixed_memory(batch: Batch, job: Job) -> Iterator[str]:
    """For a job whose whole ad has been read."""
    needs = batch.new.get(REQUIREMENTS) or job.ad.stored(REQUIREMENTS) or ""
    fixed = re.search(r"\bMemory\s*>=?\s*\d+", needs, re.IGNORECASE)
    if MEMORY in batch.new and fixed and MEMORY.lower() not in needs.lower():
        yield f"{job.id} requires {fixed[0]}, which does not follow {MEMORY}. Review that clause too."


def _sizes(batch: Batch, jobs: Sequence[Job]) -> Iterator[str]:
    for name, measure in ((MEMORY, memory_used), (DISK, disk_used)):
        if batch.new.get(name, "").isdigit():
            job, new = max(jobs, key=measure), int(batch.new[name])
            used = Usage(job.ad).memory if name == MEMORY else Usage(job.ad).disk
            if used and used > new:
                yield f"{job.id} has already used {amount_of(name, used)} of {NOUNS[name]}, which is more than that."
            elif (old := job.ad.integer(name) or 0) > new and (
                batch.then == "release" or old >= _FORGOT_THE_UNIT * new
            ):
                yield f"This lowers {name} from {amount_of(name, old)} to {amount_of(name, new)}."


def _requirements(batch: Batch) -> Iterator[str]:
    if REQUIREMENTS in batch.new and (lost := dropped_defaults(batch.old[REQUIREMENTS], batch.new[REQUIREMENTS])):
        yield f"This drops the {listing(lost, 7)} {'clause' if len(lost) == 1 else 'clauses'} that HTCondor added."


def _proxy(batch: Batch, jobs: Sequence[Job], now: float) -> Iterator[str]:
    expiry = min(map(proxy_expiry, jobs))
    if batch.then == "release" and PROXY_EXPIRY not in batch.new and expiry < now:
        yield (
            f"Your proxy still looks expired ({duration(now - expiry)} ago). Renew it first, if you have not: "
            "HTCondor shows a new date only once a job runs."
        )


def _kin(batch: Batch, jobs: Sequence[Job], ended: set[tuple[Schedd, int]]) -> Iterator[str]:
    """What else follows from the change, or does not."""
    for job in jobs:
        if "JobMaterializeDigestFile" in job.ad and batch.new:
            yield f"Cluster {job.id.cluster} makes its jobs a few at a time. Those not yet made keep the old values."
        elif (
            "JobMaterializeDigestFile" in job.ad
            and batch.then == "remove"
            and (job.schedd, job.id.cluster) not in ended
        ):
            yield f"Cluster {job.id.cluster} will make its next jobs. To end it, say: remove {job.id.cluster}"
        if batch.then == "remove" and batch.manages_dag:
            yield f"{job.id} manages a DAG, so removing it removes the DAG's nodes too."
        for name in STREAMS if batch.new.keys() & STREAMS and "true" in batch.new.values() else ():
            if why := why_not_streamed(name, job.ad):
                yield f"I leave {name} alone where {why}."
        if batch.new and job.ad.text("RoutedToJobId"):
            yield "A job that has been routed keeps running as its copy, which this edit does not reach."
        if batch.then == "remove" and job.ad.text("RoutedBy"):
            yield "A job router's copy that is removed is routed again. To be rid of it, remove its source job."
