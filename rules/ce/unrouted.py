"""Why a job router has not taken a job: no route, a full route, a failing route, or no router."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.ce.router_logs import RoutingFailure
from rules.ce.routes import Route, RouteFit, Router, Use
from rules.expr.expressions import attribute_names
from rules.model.codes import Universe
from rules.model.job import Job, JobId, Status

Kind = Literal["no-route", "stopped", "silent", "full", "refused", "failing", "undecided", "room", "overlooked", "new"]

_JUST_ARRIVED_SECONDS = 60  # the router looks every 10 s by default
_RUN_ON_THE_SCHEDD = (Universe.SCHEDULER, Universe.LOCAL)
_IN_EVERY_JOB = ("jobuniverse", "jobstatus", "procid", "qdate", "enteredcurrentstatus", "currenttime", "owner", "user")


@dataclass(frozen=True)
class RouteState:
    route: Route
    use: Use | None = None  # None where it could not be counted
    failures: tuple[RoutingFailure, ...] = ()
    attempts: int = 0  # that failed lately
    throttled: bool = False
    refused: tuple[Job, ...] = ()  # copies that are held because the batch system would not have them
    router_full: bool = False

    @property
    def limit(self) -> str:
        """The setting that keeps more jobs out, if one does."""
        if self.use and self.use.jobs >= self.route.max_jobs:
            return "MaxJobs"
        if self.use and 0 <= self.route.max_idle <= self.use.idle:
            return "MaxIdleJobs"
        return "JOB_ROUTER_MAX_JOBS" if self.router_full else ""

    @cached_property
    def failed_jobs(self) -> frozenset[JobId]:
        return frozenset(failure.job for failure in self.failures)

    @property
    def failing(self) -> bool:
        """A throttle outlasts the failures, and one failure is no trend."""
        return self.attempts >= 2 or bool(self.refused)


@dataclass(frozen=True)
class WhyUnrouted:
    kind: Kind
    route: str = ""


def is_routers(router: Router, job: Job, fit: RouteFit) -> bool:
    """Whether an idle job waits for this router, rather than for a slot."""
    leaving = {route.name for route in router.routes if not route.edits_in_place}
    universe = job.ad.integer("JobUniverse")
    if universe == Universe.GRID and job.ad.text("Managed") == "External":  # the gridmanager has it
        return False
    if fit.routes or fit.undecided:
        return bool(leaving & {*fit.routes, *fit.undecided})
    # A constraint that any job meets, such as one on the universe, does not show that this job wants to be routed.
    selective = any(name.lower() not in _IN_EVERY_JOB for name in attribute_names(router.constraint))
    chosen = selective and fit.admitted and bool(leaving or not router.routes)
    has_no_slots = router.source.tools == "condor_ce" or (router.is_ce and fit.admitted)
    return universe not in _RUN_ON_THE_SCHEDD and (has_no_slots or chosen)


def was_given_back(job: Job) -> bool:
    """The router claims a job before it submits the copy, and a failure leaves only that claim's trace."""
    return job.ad.text("Managed") in ("Schedd", "External") and not job.ad.text("RoutedToJobId")


def verdict(router: Router, job: Job, fit: RouteFit, states: Mapping[str, RouteState], now: float) -> WhyUnrouted:
    if not (fit.routes or fit.undecided) and (router.complete or not fit.admitted):
        return WhyUnrouted("no-route")
    if router.presence == "missing":
        return WhyUnrouted("stopped")
    for name, state in states.items():
        if not state.limit and job.id in state.failed_jobs:
            return WhyUnrouted("refused", name)
    if not fit.routes:
        return WhyUnrouted("undecided")
    with_room = [states[name] for name in fit.routes if not states[name].limit]
    if not with_room:
        return WhyUnrouted("full", fit.routes[0])
    state = with_room[0]
    if router.presence == "silent":
        return WhyUnrouted("silent")
    if was_given_back(job) or state.throttled:
        return WhyUnrouted("failing", state.route.name)
    if job.status is Status.IDLE and now - job.entered_at < _JUST_ARRIVED_SECONDS:
        return WhyUnrouted("new", state.route.name)
    if job.status is Status.HELD and state.failing:
        return WhyUnrouted("failing", state.route.name)
    return WhyUnrouted("room" if job.status is Status.HELD and state.use else "overlooked", state.route.name)
