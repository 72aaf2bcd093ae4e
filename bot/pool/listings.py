"""Long listings that are asked for again and again, which cost less to bring up to date than to repeat."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from cachetools import TTLCache

from bot.pool.constraints import is_exact
from bot.pool.history import History
from bot.pool.kept_listing import KeptListing, Scope
from bot.pool.listing_changes import Changes
from bot.pool.listing_refresh import Refresh
from bot.pool.schedds import Schedds, gap_at
from handlers.core.ports.pool import FEWEST_KEPT, Found, PoolError, Sees, Selection
from rules.model.job import Job, Schedd, Status
from rules.text.units import HOUR

_MOST_JOBS_KEPT = 100_000
_KEPT_SECONDS = 24 * HOUR


class Listings:
    def __init__(self, schedds: Schedds, history: History) -> None:
        self._schedds, self._history = schedds, history
        self._kept = TTLCache[tuple[Schedd, Scope], KeptListing](
            _MOST_JOBS_KEPT, _KEPT_SECONDS, time.monotonic, lambda each: len(each.jobs)
        )
        self._lock = threading.Lock()

    def current(
        self,
        selection: Selection,
        attributes: Sequence[str],
        on: Sequence[Schedd] | None,
        settled: Sequence[Status],
        enough: Callable[[Sequence[Job]], bool] | None,
        sees: Sees,
    ) -> Found:
        statuses = frozenset(selection.statuses or Status)
        whose = replace(
            selection, statuses=(), accounts=sorted(selection.accounts), clusters=sorted(selection.clusters)
        )
        asked = Scope(repr(whose), statuses, frozenset(attributes))
        settled = sorted(statuses & {*settled})
        refreshes: dict[Schedd, Refresh] = {}

        def ask(schedd: Schedd) -> Future[Changes]:
            kept = self._covering(schedd, asked) if settled else None
            old = kept.asked(asked) if kept else KeptListing(asked, asked)
            refreshes[schedd] = Refresh(self._schedds, self._history, schedd, selection, settled, sees, old)
            return refreshes[schedd].start()

        def is_enough(so_far: Mapping[Schedd, Changes]) -> bool:
            listed = (chain(each.listed.jobs, refreshes[schedd].old.jobs) for schedd, each in so_far.items())
            return bool(enough and enough([*chain.from_iterable(listed)]))

        results, gaps = self._schedds.gather(on, ask, enough and is_enough)
        read_at, jobs, answered = time.monotonic(), list[Job](), []
        for schedd, changes in results.items():
            try:
                now = refreshes[schedd].finish(changes)
            except PoolError as error:
                gaps.append(gap_at(schedd, str(error)))
                continue
            if settled and is_exact(selection):
                self._keep(schedd, now)
            is_whole = now.scope.statuses == statuses
            jobs += now.jobs if is_whole else [job for job in now.jobs if job.status in statuses]
            answered.append(schedd)
        return Found(jobs, gaps, answered, max([read_at, *(each.read_at for each in refreshes.values())]))

    def _covering(self, schedd: Schedd, asked: Scope) -> KeptListing | None:
        """One of more states or attributes serves too, so a person's jobs are listed once for all their questions."""
        with self._lock:
            scope = next((scope for place, scope in self._kept if place == schedd and scope.covers(asked)), asked)
            return self._kept.get((schedd, scope))

    def _keep(self, schedd: Schedd, kept: KeptListing) -> None:
        with self._lock, suppress(ValueError):  # it is larger than all the room
            for covered in [key for key in self._kept if key[0] == schedd and kept.scope.covers(key[1])]:
                self._kept.pop(covered, None)
            if len(kept.jobs) >= FEWEST_KEPT:
                self._kept[schedd, kept.scope] = kept
