"""Tasks that read a schedd's policy and run it forward."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

from bot.pool.daemons import Daemons
from bot.pool.tasks import reading
from handlers.core.ports.pool import PoolError, Selection
from rules.bindings.bounds import bounds_of, site_policy
from rules.bindings.clauses_ahead import NOW, names_in
from rules.bindings.forecast import applying, deadline, doubt, is_held_by_design, release_time
from rules.model.job import Job, JobKey, Schedd, Status
from rules.model.site import Limits
from rules.policy.clauses import CONFIG_PREFIX, Policy, site_policies
from rules.policy.deadlines import ATTRIBUTES, MORE_ATTRIBUTES, Bound, Outlook, Release, SitePolicy, is_spooling
from rules.policy.limits import STARTS, Limit
from rules.policy.machines import Machine, Machines
from rules.policy.site_rules import SiteRules

_AT_HAND = {name.lower() for name in (*reading.IDENTITY, *ATTRIBUTES)}
_OWN_LIMITS = ("AllowedJobDuration", "AllowedExecuteDuration", "TimerRemove")
_OF_THIS_STATE = STARTS - {"qdate", "jobstartdate"}  # these times go with that at which a job entered it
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
    daemons: Daemons,
    schedd: Schedd,
    jobs: list[Job],
    now: float,
    profile: Limits,
    machines: Machines,
    groups: list[int],
) -> tuple[Outlook, set[JobKey]]:
    """With the jobs that it read for that."""
    site = read_policy(daemons, schedd, profile)
    group_of = {job.key: group for job, group in zip(jobs, groups, strict=False)}
    jobs = _foremost(jobs, group_of, site, machines, by_cluster=True) if groups else jobs
    tried, jobs = {job.key for job in jobs}, [job.whole or job for job in jobs]
    needed = {name for job in jobs if job.partial for name in _needed(job, site, machines)}
    if not needed <= _AT_HAND or any(job.is_kept or (groups and job.partial) for job in jobs):
        # One test of the owner spares most jobs the search among the ids.
        owners = [*{job.account for job in jobs}] if groups else []
        partial = Selection(ids=[job.id for job in jobs if job.partial], accounts=[] if owners[1:] else owners)
        again = reading.jobs(daemons, schedd, partial, [*ATTRIBUTES, *MORE_ATTRIBUTES, *needed])
        jobs = [*(job for job in jobs if not job.partial), *again]
    jobs = _foremost(jobs, group_of, site, machines, by_cluster=False) if groups else jobs
    found = Outlook(
        {job.key: hit for job in jobs if (hit := deadline(job, site, now, machines.of(job)))},
        {job.key: unsure for job in jobs if (unsure := doubt(job, site, machines.of(job)))},
        releases(jobs, now),
        frozenset(job.key for job in jobs if (machine := machines.of(job)) and not machine.policy),
    )
    return found, tried


def _foremost(
    jobs: list[Job], group_of: Mapping[JobKey, int], site: SitePolicy, machines: Machines, *, by_cluster: bool
) -> list[Job]:
    """Of the jobs in one group that no limit can tell apart but by their age, the oldest.

    Until they have been read afresh they go `by_cluster` too, as a cluster's own policy may have been edited.
    """
    names_read: dict[Hashable, set[str]] = {}
    oldest: dict[Hashable, Job] = {}
    for job in sorted(jobs, key=lambda job: job.entered_at):
        machine = machines.of(job)
        kind = (
            job.status,
            group_of[job.key],
            is_spooling(job),
            *job.ad.expressions.items(),
            machine and (machine.policy, *machine.times.items()),
        )
        if kind not in names_read:
            bounds = (each for each in _bounds(job, site, machines) if _moves(each.limit))
            names_read[kind] = attributes_of(bounds) - _OF_THIS_STATE
        names = names_read[kind]
        own = tuple(map(job.ad.stored, (*names, *_OWN_LIMITS))) if names <= _AT_HAND else job.id
        oldest.setdefault((kind, own, job.id.cluster if by_cluster else None), job)
    return list(oldest.values())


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
