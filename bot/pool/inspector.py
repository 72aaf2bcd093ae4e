"""The Inspector: look-ups that only questions about jobs need."""

from collections.abc import Sequence

from bot.pool.schedds import Schedds
from rules.facts import Job, Schedd
from rules.trend import Reading

_TAIL_SECONDS = 15  # a little more than condor_tail is given


class PoolInspector:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._deadlines = schedds.settings.deadlines

    def tail(self, job: Job, *, stderr: bool, limit: int) -> str:
        # A starter that does not answer says nothing about its schedd, so this has a lane of its own.
        arguments = self._schedds.located(job.schedd), str(job.id), stderr, limit
        deadline = max(_TAIL_SECONDS, self._deadlines.listing)
        workers = self._schedds.workers
        return str(workers.submit("starters", "inspecting:tail", *arguments, deadline=deadline, rests=False).result())

    def setting(self, schedd: Schedd, name: str) -> str:
        return str(self._schedds.read(schedd, "inspecting:setting", name, deadline=self._deadlines.lookup))

    def memory_chart(self, title: str, readings: Sequence[Reading], request: float | None) -> bytes:
        drawing = self._schedds.workers.submit(
            "charts", "charts:memory", title, readings, request, deadline=self._deadlines.listing, rests=False
        )
        return bytes(drawing.result())
