"""A source job and the copy that a job router made of it."""

from collections.abc import Sequence

from rules.model.job import Job

ATTRIBUTES = ("RoutedToJobId", "RoutedFromJobId", "RouteName", "RoutedBy", "Managed", "GridJobId")


def without_copies(jobs: Sequence[Job]) -> Sequence[Job]:
    """A source job and its routed copy count as one. A copy whose source is not among the jobs stays."""
    sources = {(job.owner, str(job.id), copy) for job in jobs if (copy := job.ad.values.get("RoutedToJobId"))}
    if not sources:
        return jobs
    return [job for job in jobs if (job.owner, job.ad.text("RoutedFromJobId"), str(job.id)) not in sources]
