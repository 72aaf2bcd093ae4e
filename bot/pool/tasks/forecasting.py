"""Tasks that read a schedd's policy and run it forward."""

from collections.abc import Iterable
from dataclasses import replace

from bot.pool.daemons import Daemons
from bot.pool.tasks import reading
from handlers.core.ports.pool import PoolError, Selection
from rules.bindings.clauses_ahead import NOW, names_in
from rules.bindings.forecast import deadline, site_policy
from rules.model.job import Job, JobKey, Schedd
from rules.model.site import Limits
from rules.policy.clauses import CONFIG_PREFIX, site_policies
from rules.policy.deadlines import ATTRIBUTES, Bound, Deadline, SitePolicy
from rules.policy.limits import is_timed, profile_policies
from rules.policy.site_rules import SiteRules

_AT_HAND = {name.lower() for name in (*reading.IDENTITY, *ATTRIBUTES)}
_last_read: dict[Schedd, SitePolicy] = {}


def read_policy(daemons: Daemons, schedd: Schedd, profile: Limits, *, fresh: bool = False) -> SitePolicy:
    try:
        config = reading.config(daemons, schedd, f"({CONFIG_PREFIX}|JOB_TRANSFORM_).*", fresh=fresh)
    except PoolError:
        earlier = _last_read.get(schedd)
        assumed = site_policy(tuple(profile_policies(profile)), (), True)
        return replace(earlier, assumed=fresh) if earlier else assumed
    _last_read[schedd] = site_policy(tuple(site_policies(config)), SiteRules(config, {}).transforms, False)
    return _last_read[schedd]


def attributes_of(bounds: Iterable[Bound]) -> set[str]:
    return {name for bound in bounds for name in names_in(bound.limit.text)} - {NOW}


def deadlines(daemons: Daemons, schedd: Schedd, jobs: list[Job], now: float, profile: Limits) -> dict[JobKey, Deadline]:
    site = read_policy(daemons, schedd, profile)
    needed = attributes_of(bound for bound in site.bounds if is_timed(bound.limit.text))
    partial = [job.id for job in jobs if job.partial]
    if partial and not needed <= _AT_HAND:
        again = reading.jobs(daemons, schedd, Selection(ids=partial), [*ATTRIBUTES, *needed])
        jobs = [*(job for job in jobs if not job.partial), *again]
    return {job.key: hit for job in jobs if (hit := deadline(job, site, now))}
