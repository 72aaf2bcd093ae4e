"""The task of a sweep: one scan of a schedd's queue."""

from collections.abc import Sequence

from bot.pool.daemons import Daemons
from bot.pool.sweep_constraint import Share, queue_constraint
from bot.pool.tasks.forecasting import attributes_of, read_policy, releases
from bot.pool.tasks.reading import projection, with_domain
from handlers.core.ports.alerts import QueueScan, ScanRequest
from rules.bindings import fired
from rules.bindings.bounds import bounds_of
from rules.bindings.ceilings import ceilings
from rules.bindings.forecast import deadline
from rules.bindings.tables import to_jobs
from rules.model.codes import POLICY_HOLDS
from rules.model.job import Job, JobKey, Schedd
from rules.model.sorting import grouped
from rules.policy.clauses import Clause
from rules.policy.deadlines import ATTRIBUTES, MORE_ATTRIBUTES, SitePolicy
from rules.policy.machines import Machines

_MOST_AT_ONCE = 25_000
_MOST_JUDGED = 5


def survey(
    daemons: Daemons, schedd: Schedd, request: ScanRequest, machines: Machines, share: Share
) -> QueueScan | None:
    """None if there is too much to bring at once."""
    schedd, window, now = with_domain(daemons, schedd), request.windows[schedd], request.now
    site = read_policy(daemons, schedd, request.profile)
    kinds = {id(machine): machine for machine in machines.slots.values()}.values()  # most slots share one
    on_machines = bounds_of({policy for machine in kinds for policy in machine.policies})
    if not all(machine.policy for machine in kinds):
        on_machines += site.for_machines
    read = attributes_of([*site.bounds, *site.for_machines, *on_machines])
    wanted = projection([*request.attributes, *ATTRIBUTES, *MORE_ATTRIBUTES, *fired.ATTRIBUTES, *read])
    constraint = queue_constraint(site, on_machines, machines.retiring, request, window)
    ads = daemons.queue(schedd, share.within(constraint), wanted, _MOST_AT_ONCE, clusters=bool(window.watched))
    if len(ads) >= _MOST_AT_ONCE:
        return None
    found = to_jobs(ads, schedd, partial=True)
    jobs = [job for job in found if job.id.proc >= 0]
    return QueueScan(
        jobs,
        {job.key: first for job in jobs if (first := deadline(job, site, now, machines.of(job)))},
        {job.key: lowest for job in jobs if (lowest := ceilings(job, site, now, machines.of(job)))},
        [job.id.cluster for job in found if job.id.proc < 0],
        releases(jobs, now),
        _fired_clauses(jobs, site),
    )


def _fired_clauses(jobs: Sequence[Job], site: SitePolicy) -> dict[JobKey, Clause]:
    """A policy gives all its holds one code, and often one reason. Of a large cluster, the first few stand for all."""
    policies = list(dict.fromkeys(bound.limit.policy for bound in site.bounds))
    found: dict[JobKey, Clause] = {}
    held = (job for job in jobs if job.hold_code in POLICY_HOLDS)
    for own in grouped(held, lambda job: (job.id.cluster, job.ad.get("HoldReasonSubCode"))).values():
        clauses = [fired.fired_clause(job, policies) for job in own[:_MOST_JUDGED]]
        by_reason = {job.ad.text("HoldReason"): clause for job, clause in zip(own, clauses, strict=False)}
        clauses += [by_reason.get(job.ad.text("HoldReason")) for job in own[len(clauses) :]]
        found |= {job.key: clause for job, clause in zip(own, clauses, strict=True) if clause}
    return found
