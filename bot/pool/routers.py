"""Finds the job routers, and asks them and their logs."""

import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from bot.pool.remote import routing
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane
from handlers.core.ports.ce import Daemon
from handlers.core.ports.pool import PoolError
from rules.ce.router_logs import GridRecord, RouterLog, Routing
from rules.ce.routes import CONFIG_KEYS, Presence, RouteFit, Router, expects_router, source_name
from rules.model.job import Ad, JobId, Schedd

_NONE_KEPT_SECONDS = 600
_DOUBT_KEPT_SECONDS = 30
_FOUND_KEPT_SECONDS = 2  # long enough for one question
_ROLES = {"DaemonMaster": "master", "Scheduler": "schedd", "Job_Router": "job router"}

Config = dict[str, str]


class PoolRouters:
    def __init__(self, schedds: Schedds) -> None:
        self._schedds = schedds
        self._workers, self._deadline = schedds.workers, schedds.deadlines.lookup
        self._logs = Lane("logs", self._deadline, rests=False)
        self._known: dict[Schedd, tuple[float, list[Router]]] = {}  # with the time until which it holds

    def serving(self, schedds: Sequence[Schedd], *, fresh: bool = False) -> list[Router]:
        now = time.monotonic()
        due = [schedd for schedd in schedds if fresh or self._known.get(schedd, (now, []))[0] <= now]
        for pool in {schedd.pool for schedd in due}:
            self._discover(pool, [schedd for schedd in due if schedd.pool == pool])
        return [router for schedd in dict.fromkeys(schedds) for router in self._known[schedd][1]]

    def _discover(self, pool: str, schedds: list[Schedd]) -> None:
        """A router that runs is asked itself. For one that does not, the schedd beside it has the same settings."""
        own = {schedd: self._config(f"{pool}/{schedd.name}", schedd.address) for schedd in schedds}
        ads: list[Ad] | None = None
        with suppress(PoolError):
            ads = self._listed(pool, ["Job_Router"])
        asked = [(ad, self._config(_lane(pool, ad), ad.text("MyAddress"))) for ad in ads or ()]
        answers = [(ad, _answer(config)) for ad, config in asked]
        for schedd, asking in own.items():
            config = _answer(asking)
            found: list[tuple[Config, Presence]] = [
                (each, "running") for _, each in answers if each and source_name(each).lower() == schedd.name.lower()
            ]
            if not found and config and (expects_router(config, schedd) or schedd.tools == "condor_ce"):
                found = [(config, _absence(config, None if ads is None else answers))]
            unheard = config is None or ads is None
            kept = _FOUND_KEPT_SECONDS if found else _DOUBT_KEPT_SECONDS if unheard else _NONE_KEPT_SECONDS
            routers = self._described(schedd, found)
            self._known[schedd] = time.monotonic() + kept, routers

    def _described(self, schedd: Schedd, found: list[tuple[Config, Presence]]) -> list[Router]:
        lane = Lane("routes", self._deadline)
        with suppress(PoolError):
            return [self._workers.run(lane, routing.describe, config, schedd, presence) for config, presence in found]
        return []

    def daemons(self, pool: str) -> list[Daemon]:
        ads = self._listed(pool, ["Scheduler", "Job_Router"])
        # On a pool that is more than a CE, every worker has a master too.
        ads += self._listed(pool, ["DaemonMaster"], sorted({ad.text("Machine") for ad in ads}))[:20]
        calls = [self._config(_lane(pool, ad), ad.text("MyAddress"), "DAEMON_LIST") for ad in ads]
        daemons = [
            Daemon(
                _ROLES[ad.text("MyType")],
                "silent" if _answer(call) is None else "running",
                ad.text("Name"),
                time.time() - (ad.number("LastHeardFrom") or 0),
            )
            for ad, call in zip(ads, calls, strict=True)
        ]
        absent: Presence = "missing" if ads else "unknown"
        return [
            daemon
            for role in _ROLES.values()
            for daemon in [each for each in daemons if each.role == role] or [Daemon(role, absent)]
        ]

    def fits(self, router: Router, ids: Sequence[JobId]) -> dict[JobId, RouteFit]:
        return self._schedds.read(router.source, self._schedds.deadlines.listing, routing.fits, router, ids)

    def router_log(self, path: Path) -> RouterLog:
        try:
            return self._workers.run(self._logs, routing.router_log, path)
        except PoolError as error:
            return RouterLog(problem=str(error))

    def routings(self, path: Path, job: JobId) -> list[Routing]:
        return self._workers.run(self._logs, routing.routings, path, job)

    def grid_record(self, folder: Path, owner: str, copy: JobId) -> GridRecord:
        return self._workers.run(self._logs, routing.grid_record, folder, owner, copy)

    def copy_behind(self, folder: Path, system: str, number: str) -> JobId | None:
        return self._workers.run(self._logs, routing.copy_behind, folder, system, number)

    def _listed(self, pool: str, types: Sequence[str], machines: Sequence[str] = ()) -> list[Ad]:
        lane, collector = Lane(f"collector of {pool}", self._deadline), self._schedds.settings.pool(pool).collector
        return self._workers.run(lane, routing.listed, collector, types, machines)

    def _config(self, lane: str, address: str, pattern: str = CONFIG_KEYS) -> Future[Config]:
        return self._workers.submit(Lane(lane, self._deadline), routing.settings, address, pattern)


def _lane(pool: str, ad: Ad) -> str:
    lane = f"{pool}/{ad.text('Name')}"
    return lane if ad.text("MyType") == "Scheduler" else f"{ad.text('MyType')} {lane}"


def _answer(call: Future[Config]) -> Config | None:
    with suppress(PoolError):
        return call.result()
    return None


def _absence(config: Config, answers: list[tuple[Ad, Config | None]] | None) -> Presence:
    if answers is None:
        return "unknown"
    on_host = [answer for ad, answer in answers if ad.text("Machine") == config.get("FULL_HOSTNAME")]
    return "missing" if not on_host else "silent" if None in on_host else "unknown"
