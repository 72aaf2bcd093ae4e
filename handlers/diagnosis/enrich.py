"""What is added to findings before they are presented: incidents, the site's verdict on their fixes, and deadlines."""

import heapq
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines, Diagnosis
from handlers.core.ports.pool import PoolError
from handlers.core.ports.store import StoreError
from handlers.diagnosis.incidents import with_incidents
from handlers.diagnosis.vetting import vetted
from handlers.present.deadlines import deadline_sentence
from rules.model.job import Job, Status, columns
from rules.model.sorting import grouped

log = logging.getLogger(__name__)

_MOST_FINDINGS = 12
_MOST_TRIED = 25


def enriched(ctx: Context, diagnosis: Diagnosis) -> Diagnosis:
    try:
        diagnosis = with_incidents(ctx, diagnosis)
    except StoreError:  # it is not worth the answer
        log.exception("left out the incidents")
    deadlines = deadlines_of(ctx, (finding.jobs for finding in diagnosis.findings[:_MOST_FINDINGS]))
    return replace(diagnosis, findings=vetted(ctx, diagnosis.findings), deadlines=deadlines)


def deadlines_of(ctx: Context, groups: Iterable[Sequence[Job]]) -> Deadlines:
    """Enough of them to tell which job of each group a policy hits first."""
    tried = list({job.key: job for jobs in groups for job in _longest_waiting(jobs)}.values())
    try:
        return ctx.services.forecaster.deadlines(tried, ctx.now, ctx.rulebook.site.limits) if tried else {}
    except PoolError:
        return None


def first_deadline(ctx: Context, jobs: Sequence[Job]) -> str:
    """As a sentence, or nothing if no policy will hit these jobs."""
    return deadline_sentence(ctx, jobs, deadlines_of(ctx, [jobs]))


def _longest_waiting(jobs: Sequence[Job]) -> list[Job]:
    """Jobs of one cluster and state fall under the same limit, so the one that has been so longest is hit first."""
    jobs = [
        job for job in jobs if job.in_queue and job.is_live and job.status not in (Status.REMOVED, Status.COMPLETED)
    ]
    oldest: dict[object, tuple[float, Job]] = {}
    for job, since in zip(jobs, *columns(jobs, "EnteredCurrentStatus"), strict=True):
        kind, since = (job.schedd.name, job.id.cluster, job.status), since if type(since) is int else 0
        if kind not in oldest or since < oldest[kind][0]:
            oldest[kind] = since, job
    by_state = grouped(oldest.values(), lambda entry: entry[1].status).values()
    return [job for own in by_state for _, job in heapq.nsmallest(_MOST_TRIED, own, key=lambda entry: entry[0])]
