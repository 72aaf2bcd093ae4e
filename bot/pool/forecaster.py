"""The Forecaster that handlers ask."""

import operator
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import reduce

from prometheus_client import Gauge

from bot.pool.remote import forecasting, sweeping
from bot.pool.schedds import Schedds, lane_of
from bot.pool.startds import Startds
from bot.pool.sweep_constraint import WHOLE, Share
from handlers.core.ports.alerts import QueueScan, ScanRequest
from handlers.core.ports.pool import MOST_FOLLOWED, Gap, PoolError
from rules.model.job import ACTIVE, Job, JobKey, Schedd, by_schedd
from rules.model.site import Limits
from rules.model.sorting import grouped
from rules.policy.deadlines import Outlook, SitePolicy
from rules.policy.machines import Machines

LAST_SWEEP = Gauge(
    "condorbot_schedd_last_sweep_timestamp_seconds", "When a schedd last answered a sweep", ["pool", "schedd"]
)


class PoolForecaster:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds, self._startds = schedds, Startds(schedds)
        self._patience = schedds.deadlines

    def policy(self, schedd: Schedd, profile: Limits) -> SitePolicy:
        return self._schedds.read(schedd, self._patience.lookup, forecasting.read_policy, profile)

    def machine_policies(self, pool: str) -> list[tuple[int, SitePolicy]]:
        slots = self._startds.policies(pool).values()
        kinds = grouped(slots, lambda machine: (id(machine.policy), *machine.times)).values()
        machines = [(len(own), own[0]) for own in kinds]
        lane = lane_of(Schedd(pool, "machines"), self._patience.lookup)
        try:
            return self._schedds.workers.run(lane, forecasting.machine_policies, machines) if machines else []
        except PoolError:
            return [(len(slots), SitePolicy((), assumed=True))]

    def outlook(
        self, jobs: Sequence[Job], now: float, profile: Limits, *, groups: Mapping[JobKey, int] = {}
    ) -> Outlook:
        found = Outlook()
        for schedd, own in by_schedd(job for job in jobs if job.in_queue and job.schedd.name).items():
            patience = self._patience.listing if any(job.partial for job in own) else self._patience.lookup
            local = (job for job in own if job.status in ACTIVE and not job.ad.text("RemotePool"))
            hosts = {job.ad.text("RemoteHost") for job in local} - {""}
            machines = self._startds.machines(schedd.pool, hosts) if hosts else Machines()
            numbers = [groups[job.key] for job in own] if groups else []
            more, tried = self._schedds.read(
                schedd, patience, forecasting.outlook, own, now, profile, machines, numbers
            )
            found |= more
            for job in own:
                job.is_followed |= job.key in tried and len(tried) <= MOST_FOLLOWED
        return found

    def scan(self, request: ScanRequest) -> tuple[Mapping[Schedd, QueueScan], Sequence[Gap]]:
        machines = {pool: self._startds.machines(pool) for pool in {schedd.pool for schedd in request.windows}}

        def survey(schedd: Schedd, share: Share = WHOLE) -> Future[QueueScan | None]:
            lane = lane_of(schedd, self._patience.listing)
            return self._schedds.workers.submit(lane, sweeping.survey, schedd, request, machines[schedd.pool], share)

        def in_parts(schedd: Schedd, share: Share) -> QueueScan:
            scans = (survey(schedd, part).result() or in_parts(schedd, part) for part in share.split())
            return reduce(operator.add, scans)

        found, gaps = self._schedds.gather(list(request.windows), survey)
        queues = {}
        for schedd, scan in found.items():
            try:
                queues[schedd] = scan or in_parts(schedd, WHOLE)
            except PoolError as error:
                gaps.append(Gap(schedd.pool, "schedd", str(error), schedd.name))
        for schedd in request.windows:
            last = LAST_SWEEP.labels(schedd.pool, schedd.name)  # 0 until it has answered
            if schedd in queues:
                last.set_to_current_time()
        return queues, gaps
