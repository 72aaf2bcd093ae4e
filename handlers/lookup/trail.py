"""Finds the other half of a routed pair. Ids repeat across schedds, so the two must name each other."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from handlers.core.context import Context
from handlers.core.ports.pool import Found, Gap, Selection
from handlers.lookup.router_state import Survey
from rules.model.job import Job, JobId, JobKey, Schedd, by_schedd

TO, FROM = "RoutedToJobId", "RoutedFromJobId"


@dataclass(frozen=True)
class Partners:
    of: dict[JobKey, Job]
    gaps: Sequence[Gap] = ()


def named_in(job: Job, attribute: str) -> JobId | None:
    """The owner can put anything in these attributes."""
    value = job.ad.text(attribute)
    return JobId.parse(value) if value and re.fullmatch(r"\d{1,10}\.\d{1,7}", value, re.ASCII) else None


def is_routed(job: Job) -> bool:
    """RoutedToJobId stays after the router has let go of the job."""
    return job.in_queue and bool(named_in(job, TO)) and job.ad.text("Managed") == "External"


def survey_of(ctx: Context, source: Schedd) -> Survey | None:
    return next((Survey(ctx, router) for router in ctx.services.routers.serving([source])), None)


def copies_of(ctx: Context, sources: Sequence[Job], attributes: Sequence[str] | None) -> Partners:
    found: dict[JobKey, Job] = {}
    gaps: list[Gap] = []
    for schedd, jobs in by_schedd(sources).items():
        survey = survey_of(ctx, schedd)
        if survey and not survey.destination:
            continue
        on = [survey.destination] if survey and survey.destination else None
        partners = _partners(ctx, jobs, TO, FROM, attributes, on)
        found |= partners.of
        gaps += partners.gaps
    return Partners(found, gaps)


def sources_of(ctx: Context, copies: Sequence[Job]) -> Partners:
    return _partners(ctx, copies, FROM, TO, None, None)


def _partners(
    ctx: Context, jobs: Sequence[Job], there: str, back: str, attributes: Sequence[str] | None, on: list[Schedd] | None
) -> Partners:
    wanted = {(named_in(job, there), job.id, job.owner): job for job in jobs}
    partners: dict[JobKey, Job] = {}

    def missing() -> Selection:
        ids = [other for (other, _, _), job in wanted.items() if other and job.key not in partners]
        return Selection(ids=ids, defined=[back])

    def take(found: Found) -> None:
        for other in found.jobs:
            if (named := named_in(other, back)) and (job := wanted.get((other.id, named, other.owner))):
                partners.setdefault(job.key, other)

    if not missing().ids:
        return Partners({})
    take(found := ctx.pool.queue(missing(), attributes, on=on, limit=len(jobs)))
    gaps = list(found.gaps)
    if (rest := missing()).ids and found.answered:
        since = ctx.now - ctx.settings.history
        take(found := ctx.pool.history(rest, attributes, on=found.answered, since=since, limit=len(rest.ids)))
        gaps += found.gaps
    return Partners(partners, gaps if missing().ids else ())
