"""The Matcher, which works in the one worker that keeps the pools' slots."""

from collections.abc import Sequence

from bot.pool.remote import matching
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from handlers.core.ports.pool import NoMachines, PoolError
from rules.expr.expressions import builds_code, expands_beyond
from rules.idle.matching import TOO_COSTLY, Analysis, MachineFit
from rules.model.finding import Change
from rules.model.job import Ad, Job
from rules.model.site import Site

_LONGEST_WRITTEN_OUT = 100_000


class PoolMatcher:
    def __init__(self, schedds: Schedds) -> None:
        self._workers, self._settings = schedds.workers, schedds.settings
        self._deadline = schedds.deadlines.listing

    def fit(self, job: Job, change: Change, site: Site) -> MachineFit:
        if expands_beyond(job.ad.expressions, _LONGEST_WRITTEN_OUT):
            raise PoolError(f"was not checked, since {TOO_COSTLY}")
        return self._workers.run(self._lane(job), matching.fit, *self._where(job.schedd.pool, site), job.ad, change)

    def analyse(self, job: Job, site: Site, slots: Sequence[Ad] | None = None) -> Analysis:
        if expands_beyond(job.ad.expressions, _LONGEST_WRITTEN_OUT):
            return Analysis(problem=TOO_COSTLY)
        if not (slots or job.is_live):
            return Analysis(problem="I have no machines to compare it with: paste condor_status -long with it")
        try:
            if slots:
                return self._workers.run(self._alone(job), matching.analyse_against, job.ad, slots)
            return self._workers.run(self._lane(job), matching.analyse, *self._where(job.schedd.pool, site), job.ad)
        except PoolError as error:
            problem = TOO_COSTLY if slots else f"the collector {error}"
            return Analysis(problem=problem, no_machines=isinstance(error, NoMachines))

    def get_ready(self, site: Site) -> None:
        if len(self._settings.pools) == 1:  # of several, it is not known yet which the job is in
            pool = self._settings.pools[0].name
            self._workers.submit(self._shared(pool), matching.refresh, *self._where(pool, site))

    def slots(self, pool: str, site: Site, attributes: Sequence[str], like: Sequence[str] = ()) -> list[Ad]:
        lane = Lane(f"collector of {pool}", self._deadline)
        return self._workers.run(lane, matching.slots, *self._where(pool, site), attributes, like)

    def _where(self, pool: str, site: Site) -> tuple[str, str]:
        settings = self._settings.pool(pool)
        return settings.collector, settings.profile(site).slot_constraint

    def _lane(self, job: Job) -> Lane:
        return self._alone(job) if any(map(builds_code, job.ad.expressions.values())) else self._shared(job.schedd.pool)

    def _shared(self, pool: str) -> Lane:
        return Lane(f"slots of {pool}", self._deadline, group="matching")

    def _alone(self, job: Job) -> Lane:
        """Where a hang or a crash costs nobody else's answer."""
        return Lane(f"matching for {job.owner if job.is_live else 'pastes'}", self._deadline, rests=False)
