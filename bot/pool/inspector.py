"""The Inspector: look-ups that only questions about jobs need."""

from collections.abc import Mapping, Sequence

from bot.pool.remote import charts, inspecting
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from rules.model.job import Ad, Job, Schedd
from rules.runs.trend import Reading

_TAIL_SECONDS = 15  # a little more than condor_tail is given


class PoolInspector:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._deadlines = schedds.deadlines

    def tail(self, job: Job, *, stderr: bool, limit: int) -> str:
        # A starter that does not answer says nothing about its schedd, so this has a lane of its own.
        lane = Lane("starters", max(_TAIL_SECONDS, self._deadlines.listing), rests=False)
        schedd = self._schedds.located(job.schedd)
        return self._schedds.workers.run(lane, inspecting.tail, schedd, str(job.id), stderr, limit)

    def setting(self, schedd: Schedd, name: str) -> str:
        return self._schedds.read(schedd, self._deadlines.lookup, inspecting.setting, name)

    def attempts(self, job: Job, most: int) -> list[Ad]:
        # A long scan of that file says nothing about the schedd, so this too has a lane of its own.
        lane = Lane(f"epochs of {job.schedd.name}", self._deadlines.lookup)
        schedd, since = (
            self._schedds.located(job.schedd),
            job.ad.integer("JobStartDate") or job.ad.integer("QDate") or 0,
        )
        return self._schedds.workers.run(lane, inspecting.epochs, schedd, job.id, most, since)

    def bar_chart(self, title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]]) -> bytes:
        lane = Lane("charts", self._deadlines.listing, rests=False)
        return self._schedds.workers.run(lane, charts.bars, title, labels, series)

    def memory_chart(self, title: str, readings: Sequence[Reading], request: float | None) -> bytes:
        lane = Lane("charts", self._deadlines.listing, rests=False)
        return self._schedds.workers.run(lane, charts.memory, title, readings, request)

    def progress_chart(
        self, title: str, done: Sequence[float], failed: Sequence[float], total: int, span: float
    ) -> bytes:
        lane = Lane("charts", self._deadlines.listing, rests=False)
        return self._schedds.workers.run(lane, charts.progress, title, done, failed, total, span)
