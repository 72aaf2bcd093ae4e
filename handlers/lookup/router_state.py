"""How a router's routes are doing. Each source of facts is asked once, and only if it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from handlers.core.context import Context
from handlers.core.ports.pool import Selection
from rules.ce.router_logs import RECENT_SECONDS, RouterLog
from rules.ce.routes import Route, Router, Use
from rules.ce.unrouted import RouteState
from rules.engine.case import Case
from rules.model.job import Job, Schedd, Status

_RUNNING = (Status.RUNNING, Status.TRANSFERRING_OUTPUT)
_MOST_HOLDS_READ = 20


def sees_internals(ctx: Context) -> bool:
    """Logs and configuration are for staff, and for whoever is at a terminal with their own rights."""
    return ctx.staff or ctx.in_terminal


@dataclass(frozen=True)
class Survey:
    ctx: Context
    router: Router

    @cached_property
    def destination(self) -> Schedd | None:
        """Where the copies are, if that is among the pools."""
        router = self.router
        if not router.destination:
            return router.source
        ce = self.ctx.settings.pool(router.source.pool).ce
        named = [
            schedd
            for schedd in self.ctx.pool.directory().schedds
            if schedd != router.source
            and schedd.name.lower() == router.destination.lower()
            and (not (ce and ce.local_pool) or schedd.pool == ce.local_pool)
        ]
        return named[0] if len(named) == 1 else None

    @cached_property
    def log_path(self) -> Path | None:
        """`serve` reads only the folder that its operator named."""
        pool = self.ctx.settings.pool(self.router.source.pool)
        if pool.ce and pool.ce.logs:
            return pool.ce.logs / (Path(self.router.log).name or "JobRouterLog")
        on_this_host = self.ctx.services.unix_user and not pool.collector
        return Path(self.router.log) if on_this_host and self.router.log else None

    @cached_property
    def log(self) -> RouterLog:
        if not self.log_path:
            return RouterLog(problem="is not among the files that I read (set ce.logs for this pool)")
        return self.ctx.services.routers.router_log(self.log_path)

    @cached_property
    def copies(self) -> Sequence[Job] | None:
        if not self.destination:
            return None
        selection = Selection(where={"RoutedBy": [self.router.name]})
        found = self.ctx.pool.queue(
            selection, ["RouteName", "HoldReason", "EnteredCurrentStatus"], on=[self.destination]
        )
        return found.jobs if found.answered else None

    @cached_property
    def states(self) -> dict[str, RouteState]:
        return {route.name: self._state(route) for route in self.router.routes}

    def _state(self, route: Route) -> RouteState:
        row = self.log.row_of(route.name)
        copies = [job for job in self.copies or () if job.ad.text("RouteName").lower() == route.name.lower()]
        counted = Use(len(copies), sum(job.status not in _RUNNING for job in copies))
        total = sum(use.jobs for use in self.log.table.values()) if self.copies is None else len(self.copies)
        return RouteState(
            route,
            self.log.table.get(row) if self.copies is None else counted,
            tuple(failure for failure in self.log.failures if failure.route == route.name),
            self.log.attempts.get(route.name, 0),
            row in self.log.throttled,
            self._refused(copies),
            0 <= self.router.max_jobs <= total,
        )

    def _refused(self, copies: Sequence[Job]) -> tuple[Job, ...]:
        since = self.ctx.now - RECENT_SECONDS
        held = [job for job in copies if job.status is Status.HELD and job.entered_at > since]
        rules = ((job, self.ctx.rulebook.rule_for(Case.of_hold(job))) for job in held[-_MOST_HOLDS_READ:])
        return tuple(job for job, rule in rules if rule and rule.cause == "ce-batch-submit-failed")
