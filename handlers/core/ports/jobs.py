"""What questions about jobs need beyond reading the queue."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from rules.idle.matching import Analysis, MachineFit
from rules.model.finding import Change
from rules.model.job import Ad, Job, Schedd
from rules.model.site import Site
from rules.runs.trend import Reading


class Matcher(Protocol):
    def fit(self, job: Job, change: Change, site: Site) -> MachineFit:
        """How many machines would run the job, whose ad is whole, after the change. Raises PoolError."""

    def analyse(self, job: Job, site: Site, slots: Sequence[Ad] | None = None) -> Analysis:
        """Against the given slots, or else those of the job's pool. What goes wrong is the analysis's `problem`."""

    def get_ready(self, site: Site) -> None:
        """Returns at once. The slots are fetched meanwhile, for a job that is about to be analysed."""

    def slots(self, pool: str, site: Site, attributes: Sequence[str], like: Sequence[str] = ()) -> list[Ad]:
        """All but dynamic slots, with `attributes` and those whose names are `like` these. Raises PoolError."""


class Inspector(Protocol):
    """Each method raises PoolError."""

    def tail(self, job: Job, *, stderr: bool, limit: int) -> str:
        """The end of a running job's output. The caller checks who may see it."""

    def setting(self, schedd: Schedd, name: str) -> str: ...

    def attempts(self, job: Job, most: int) -> list[Ad]:
        """The last of those that have ended, oldest first, from the schedd's epoch history."""

    def bar_chart(self, title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]]) -> bytes:
        """A PNG, with the series stacked."""

    def memory_chart(self, title: str, readings: Sequence[Reading], request: float | None) -> bytes:
        """A PNG."""

    def progress_chart(
        self, title: str, done: Sequence[float], failed: Sequence[float], total: int, span: float
    ) -> bytes:
        """A PNG. The jobs' ends are in order, and like `span` in seconds since submission."""
