"""The Forecaster that handlers ask."""

from collections.abc import Mapping, Sequence

from bot.pool.schedds import Schedds
from handlers.alerts.ports import QueueScan, ScanRequest
from handlers.ports.pool import Gap
from rules.facts import Job, JobKey, Schedd, by_schedd
from rules.forecast import Deadline, SitePolicy
from rules.site import Limits


class PoolForecaster:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._patience = schedds.settings.deadlines

    def policy(self, schedd: Schedd, profile: Limits) -> SitePolicy:
        policy: SitePolicy = self._schedds.read(
            schedd, "forecasting:read_policy", profile, deadline=self._patience.lookup
        )
        return policy

    def deadlines(self, jobs: Sequence[Job], now: float, profile: Limits) -> dict[JobKey, Deadline]:
        found: dict[JobKey, Deadline] = {}
        for schedd, own in by_schedd(job for job in jobs if job.in_queue and job.schedd.name).items():
            patience = self._patience.listing if any(job.partial for job in own) else self._patience.lookup
            found |= self._schedds.read(schedd, "forecasting:deadlines", own, now, profile, deadline=patience)
        return found

    def scan(self, request: ScanRequest) -> tuple[Mapping[Schedd, QueueScan], Sequence[Gap]]:
        schedds = list(request.windows)
        return self._schedds.read_all(schedds, "sweeping:survey", request, deadline=self._patience.listing)

    def departed(self, request: ScanRequest) -> tuple[Mapping[Schedd, Sequence[Job]], Sequence[Gap]]:
        schedds = list(request.windows)
        return self._schedds.read_all(schedds, "sweeping:departed", request, deadline=self._patience.listing)
