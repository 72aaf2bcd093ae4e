"""What is added to findings before they are presented: incidents, the site's verdict on their fixes, and deadlines."""

import heapq
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines, Diagnosis
from handlers.core.ports.pool import PoolError
from handlers.core.ports.store import StoreError
from handlers.diagnosis.incidents import with_incidents
from handlers.diagnosis.vetting import vetted
from handlers.present.deadlines import deadline_sentence
from rules.model.job import Job, Status, columns
from rules.model.sorting import grouped
from rules.policy.deadlines import Outlook

log = logging.getLogger(__name__)

_MOST_FINDINGS = 12
_MOST_TRIED, _MOST_RUNNING = 25, 2000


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
        return ctx.services.forecaster.outlook(tried, ctx.now, ctx.rulebook.site.limits) if tried else Outlook()
    except PoolError:
        return None


def first_deadline(ctx: Context, jobs: Sequence[Job]) -> str:
    """As a sentence, or nothing if no policy will hit these jobs."""
    return deadline_sentence(ctx, jobs, deadlines_of(ctx, [jobs]))


def _longest_waiting(jobs: Sequence[Job]) -> list[Job]:
    """Jobs of one cluster and state fall under the same limit, so the one that has been so longest is hit first.

    Running jobs differ in their machines and their use of the CPU, so many more of those are tried.
    """
    jobs = [
        job for job in jobs if job.in_queue and job.is_live and job.status not in (Status.REMOVED, Status.COMPLETED)
    ]
    oldest: dict[object, tuple[float, Job]] = {}
    for job, since in zip(jobs, *columns(jobs, "EnteredCurrentStatus"), strict=True):
        kind = job.key if job.status is Status.RUNNING else (job.schedd.name, job.id.cluster, job.status)
        since = since if type(since) is int else 0
        if kind not in oldest or since < oldest[kind][0]:
            oldest[kind] = since, job
    return [
        job
        for state, own in grouped(oldest.values(), lambda entry: entry[1].status).items()
        for _, job in heapq.nsmallest(_MOST_RUNNING if state is Status.RUNNING else _MOST_TRIED, own, key=itemgetter(0))
    ]
