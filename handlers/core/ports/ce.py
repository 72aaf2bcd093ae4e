"""What the CE's handlers need from the outside world."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from rules.ce.router_logs import GridRecord, RouterLog, Routing
from rules.ce.routes import Presence, RouteFit, Router
from rules.model.job import JobId, Schedd


@dataclass(frozen=True)
class Daemon:
    role: str  # master, schedd or job router
    presence: Presence
    name: str = ""
    quiet_for: float = 0  # since the collector last heard from it


class Routers(Protocol):
    def serving(self, schedds: Sequence[Schedd], *, fresh: bool = False) -> list[Router]:
        """The routers that take these schedds' jobs, or should. That a schedd has none is kept for minutes."""

    def daemons(self, pool: str) -> list[Daemon]:
        """A CE's master, schedds and routers, as they are now. Raises PoolError if the collector cannot be asked."""

    def fits(self, router: Router, ids: Sequence[JobId]) -> dict[JobId, RouteFit]:
        """For queued jobs of the router's source. Raises PoolError."""

    def router_log(self, path: Path) -> RouterLog: ...

    def routings(self, path: Path, job: JobId) -> list[Routing]:
        """From the JobRouterLog and the one before it. Raises PoolError."""

    def grid_record(self, folder: Path, owner: str, copy: JobId) -> GridRecord:
        """From the owner's GridmanagerLog, or without an owner from the newest ones. Raises PoolError."""

    def copy_behind(self, folder: Path, system: str, number: str) -> JobId | None:
        """The routed copy that had this id in the batch system, by the newest GridmanagerLogs. Raises PoolError."""


@dataclass(frozen=True)
class Trouble:
    """Something wrong with a CE that has not ended yet."""

    pool: str
    subject: str  # "collector", a daemon's role, or "route NAME"
    since: float
    told: bool = False


class CeStore(Protocol):
    def troubles(self) -> list[Trouble]: ...

    def keep(self, trouble: Trouble) -> None: ...

    def drop(self, trouble: Trouble) -> None: ...
