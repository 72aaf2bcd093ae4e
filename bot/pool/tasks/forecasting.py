"""Tasks that read a schedd's policy and run it forward."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from bot.pool.daemons import Daemons
from bot.pool.tasks import reading
from handlers.core.ports.pool import PoolError, Selection
from rules.bindings.bounds import bounds_of, site_policy
from rules.bindings.clauses_ahead import NOW, names_in
from rules.bindings.forecast import applying, deadline, doubt, is_held_by_design, release_time
from rules.model.job import Job, JobKey, Schedd, Status
from rules.model.site import Limits
from rules.policy.clauses import CONFIG_PREFIX, Policy, site_policies
from rules.policy.deadlines import ATTRIBUTES, MORE_ATTRIBUTES, Bound, Outlook, Release, SitePolicy
from rules.policy.foremost import AT_HAND, foremost, kinds_of, on_machines
from rules.policy.limits import STARTS, Limit
from rules.policy.machines import Machine, Machines
from rules.policy.site_rules import SiteRules

_OF_THIS_STATE = STARTS - {"qdate", "jobstartdate", "jobcurrentstartexecutingdate"}  # they go with its start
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


def attributes_read(
    daemons: Daemons, schedd: Schedd, groups: list[list[Job]], profile: Limits, machines: Machines
) -> list[list[set[str]]]:
    site = read_policy(daemons, schedd, profile)
    return [[_deciding(job, site, machines) for job in jobs] for jobs in groups]


def outlook(
    daemons: Daemons, schedd: Schedd, jobs: list[Job], now: float, profile: Limits, machines: Machines
) -> Outlook:
    site = read_policy(daemons, schedd, profile)
    return _outlook(_current(daemons, schedd, jobs, site, machines), site, now, machines)


def first_hits(
    daemons: Daemons, schedd: Schedd, groups: list[list[Job]], now: float, profile: Limits, machines: Machines
) -> Outlook:
    site, listed = read_policy(daemons, schedd, profile), [*chain.from_iterable(groups)]
    current = {job.key: job for job in _current(daemons, schedd, listed, site, machines, among_many=True)}
    own = ([current[job.key] for job in group if job.key in current] for group in groups)
    kinds = (kind for jobs in own for kind in on_machines(kinds_of(jobs), machines))
    jobs = [job for kind in kinds for job in foremost(kind, _deciding(kind[0], site, machines))]
    return _outlook(jobs, site, now, machines)


def _current(
    daemons: Daemons, schedd: Schedd, jobs: list[Job], site: SitePolicy, machines: Machines, *, among_many: bool = False
) -> list[Job]:
    """With all that their limits read. Jobs that may be from a kept listing are read again."""
    jobs = [job.whole or job for job in jobs]
    partial = [job for job in jobs if job.partial]
    needed = {name for job in partial for name in _needed(job, site, machines)}
    if needed <= AT_HAND and not any(among_many or job.is_kept for job in partial):
        return jobs
    chosen = Selection(ids=[job.id for job in partial])
    if among_many and len(owners := {job.account for job in partial}) == 1:
        chosen = replace(chosen, accounts=[*owners])  # one test of the owner spares most jobs the search among the ids
    again = reading.jobs(daemons, schedd, chosen, [*ATTRIBUTES, *MORE_ATTRIBUTES, *needed])
    return [*(job for job in jobs if not job.partial), *again]


def _outlook(jobs: list[Job], site: SitePolicy, now: float, machines: Machines) -> Outlook:
    return Outlook(
        {job.key: hit for job in jobs if (hit := deadline(job, site, now, machines.of(job)))},
        {job.key: unsure for job in jobs if (unsure := doubt(job, site, machines.of(job)))},
        releases(jobs, now),
        frozenset(job.key for job in jobs if (machine := machines.of(job)) and not machine.policy),
    )


def _deciding(job: Job, site: SitePolicy, machines: Machines) -> set[str]:
    """The attributes by which limits can tell it from others of its kind, apart from its age."""
    bounds = [each for each in _bounds(job, site, machines) if _moves(each.limit)]
    paces = {"statslifetimestarter", "jobcurrentstartdate"} if any(each.limit.counts_cpu for each in bounds) else set()
    return attributes_of(bounds) - _OF_THIS_STATE | paces


def _moves(limit: Limit) -> bool:
    return limit.is_timed or limit.counts_cpu or limit.is_unforeseeable or bool(limit.policy.grace)


def _bounds(job: Job, site: SitePolicy, machines: Machines) -> list[Bound]:
    machine = machines.of(job)
    bounds = [*applying(job, site.bounds, machine), *(site.for_machines if machine and not machine.policy else ())]
    return [each for each in bounds if job.status in each.states]


def _needed(job: Job, site: SitePolicy, machines: Machines) -> set[str]:
    limits = _bounds(job, site, machines)
    ticking = (each for each in limits if each.limit.is_timed or job.status is Status.RUNNING)
    has_more = job.ad.expression("PeriodicRelease") or any(each.limit.policy.grace for each in limits)
    return attributes_of(ticking) | set(MORE_ATTRIBUTES if has_more else ())


def releases(jobs: Iterable[Job], now: float) -> dict[JobKey, Release]:
    return {job.key: Release(at, is_held_by_design(job)) for job in jobs if (at := release_time(job, now)) is not None}


def machine_policies(daemons: Daemons, machines: Iterable[tuple[int, Machine]]) -> list[tuple[int, SitePolicy]]:
    """Each with its number of slots, the commonest first. That of unread machines is empty, and `assumed`."""
    kinds = Counter[tuple[tuple[Policy, ...], bool]]()
    for slots, machine in machines:
        kinds[machine.policies, machine.policy is None] += slots
    return [(slots, SitePolicy(bounds_of(policies), unread)) for (policies, unread), slots in kinds.most_common()]
