"""The Forecaster that handlers ask."""

import math
import operator
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import reduce

from cachetools import TTLCache
from prometheus_client import Gauge

from bot.pool.remote import forecasting, sweeping
from bot.pool.schedds import Schedds, lane_of
from bot.pool.startds import Startds
from bot.pool.sweep_constraint import WHOLE, Share
from handlers.core.ports.alerts import QueueScan, ScanRequest
from handlers.core.ports.pool import MOST_FOLLOWED, Gap, PoolError
from rules.model.job import ACTIVE, Job, Schedd, by_schedd
from rules.model.site import Limits
from rules.model.sorting import grouped
from rules.policy.deadlines import Outlook, SitePolicy
from rules.policy.foremost import kinds_of, on_machines, to_read
from rules.policy.machines import Machines

_POLICY_SECONDS = 30  # beside those for which a worker keeps the settings

LAST_SWEEP = Gauge(
    "condorbot_schedd_last_sweep_timestamp_seconds", "When a schedd last answered a sweep", ["pool", "schedd"]
)


class PoolForecaster:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds, self._startds = schedds, Startds(schedds)
        self._patience = schedds.deadlines
        self._policies = TTLCache[tuple[Schedd, str], SitePolicy](math.inf, _POLICY_SECONDS, time.monotonic)
        self._lock = threading.Lock()

    def policy(self, schedd: Schedd, profile: Limits) -> SitePolicy:
        with self._lock:
            known = self._policies.get(key := (schedd, repr(profile)))
        policy = known or self._schedds.read(schedd, self._patience.lookup, forecasting.read_policy, profile)
        if not (known or policy.assumed):
            with self._lock:
                self._policies[key] = policy
        return policy

    def machine_policies(self, pool: str) -> list[tuple[int, SitePolicy]]:
        slots = self._startds.policies(pool).values()
        kinds = grouped(slots, lambda machine: (id(machine.policy), *machine.times)).values()
        machines = [(len(own), own[0]) for own in kinds]
        lane = lane_of(Schedd(pool, "machines"), self._patience.lookup)
        try:
            return self._schedds.workers.run(lane, forecasting.machine_policies, machines) if machines else []
        except PoolError:
            return [(len(slots), SitePolicy((), assumed=True))]

    def outlook(self, jobs: Sequence[Job], now: float, profile: Limits) -> Outlook:
        found = Outlook()
        for schedd, own in by_schedd(job for job in jobs if job.in_queue and job.schedd.name).items():
            patience = self._patience.listing if any(job.partial for job in own) else self._patience.lookup
            machines = self._machines(schedd, [job for job in own if job.status in ACTIVE])
            found |= self._schedds.read(schedd, patience, forecasting.outlook, own, now, profile, machines)
            _follow(own)
        return found

    def first_hits(self, groups: Sequence[Sequence[Job]], now: float, profile: Limits) -> Outlook:
        places: dict[Schedd, dict[object, list[list[Job]]]] = {}
        for number, jobs in enumerate(groups):
            for kind in kinds_of(jobs):
                places.setdefault(kind[0].schedd, {}).setdefault((number, kind[0].status), []).append(kind)
        found = (self._first_hits(schedd, [*own.values()], now, profile) for schedd, own in places.items())
        return reduce(operator.or_, found, Outlook())

    def _first_hits(self, schedd: Schedd, groups: list[list[list[Job]]], now: float, profile: Limits) -> Outlook:
        """Each group is of kinds of job in one state."""
        running = [job for kinds in groups for kind in kinds if kind[0].status in ACTIVE for job in kind]
        machines, read = self._machines(schedd, running), self._schedds.read
        groups = [on_machines(kinds, machines) for kinds in groups]
        samples = [[kind[0] for kind in kinds] for kinds in groups]
        names = read(schedd, self._patience.lookup, forecasting.attributes_read, samples, profile, machines)
        picked = [*map(to_read, groups, names)]
        _follow([job for jobs in picked for job in jobs])
        return read(schedd, self._patience.listing, forecasting.first_hits, picked, now, profile, machines)

    def _machines(self, schedd: Schedd, running: Sequence[Job]) -> Machines:
        hosts = {job.ad.text("RemoteHost") for job in running if not job.ad.text("RemotePool")} - {""}
        return self._startds.machines(schedd.pool, hosts) if hosts else Machines()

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


def _follow(jobs: Sequence[Job]) -> None:
    for job in jobs:
        job.is_followed |= len(jobs) <= MOST_FOLLOWED
