"""Long listings that are asked for again and again, which cost less to bring up to date than to repeat.

The schedd is asked for the jobs that have changed state or are running, and counts the others by cluster, state and the
attributes that people edit. Where the counts are not as expected, jobs have left the queue or been edited. Those are
looked up, and if the counts still differ, their clusters are listed again.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from cachetools import TTLCache

from bot.pool.constraints import is_exact
from bot.pool.history import History
from bot.pool.listing_changes import WATCHED, Changes, Signature
from bot.pool.remote import listing
from bot.pool.schedds import Schedds, gap_at, lane_of
from handlers.core.ports.pool import FEWEST_KEPT, Found, PoolError, Selection
from rules.model.job import Job, JobId, Schedd, Status
from rules.text.units import HOUR

_MOST_JOBS_KEPT = 100_000  # which take about 300 MB
_KEPT_SECONDS = 24 * HOUR
_FEW_TO_LIST = 300


@dataclass(frozen=True)
class _Listing:
    jobs: Mapping[JobId, Job] = field(default_factory=dict)  # in order
    signatures: Mapping[JobId, Signature] = field(default_factory=dict)
    counts: Counter[Signature] = field(default_factory=Counter)
    as_of: int = 0  # by the schedd's clock
    counted: int = 0  # likewise: when the jobs in all its states were last counted

    def updated(self, changes: Changes, stale: Iterable[JobId], statuses: Collection[Status]) -> "_Listing":
        """`changes` take the place of the `stale` jobs. Those in another state than the `statuses` have left it."""
        new = {job.id: job for job in changes.listed.jobs if job.status in statuses}
        if not ((gone := self.signatures.keys() & {*stale, *changes.signatures}) or new):
            return self
        for job in new.values() if len(self.jobs) + len(new) >= FEWEST_KEPT else ():
            job.is_kept = True
        jobs, signatures, counts = dict(self.jobs), dict(self.signatures), self.counts.copy()
        counts.subtract(map(signatures.pop, gone))
        signatures |= zip(new, map(changes.signatures.__getitem__, new), strict=True)
        counts.update(map(signatures.__getitem__, new))
        for job_id in gone - new.keys():
            del jobs[job_id]
        is_in_order = not jobs or new.keys() <= jobs.keys()
        jobs |= new
        jobs = jobs if is_in_order else {job_id: jobs[job_id] for job_id in sorted(jobs)}
        return replace(self, jobs=jobs, signatures=signatures, counts=+counts)

    def differing(self, counted: Counter[Signature], settled: Sequence[Status]) -> set[Signature]:
        return {signature for signature, _ in self.counts.items() ^ counted.items() if signature[1] in settled}


@dataclass(frozen=True)
class _Scope:
    """What a listing is of."""

    whose: str  # the selection, apart from its states
    statuses: frozenset[Status]
    attributes: frozenset[str]

    def covers(self, other: "_Scope") -> bool:
        return self.whose == other.whose and self.statuses >= other.statuses and self.attributes >= other.attributes


class Listings:
    def __init__(self, schedds: Schedds, history: History) -> None:
        self._schedds, self._history = schedds, history
        self._kept = TTLCache[tuple[Schedd, _Scope], _Listing](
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
    ) -> Found:
        statuses = frozenset(selection.statuses or Status)
        asked = _Scope(repr(replace(selection, statuses=())), statuses, frozenset(attributes))
        settled, unsettled = sorted(statuses & {*settled}), sorted(statuses - {*settled})
        before: dict[Schedd, tuple[_Scope, _Listing]] = {}
        counting: dict[Schedd, Future[Counter[Signature]]] = {}

        def ask(schedd: Schedd) -> Future[Changes]:
            submit, lane = self._schedds.workers.submit, lane_of(schedd, self._schedds.deadlines.listing)
            scope, old = before[schedd] = self._covering(schedd, asked) if settled else (asked, _Listing())
            if not old.jobs:
                return submit(lane, listing.everything, schedd, selection, attributes)
            counting[schedd] = submit(lane, listing.counts, schedd, replace(selection, statuses=settled))
            return submit(lane, listing.changes, schedd, selection, [*scope.attributes], old.as_of, unsettled)

        def is_enough(so_far: Mapping[Schedd, Changes]) -> bool:
            listed = (chain(each.listed.jobs, before[schedd][1].jobs.values()) for schedd, each in so_far.items())
            return bool(enough and enough([*chain.from_iterable(listed)]))

        results, gaps = self._schedds.gather(on, ask, enough and is_enough)
        jobs: list[Job] = []
        answered = []
        for schedd, changes in results.items():
            scope, old = before[schedd]
            stale = [job.id for job in old.jobs.values() if job.status in unsettled] if unsettled else []
            now = old.updated(changes, stale, scope.statuses)
            try:
                if old.jobs:
                    now = self._checked(schedd, now, counting[schedd].result(), selection, [*scope.attributes], settled)
            except PoolError as error:
                gaps.append(gap_at(schedd, str(error)))
                continue
            as_of, is_whole = changes.as_of or old.as_of, scope.statuses == statuses
            if settled and is_exact(selection):
                self._keep(schedd, scope, replace(now, as_of=as_of, counted=as_of if is_whole else old.counted))
            jobs += now.jobs.values() if is_whole else [job for job in now.jobs.values() if job.status in statuses]
            answered.append(schedd)
        return Found(jobs, gaps, answered)

    def _covering(self, schedd: Schedd, asked: _Scope) -> tuple[_Scope, _Listing]:
        """One of more states or attributes serves too, so a person's jobs are listed once for all their questions."""
        with self._lock:
            scope = next((scope for place, scope in self._kept if place == schedd and scope.covers(asked)), asked)
            return (scope, kept) if (kept := self._kept.get((schedd, scope))) else (asked, _Listing())

    def _keep(self, schedd: Schedd, scope: _Scope, kept: _Listing) -> None:
        with self._lock, suppress(ValueError):  # it is larger than all the room
            for covered in [key for key in self._kept if key[0] == schedd and scope.covers(key[1])]:
                self._kept.pop(covered, None)
            if len(kept.jobs) >= FEWEST_KEPT:
                self._kept[schedd, scope] = kept

    def _checked(
        self,
        schedd: Schedd,
        known: _Listing,
        counted: Counter[Signature],
        selection: Selection,
        attributes: Sequence[str],
        settled: Sequence[Status],
    ) -> _Listing:
        def listed(chosen: Selection) -> Changes:
            return self._schedds.read(schedd, self._schedds.deadlines.listing, listing.everything, chosen, attributes)

        if not (differing := known.differing(counted, settled)):
            return known
        places = {signature[:2] for signature in differing}
        if sum(jobs for signature, jobs in known.counts.items() if signature[:2] in places) > _FEW_TO_LIST:
            more = [each for each in differing if counted[each] > known.counts[each]]
            edited = listed(_with_figures(_around(selection, more), more)) if more else Changes.none(schedd)
            theirs = Selection(clusters=_around(selection, differing).clusters)
            left = self._history.find(theirs, ["JobStatus"], [schedd], known.counted, None).jobs
            known = known.updated(edited, (job.id for job in left), settled)
            if not (differing := known.differing(counted, settled)):
                return known
        again = _around(selection, differing)
        clusters = set(again.clusters)
        stale = [job.id for job in known.jobs.values() if job.id.cluster in clusters and job.status in again.statuses]
        return known.updated(listed(again), stale, settled)


def _around(selection: Selection, signatures: Collection[Signature]) -> Selection:
    """Narrowed to their clusters and states."""
    clusters, statuses = {int(each[0]) for each in signatures}, {Status(each[1]) for each in signatures}
    return replace(selection, clusters=sorted(clusters), statuses=sorted(statuses))


def _with_figures(selection: Selection, signatures: Collection[Signature]) -> Selection:
    """Narrowed to their requests and the like. A text in a signature may be an expression, so it is left out."""
    values = dict(zip(WATCHED[2:], list(zip(*signatures, strict=True))[2:], strict=True))
    figures = {name: sorted(set(own)) for name, own in values.items() if all(type(each) is int for each in own)}
    return replace(selection, where={**figures, **selection.where})
