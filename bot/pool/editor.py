"""The Editor: the only way in which the bot changes a job."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.pool.remote import changing, submitting, trying
from bot.pool.schedds import Schedds, lane_of
from handlers.core.plan import Batch, Result
from handlers.core.ports.changes import Forecast, Objection
from rules.model.job import Job, Schedd
from rules.model.site import Limits


class PoolEditor:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._deadlines = schedds.deadlines
        # Two changes of one job must not interleave their reads and edits.
        self._turns: defaultdict[Schedd, threading.Lock] = defaultdict(threading.Lock)

    def objections(
        self, batches: Sequence[Batch], *, as_staff: bool, advising: Job | None = None
    ) -> list[list[Objection]]:
        patience = self._deadlines.lookup if advising else self._deadlines.listing
        return self._schedds.read(batches[0].schedd, patience, trying.objections, batches, as_staff, advising)

    def deadlines_after(self, batches: Sequence[Batch], now: float, profile: Limits) -> Forecast:
        return self._schedds.read(
            batches[0].schedd, self._deadlines.listing, trying.deadlines_after, batches, now, profile
        )

    def imposed(self, job: Job) -> frozenset[str]:
        return self._schedds.read(job.schedd, self._deadlines.lookup, trying.imposed, job)

    def apply(self, batches: Sequence[Batch], reason: str, *, as_staff: bool) -> list[Result]:
        schedd = batches[0].schedd
        with self._turns[schedd]:
            return self._schedds.call(schedd, self._deadlines.change, changing.apply, batches, reason, as_staff)

    def inspect(self, batches: Sequence[Batch]) -> list[Result]:
        return self._schedds.read(batches[0].schedd, self._deadlines.listing, changing.inspect, batches)

    def try_new(
        self, jobs: Sequence[tuple[Job, Mapping[str, str]]], now: float, profile: Limits
    ) -> tuple[list[Objection], Forecast]:
        return self._schedds.read(jobs[0][0].schedd, self._deadlines.listing, submitting.try_new, jobs, now, profile)

    def submit(self, schedd: Schedd, description: str, user: str) -> int:
        lane = lane_of(schedd, self._deadlines.change)._replace(group="submitting")
        schedd = self._schedds.located(schedd, fresh=True)
        return self._schedds.workers.run(lane, submitting.submit, schedd, description, user)
