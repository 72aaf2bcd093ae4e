"""Tasks that read a schedd's policy and run it forward."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.pool.daemons import Daemons
from bot.pool.tasks import reading
from handlers.core.ports.pool import PoolError, Selection
from rules.bindings.bounds import bounds_of, site_policy
from rules.bindings.clauses_ahead import NOW, names_in
from rules.bindings.forecast import applying, deadline, doubt, is_held_by_design, release_time
from rules.model.job import Job, JobKey, Schedd, Status
from rules.model.site import Limits
from rules.policy.clauses import CONFIG_PREFIX, site_policies
from rules.policy.deadlines import ATTRIBUTES, MORE_ATTRIBUTES, Bound, Outlook, Release, SitePolicy
from rules.policy.machines import Machines
from rules.policy.site_rules import SiteRules

_AT_HAND = {name.lower() for name in (*reading.IDENTITY, *ATTRIBUTES)}
_last_read: dict[Schedd, SitePolicy] = {}


def read_policy(daemons: Daemons, schedd: Schedd, profile: Limits, *, fresh: bool = False) -> SitePolicy:
    try:
        config = reading.config(daemons, schedd, f"({CONFIG_PREFIX}|JOB_TRANSFORM_).*", fresh=fresh)
    except PoolError:
        earlier = _last_read.get(schedd)
        return replace(earlier, assumed=fresh) if earlier else site_policy(None, (), profile)
    _last_read[schedd] = site_policy(tuple(site_policies(config)), SiteRules(config, {}).transforms, profile)
    return _last_read[schedd]


def attributes_of(bounds: Iterable[Bound]) -> set[str]:
    return {name for bound in bounds for name in names_in(bound.limit.text)} - {NOW}


def outlook(
    daemons: Daemons, schedd: Schedd, jobs: list[Job], now: float, profile: Limits, machines: Machines
) -> Outlook:
    site = read_policy(daemons, schedd, profile)
    needed = {name for job in jobs if job.partial for name in _needed(job, site, machines)}
    if not needed <= _AT_HAND:
        partial = Selection(ids=[job.id for job in jobs if job.partial])
        again = reading.jobs(daemons, schedd, partial, [*ATTRIBUTES, *MORE_ATTRIBUTES, *needed])
        jobs = [*(job for job in jobs if not job.partial), *again]
    return Outlook(
        {job.key: hit for job in jobs if (hit := deadline(job, site, now, machines.of(job)))},
        {job.key: found for job in jobs if (found := doubt(job, site, machines.of(job)))},
        releases(jobs, now),
        frozenset(job.key for job in jobs if (machine := machines.of(job)) and not machine.policy),
    )


def _needed(job: Job, site: SitePolicy, machines: Machines) -> set[str]:
    machine = machines.of(job)
    bounds = [*applying(job, site.bounds, machine), *(site.for_machines if machine and not machine.policy else ())]
    limits = [each for each in bounds if job.status in each.states]
    ticking = (each for each in limits if each.limit.is_timed or job.status is Status.RUNNING)
    has_more = job.ad.expression("PeriodicRelease") or any(each.limit.policy.grace for each in limits)
    return attributes_of(ticking) | set(MORE_ATTRIBUTES if has_more else ())


def releases(jobs: Iterable[Job], now: float) -> dict[JobKey, Release]:
    return {job.key: Release(at, is_held_by_design(job)) for job in jobs if (at := release_time(job, now)) is not None}


def machine_policies(daemons: Daemons, machines: Machines) -> list[tuple[int, SitePolicy]]:
    """Each with its number of slots, the commonest first. That of unread machines is empty, and `assumed`."""
    kinds = Counter((each.policies, each.policy is None) for each in machines.slots.values())
    return [(slots, SitePolicy(bounds_of(policies), unread)) for (policies, unread), slots in kinds.most_common()]
