"""The Editor: the only way in which the bot changes a job."""

import threading
from collections import defaultdict
from collections.abc import Sequence

from bot.pool.schedds import Schedds
from handlers.fixes.plan import Batch, Result
from handlers.fixes.ports import Forecast, Objection
from rules.facts import Job, Schedd
from rules.site import Limits


class PoolEditor:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._deadlines = schedds.settings.deadlines
        # Two changes of one job must not interleave their reads and edits.
        self._turns: defaultdict[Schedd, threading.Lock] = defaultdict(threading.Lock)

    def objections(self, batches: Sequence[Batch], *, as_staff: bool, fresh: bool) -> list[list[Objection]]:
        arguments, patience = (batches, as_staff, fresh), self._deadlines.listing if fresh else self._deadlines.lookup
        return list(self._schedds.read(batches[0].schedd, "trying:objections", *arguments, deadline=patience))

    def deadlines_after(self, batches: Sequence[Batch], now: float, profile: Limits) -> Forecast:
        forecast: Forecast = self._schedds.read(
            batches[0].schedd, "trying:deadlines_after", batches, now, profile, deadline=self._deadlines.listing
        )
        return forecast

    def imposed(self, job: Job) -> frozenset[str]:
        return frozenset(self._schedds.read(job.schedd, "trying:imposed", job, deadline=self._deadlines.lookup))

    def apply(self, batches: Sequence[Batch], reason: str, *, as_staff: bool) -> list[Result]:
        schedd, arguments = batches[0].schedd, (batches, reason, as_staff)
        with self._turns[schedd]:
            return list(self._schedds.call(schedd, "changing:apply", *arguments, deadline=self._deadlines.change))

    def inspect(self, batches: Sequence[Batch]) -> list[Result]:
        return list(
            self._schedds.read(batches[0].schedd, "changing:inspect", batches, deadline=self._deadlines.listing)
        )
