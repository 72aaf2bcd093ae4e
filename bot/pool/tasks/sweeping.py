"""The tasks of a sweep: one scan of a schedd's queue, and the newest end of its history."""

from bot.pool.daemons import Daemons, left_before
from bot.pool.sweep_constraint import history_constraint, queue_constraint
from bot.pool.tasks.forecasting import attributes_of, read_policy, releases
from bot.pool.tasks.reading import projection, with_domain
from handlers.core.ports.alerts import QueueScan, ScanRequest
from rules.bindings.bounds import bounds_of
from rules.bindings.ceilings import ceilings
from rules.bindings.forecast import deadline
from rules.bindings.tables import to_jobs
from rules.model.job import Job, Schedd
from rules.policy.deadlines import ATTRIBUTES, MORE_ATTRIBUTES
from rules.policy.machines import Machines

_MOST_FROM_HISTORY = 10_000


def survey(daemons: Daemons, schedd: Schedd, request: ScanRequest, machines: Machines) -> QueueScan:
    schedd, window, now = with_domain(daemons, schedd), request.windows[schedd], request.now
    site = read_policy(daemons, schedd, request.profile)
    on_machines = bounds_of({policy for machine in machines.slots.values() for policy in machine.policies})
    if not all(machine.policy for machine in machines.slots.values()):
        on_machines += site.for_machines
    read = attributes_of([*site.bounds, *site.for_machines, *on_machines])
    wanted = projection([*request.attributes, *ATTRIBUTES, *MORE_ATTRIBUTES, *read])
    constraint = queue_constraint(site, on_machines, machines.retiring, request, window)
    ads = daemons.queue(schedd, constraint, wanted, clusters=bool(window.watched))
    found = to_jobs(ads, schedd, partial=True)
    jobs = [job for job in found if job.id.proc >= 0]
    return QueueScan(
        jobs,
        {job.key: first for job in jobs if (first := deadline(job, site, now, machines.of(job)))},
        {job.key: lowest for job in jobs if (lowest := ceilings(job, site, now, machines.of(job)))},
        [job.id.cluster for job in found if job.id.proc < 0],
        releases(jobs, now),
    )


def departed(daemons: Daemons, schedd: Schedd, request: ScanRequest) -> list[Job]:
    schedd, window = with_domain(daemons, schedd), request.windows[schedd]
    wanted = projection(request.attributes)
    ads = daemons.history(
        schedd, history_constraint(window), wanted, _MOST_FROM_HISTORY, left_before(window.left_since)
    )
    return sorted(to_jobs(ads, schedd, in_queue=False, partial=True), key=lambda job: job.id)
