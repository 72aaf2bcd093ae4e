"""Knows where the schedds are, and runs tasks against one or many of them."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextvars import copy_context

from bot.pool.remote import P, R, ScheddTask, reading
from bot.pool.workers import Lane, Workers, is_one_of_many
from handlers.core.ports.pool import AdKind, Directory, Gap, PoolError, TimedOut
from handlers.core.settings import PoolSettings, Settings
from rules.model.job import NO_SCHEDD, Ad, Schedd

log = logging.getLogger(__name__)

_FRESH_SECONDS = 30
_RETRY_SECONDS = 1
# A restarted collector lists nothing until the daemons report again, and they still answer at their old addresses.
_KEPT_SECONDS = 1800
# Long enough for a healthy schedd to show a job of the same id. It grows when all is slow.
_GRACE_SECONDS = 0.75


class Schedds:
    def __init__(self, settings: Settings, workers: Workers) -> None:
        self.settings, self.deadlines = settings, settings.deadlines
        self.workers = workers
        self._known: dict[Schedd, tuple[Schedd, float]] = {}
        self._gaps: list[Gap] = []
        self._listed_at = -float("inf")
        self._listing = threading.Lock()

    def ask_collector(
        self, pool: PoolSettings, kind: AdKind, attributes: Sequence[str], machine: str = ""
    ) -> Future[list[Ad]]:
        deadline = self.deadlines.lookup if kind == "Schedd" else self.deadlines.listing
        lane = Lane(f"collector of {pool.name}", deadline)
        return self.workers.submit(lane, reading.advertised, pool.collector, kind, attributes, machine)

    def directory(self, *, fresh: bool = False) -> Directory:
        # While one thread waits for a slow collector, the others go on with what is known.
        if self._listing.acquire(blocking=not self._known or fresh):
            try:
                if time.monotonic() - self._listed_at > (_RETRY_SECONDS if fresh or self._gaps else _FRESH_SECONDS):
                    self._list()
            finally:
                self._listing.release()
        return Directory(sorted(schedd for schedd, _ in self._known.values()), self._gaps)

    def _list(self) -> None:
        now = time.monotonic()
        known = {key: entry for key, entry in self._known.items() if now - entry[1] < _KEPT_SECONDS}
        gaps = []
        attributes = ["Name", "MyAddress", "CondorVersion"]
        for pool, listing in [(pool, self.ask_collector(pool, "Schedd", attributes)) for pool in self.settings.pools]:
            gap = Gap(pool.name, "empty")
            try:
                for ad in listing.result():
                    if not pool.schedds or ad.text("Name") in pool.schedds:
                        schedd = _schedd(pool, ad)
                        known[schedd] = schedd, now
            except PoolError as error:
                log.warning("the collector of %s %s", pool.name, error)
                gap = Gap(pool.name, "collector", str(error))
            if not any(schedd.pool == pool.name for schedd in known):
                gaps.append(gap)
        self._known, self._gaps, self._listed_at = known, gaps, time.monotonic()

    def located(self, schedd: Schedd, *, fresh: bool = False) -> Schedd:
        for known in self.directory(fresh=fresh).schedds:
            if known == schedd:
                return known
        raise PoolError("is not listed by its collector")

    def call(self, schedd: Schedd, deadline: float, task: ScheddTask[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Runs the task once and never again, so it suits a change. Raises PoolError."""
        return self.workers.run(lane_of(schedd, deadline), task, self.located(schedd, fresh=True), *args, **kwargs)

    def read(self, schedd: Schedd, deadline: float, task: ScheddTask[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """The same for a task that changes nothing: it follows a schedd that has moved. Raises PoolError."""
        if schedd == NO_SCHEDD:  # a pasted job, whose task asks no daemon
            return self.workers.run(Lane("pastes", deadline, rests=False), task, schedd, *args, **kwargs)
        results, gaps = self.read_all([schedd], deadline, task, *args, **kwargs)
        if schedd not in results:
            raise PoolError(gaps[0].reason)
        return results[schedd]

    def read_all(
        self, on: Sequence[Schedd] | None, deadline: float, task: ScheddTask[P, R], /, *args: P.args, **kwargs: P.kwargs
    ) -> tuple[dict[Schedd, R], list[Gap]]:
        return self.gather(on, lambda each: self.workers.submit(lane_of(each, deadline), task, each, *args, **kwargs))

    def gather(
        self,
        schedds: Sequence[Schedd] | None,
        ask: Callable[[Schedd], Future[R]],
        enough: Callable[[dict[Schedd, R]], bool] | None = None,
    ) -> tuple[dict[Schedd, R], list[Gap]]:
        """Asks these schedds, or all, at once. Those that fail, or are not waited for, are gaps."""
        directory, started = self.directory(), time.monotonic()
        listed = {schedd: schedd for schedd in directory.schedds}
        wanted = directory.schedds if schedds is None else schedds
        gaps = list(directory.gaps) if schedds is None else []
        gaps += [gap_at(schedd, "is not listed by its collector") for schedd in wanted if schedd not in listed]
        asking = copy_context()
        asking.run(is_one_of_many.set, len(wanted) > 1)
        pending = {asking.run(ask, listed[each]): listed[each] for each in wanted if each in listed}
        results: dict[Schedd, R] = {}
        patience: float | None = None
        while pending and (done := wait(pending, patience, FIRST_COMPLETED).done):
            for future in done:
                schedd = pending.pop(future)
                try:
                    results[schedd] = future.result()
                except PoolError as error:
                    if not isinstance(error, TimedOut) and (moved := self._moved(schedd)):
                        pending[ask(moved)] = moved
                    else:
                        log.warning("%s %s", schedd.name, error)
                        gaps.append(gap_at(schedd, str(error)))
            if enough and enough(results):
                patience = patience or max(_GRACE_SECONDS, 2 * (time.monotonic() - started))
        for future, schedd in pending.items():
            future.cancel()
            gaps.append(gap_at(schedd, "is slow to answer"))
        return dict(sorted(results.items())), gaps

    def _moved(self, schedd: Schedd) -> Schedd | None:
        current = [each for each in self.directory(fresh=True).schedds if each == schedd]
        return current[0] if current and current[0].address != schedd.address else None


def lane_of(schedd: Schedd, deadline: float) -> Lane:
    return Lane(f"{schedd.pool}/{schedd.name}", deadline)


def _schedd(pool: PoolSettings, ad: Ad) -> Schedd:
    tools = "condor_ce" if pool.ce else "condor"
    return Schedd(
        pool.name, ad.text("Name"), pool.collector, pool.domain, ad.text("MyAddress"), ad.text("CondorVersion"), tools
    )


def gap_at(schedd: Schedd, reason: str) -> Gap:
    return Gap(schedd.pool, "schedd", reason, schedd.name)
