"""The answer to "which jobs failed" begins with their ids."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Part, headline
from handlers.present.jobs import states
from rules.model.job import Job, Status
from rules.runs.exits import went_wrong
from rules.text.units import agree, count, listing

_MOST_NAMED = 10
_LAGGING = ("job-stalled", "job-slow")
_NOT_JOBS = ("machine", "machines", "site", "sites", "host", "node", "nodes", "file", "files", "requirement", "clause")


def asks_which(asked: Invocation) -> bool:
    return asked.says("which", "list", "ids") and not asked.says(*_NOT_JOBS)


def picked(jobs: Sequence[Job], meant: JobSelector) -> Sequence[Job]:
    """Those that the question describes, and none if it describes none. They have been narrowed by cause."""
    if "slow" in meant.traits:
        return [job for job in jobs if job.status is Status.RUNNING]
    if meant.cause:
        return jobs
    if meant.states:
        return [job for job in jobs if job.status is meant.status]
    return [job for job in jobs if went_wrong(job) or job.status is Status.HELD] if "failed" in meant.traits else []


def with_ids(diagnosis: Diagnosis, jobs: Sequence[Job], meant: JobSelector) -> Diagnosis:
    """More than fit a line or two come as a file, each with its cause."""
    if "slow" in meant.traits:
        jobs = [job for finding in diagnosis.findings if finding.cause in _LAGGING for job in finding.jobs]
        if not jobs:
            lead = headline("I see none that hangs. A campaign's progress also shows those that are only slow.")
            return replace(diagnosis, lead=[lead, *diagnosis.lead])
        what = f"{count(len(jobs), 'job')} {agree(len(jobs), 'lags')} behind"
    else:
        what = states(jobs)
    ordered = sorted(jobs, key=lambda job: job.id)
    lead = headline(f"{what}: {listing([job.id for job in ordered], _MOST_NAMED)}.")
    file = [_as_a_file(diagnosis, ordered)] if ordered[_MOST_NAMED:] else []
    return replace(diagnosis, lead=[lead, *diagnosis.lead], remarks=[*diagnosis.remarks, *file])


def _as_a_file(diagnosis: Diagnosis, jobs: Sequence[Job]) -> Part:
    titles = {job.key: each.title for each in reversed(diagnosis.findings) for job in each.jobs}
    lines = "".join(f"{job.id}  {titles.get(job.key, job.status.word)}\n" for job in jobs)
    is_private = any(each.owner_only for each in diagnosis.findings)
    return Part("file", "jobs.txt", content=lines.encode(), owner_only=is_private)
