"""A source job and the copy that a job router made of it."""

from collections.abc import Sequence

from rules.model.job import Job, present_in

ATTRIBUTES = ("RoutedToJobId", "RoutedFromJobId", "RouteName", "RoutedBy", "Managed", "GridJobId")


def without_copies(jobs: Sequence[Job]) -> Sequence[Job]:
    """A source job and its routed copy count as one. A copy whose source is not among the jobs stays."""
    sources = {(job.owner, str(job.id), copy) for job in jobs if (copy := job.ad.get("RoutedToJobId"))}
    if not sources:
        return jobs
    return [job for job in jobs if (job.owner, job.ad.text("RoutedFromJobId"), str(job.id)) not in sources]


def real_work(jobs: Sequence[Job]) -> Sequence[Job]:
    """Without copies, and without the jobs that only prove whose an account is."""
    if not present_in(jobs, "RoutedToJobId", "ChatLink"):
        return jobs
    return without_copies([job for job in jobs if "ChatLink" not in job.ad])
