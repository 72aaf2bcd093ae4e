"""The Forecaster that handlers ask."""

from collections.abc import Mapping, Sequence

from bot.pool.remote import forecasting, sweeping
from bot.pool.schedds import Schedds
from handlers.core.ports.alerts import QueueScan, ScanRequest
from handlers.core.ports.pool import Gap
from rules.model.job import Job, JobKey, Schedd, by_schedd
from rules.model.site import Limits
from rules.policy.deadlines import Deadline, SitePolicy


class PoolForecaster:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._patience = schedds.deadlines

    def policy(self, schedd: Schedd, profile: Limits) -> SitePolicy:
        return self._schedds.read(schedd, self._patience.lookup, forecasting.read_policy, profile)

    def deadlines(self, jobs: Sequence[Job], now: float, profile: Limits) -> dict[JobKey, Deadline]:
        found: dict[JobKey, Deadline] = {}
        for schedd, own in by_schedd(job for job in jobs if job.in_queue and job.schedd.name).items():
            patience = self._patience.listing if any(job.partial for job in own) else self._patience.lookup
            found |= self._schedds.read(schedd, patience, forecasting.deadlines, own, now, profile)
        return found

    def scan(self, request: ScanRequest) -> tuple[Mapping[Schedd, QueueScan], Sequence[Gap]]:
        return self._schedds.read_all(list(request.windows), self._patience.listing, sweeping.survey, request)

    def departed(self, request: ScanRequest) -> tuple[Mapping[Schedd, Sequence[Job]], Sequence[Gap]]:
        return self._schedds.read_all(list(request.windows), self._patience.listing, sweeping.departed, request)
