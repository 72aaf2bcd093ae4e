"""The Forecaster that handlers ask."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future

from prometheus_client import Gauge

from bot.pool.remote import forecasting, sweeping
from bot.pool.schedds import Schedds, lane_of
from bot.pool.startds import Startds
from handlers.core.ports.alerts import QueueScan, ScanRequest
from handlers.core.ports.pool import Gap
from rules.model.job import ACTIVE, Job, JobKey, Schedd, by_schedd
from rules.model.site import Limits
from rules.policy.deadlines import Deadline, Outlook, SitePolicy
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
        machines = self._startds.machines(pool)
        lane = lane_of(Schedd(pool, "machines"), self._patience.lookup)
        return self._schedds.workers.run(lane, forecasting.machine_policies, machines) if machines.slots else []

    def deadlines(self, jobs: Sequence[Job], now: float, profile: Limits) -> Mapping[JobKey, Deadline]:
        return self.outlook(jobs, now, profile).deadlines

    def outlook(self, jobs: Sequence[Job], now: float, profile: Limits) -> Outlook:
        found = Outlook()
        for schedd, own in by_schedd(job for job in jobs if job.in_queue and job.schedd.name).items():
            patience = self._patience.listing if any(job.partial for job in own) else self._patience.lookup
            hosts = {job.ad.text("RemoteHost") for job in own if job.status in ACTIVE} - {""}
            machines = self._startds.machines(schedd.pool, hosts) if hosts else Machines()
            found |= self._schedds.read(schedd, patience, forecasting.outlook, own, now, profile, machines)
        return found

    def scan(self, request: ScanRequest) -> tuple[Mapping[Schedd, QueueScan], Sequence[Gap]]:
        machines = {pool: self._startds.machines(pool) for pool in {schedd.pool for schedd in request.windows}}

        def survey(schedd: Schedd) -> Future[QueueScan]:
            lane = lane_of(schedd, self._patience.listing)
            return self._schedds.workers.submit(lane, sweeping.survey, schedd, request, machines[schedd.pool])

        queues, gaps = self._schedds.gather(list(request.windows), survey)
        for schedd in request.windows:
            last = LAST_SWEEP.labels(schedd.pool, schedd.name)  # 0 until it has answered
            if schedd in queues:
                last.set_to_current_time()
        return queues, gaps

    def departed(self, request: ScanRequest) -> tuple[Mapping[Schedd, Sequence[Job]], Sequence[Gap]]:
        return self._schedds.read_all(list(request.windows), self._patience.listing, sweeping.departed, request)
