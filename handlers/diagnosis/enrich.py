"""What is added to findings before they are presented: incidents, the site's verdict on their fixes, and deadlines."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines, Diagnosis
from handlers.core.ports.pool import FEWEST_KEPT, PoolError
from handlers.core.ports.store import StoreError
from handlers.diagnosis.incidents import with_incidents
from handlers.diagnosis.vetting import vetted
from handlers.present.deadlines import deadline_sentence
from rules.model.job import Job, Status
from rules.policy.foremost import kinds_of, oldest_of_clusters

log = logging.getLogger(__name__)

_MOST_FINDINGS = 12


def enriched(ctx: Context, diagnosis: Diagnosis) -> Diagnosis:
    try:
        diagnosis = with_incidents(ctx, diagnosis)
    except StoreError:  # it is not worth the answer
        log.exception("left out the incidents")
    rarer = [job for finding in diagnosis.findings[_MOST_FINDINGS:] for job in finding.jobs]
    groups = [diagnosis.untroubled, rarer, *(finding.jobs for finding in diagnosis.findings[:_MOST_FINDINGS])]
    deadlines = deadlines_of(ctx, filter(None, groups))
    return replace(diagnosis, findings=vetted(ctx, diagnosis.findings), deadlines=deadlines)


def deadlines_of(ctx: Context, groups: Iterable[Sequence[Job]]) -> Deadlines:
    """Enough of them to tell which job of each group a policy hits first."""
    groups, forecaster, limits = list(groups), ctx.services.forecaster, ctx.rulebook.site.limits
    try:
        if sum(map(len, groups)) < FEWEST_KEPT:
            return forecaster.outlook(_of_a_few(groups), ctx.now, limits)
        return forecaster.first_hits(groups, ctx.now, limits)
    except PoolError:
        return None


def first_deadline(ctx: Context, jobs: Sequence[Job]) -> str:
    """As a sentence, or nothing if no policy will hit these jobs."""
    return deadline_sentence(ctx, jobs, deadlines_of(ctx, [jobs]))


def _of_a_few(groups: Sequence[Sequence[Job]]) -> list[Job]:
    """Each that runs, and of each cluster the one that has waited longest."""
    kinds = (kind for jobs in groups for kind in kinds_of(jobs))
    picked = (kind if kind[0].status is Status.RUNNING else oldest_of_clusters(kind) for kind in kinds)
    return list({job.key: job for jobs in picked for job in jobs}.values())
