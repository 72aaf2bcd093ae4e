"""What is added to findings before they are presented: incidents, the site's verdict on their fixes, and deadlines."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from handlers.core.context import Context
from handlers.core.diagnosis import Deadlines, Diagnosis
from handlers.core.ports.pool import FEWEST_KEPT, PoolError
from handlers.core.ports.store import StoreError
from handlers.diagnosis.incidents import with_incidents
from handlers.diagnosis.vetting import vetted
from handlers.present.deadlines import deadline_sentence
from rules.model.job import ENDED, Job, Status, by_status
from rules.policy.deadlines import Outlook

log = logging.getLogger(__name__)

_MOST_FINDINGS = 12
_MOST_TRIED, _MOST_RUNNING = 25, 2000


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
    groups = list(groups)
    picked = {job.key: (job, number) for number, jobs in enumerate(groups) for job in _longest_waiting(jobs)}
    if not picked:
        return Outlook()
    tried, among_many = [job for job, _ in picked.values()], sum(map(len, groups)) >= FEWEST_KEPT
    numbers = {key: number for key, (_, number) in picked.items()} if among_many else {}
    try:
        return ctx.services.forecaster.outlook(tried, ctx.now, ctx.rulebook.site.limits, groups=numbers)
    except PoolError:
        return None


def first_deadline(ctx: Context, jobs: Sequence[Job]) -> str:
    """As a sentence, or nothing if no policy will hit these jobs."""
    return deadline_sentence(ctx, jobs, deadlines_of(ctx, [jobs]))


def _longest_waiting(jobs: Sequence[Job]) -> list[Job]:
    """Jobs of one cluster and state fall under the same limit, so the one that has been so longest is hit first.

    Running jobs differ in their machines and their use of the CPU, so many more of those are tried.
    """
    found: list[Job] = []
    for state, own in by_status([job for job in jobs if job.in_queue and job.is_live]).items():
        if state not in ENDED:
            oldest_first = sorted(own, key=attrgetter("entered_at"))
            is_running = state is Status.RUNNING
            found += islice(oldest_first, _MOST_RUNNING) if is_running else _one_of_each_cluster(oldest_first)
    return found


def _one_of_each_cluster(jobs: Iterable[Job]) -> Iterable[Job]:
    firsts: dict[object, Job] = {}
    for job in jobs:
        if firsts.setdefault(job.key[:3], job) is job and len(firsts) == _MOST_TRIED:
            break
    return firsts.values()
