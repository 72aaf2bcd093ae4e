"""The Matcher, which works in the one worker that keeps the pools' slots."""

from collections.abc import Sequence
from typing import Any, cast

from bot.pool.schedds import Schedds
from handlers.ports.pool import PoolError
from rules.expressions import builds_code, expands_beyond
from rules.facts import Ad, Job
from rules.findings import Change
from rules.matching import TOO_COSTLY, Analysis, MachineFit
from rules.site import Site

_LONGEST_WRITTEN_OUT = 100_000


class PoolMatcher:
    def __init__(self, schedds: Schedds) -> None:
        self._workers, self._settings = schedds.workers, schedds.settings

    def fit(self, job: Job, change: Change, site: Site) -> MachineFit:
        if expands_beyond(job.ad.expressions, _LONGEST_WRITTEN_OUT):
            raise PoolError(f"was not checked, since {TOO_COSTLY}")
        fit: MachineFit = self._match(job, "matching:fit", *self._where(job.schedd.pool, site), job.ad, change)
        return fit

    def analyse(self, job: Job, site: Site, slots: Sequence[Ad] | None = None) -> Analysis:
        if expands_beyond(job.ad.expressions, _LONGEST_WRITTEN_OUT):
            return Analysis(problem=TOO_COSTLY)
        if not (slots or job.is_live):
            return Analysis(problem="I have no machines to compare it with: paste condor_status -long with it")
        try:
            if slots:
                return cast(Analysis, self._alone(job, "matching:analyse_against", job.ad, slots))
            return cast(Analysis, self._match(job, "matching:analyse", *self._where(job.schedd.pool, site), job.ad))
        except PoolError as error:
            return Analysis(problem=TOO_COSTLY if slots else f"the collector {error}")

    def get_ready(self, site: Site) -> None:
        if len(self._settings.pools) == 1:  # of several, it is not known yet which the job is in
            pool, deadline = self._settings.pools[0].name, self._settings.deadlines.listing
            where = self._where(pool, site)
            self._workers.submit(f"slots of {pool}", "matching:refresh", *where, deadline=deadline, group="matching")

    def slots(self, pool: str, site: Site, attributes: Sequence[str], like: Sequence[str] = ()) -> list[Ad]:
        listing = self._workers.submit(
            f"collector of {pool}",
            "matching:slots",
            *(*self._where(pool, site), attributes, like),
            deadline=self._settings.deadlines.listing,
        )
        return list(listing.result())

    def _where(self, pool: str, site: Site) -> tuple[str, str]:
        settings = self._settings.pool(pool)
        return settings.collector, settings.profile(site).slot_constraint

    def _match(self, job: Job, task: str, *arguments: Any) -> Any:
        if any(map(builds_code, job.ad.expressions.values())):
            return self._alone(job, task, *arguments)
        lane, deadline = f"slots of {job.schedd.pool}", self._settings.deadlines.listing
        return self._workers.submit(lane, task, *arguments, deadline=deadline, group="matching").result()

    def _alone(self, job: Job, task: str, *arguments: Any) -> Any:
        """Where a hang or a crash costs nobody else's answer."""
        lane, deadline = f"matching for {job.owner if job.is_live else 'pastes'}", self._settings.deadlines.listing
        return self._workers.submit(lane, task, *arguments, deadline=deadline, rests=False).result()
