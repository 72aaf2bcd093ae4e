"""Long listings that are asked for again and again, which cost less to bring up to date than to repeat.

The schedd is asked for the jobs that have changed state or are running, and counts the others by cluster, state and the
attributes that people edit. Where the counts are not as expected, jobs have left the queue or been edited. Those are
looked up, and if the counts still differ, their clusters are listed again.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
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

    def updated(self, changes: Changes, stale: Iterable[JobId], statuses: Sequence[Status]) -> "_Listing":
        """`changes` take the place of the `stale` jobs. Those in another state than the `statuses` have left it."""
        new = {job.id: job for job in changes.listed.jobs if job.status in statuses}
        if not ((gone := self.signatures.keys() & {*stale, *changes.signatures}) or new):
            return self
        jobs, signatures, counts = dict(self.jobs), dict(self.signatures), self.counts.copy()
        counts.subtract(map(signatures.pop, gone))
        signatures |= zip(new, map(changes.signatures.__getitem__, new), strict=True)
        counts.update(map(signatures.__getitem__, new))
        for job_id in gone - new.keys():
            del jobs[job_id]
        is_in_order = not jobs or new.keys() <= jobs.keys()
        jobs |= new
        jobs = jobs if is_in_order else {job_id: jobs[job_id] for job_id in sorted(jobs)}
        return _Listing(jobs, signatures, +counts, self.as_of)

    def differing(self, counted: Counter[Signature], settled: Sequence[Status]) -> set[Signature]:
        return {signature for signature, _ in self.counts.items() ^ counted.items() if signature[1] in settled}


class Listings:
    def __init__(self, schedds: Schedds, history: History) -> None:
        self._schedds, self._history = schedds, history
        self._kept = TTLCache[Hashable, _Listing](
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
        statuses, settled = selection.statuses or list(Status), sorted({*settled} & {*(selection.statuses or Status)})
        unsettled = [status for status in statuses if status not in settled]
        question = repr(selection), frozenset(attributes), tuple(settled)
        before: dict[Schedd, _Listing] = {}
        counting: dict[Schedd, Future[Counter[Signature]]] = {}

        def ask(schedd: Schedd) -> Future[Changes]:
            submit, lane = self._schedds.workers.submit, lane_of(schedd, self._schedds.deadlines.listing)
            with self._lock:
                old = before[schedd] = self._kept.get((schedd, question), _Listing())
            if not old.jobs:
                return submit(lane, listing.everything, schedd, selection, attributes)
            counting[schedd] = submit(lane, listing.counts, schedd, replace(selection, statuses=settled))
            return submit(lane, listing.changes, schedd, selection, attributes, old.as_of, unsettled)

        def is_enough(so_far: Mapping[Schedd, Changes]) -> bool:
            jobs = (
                job for schedd, each in so_far.items() for job in (*each.listed.jobs, *before[schedd].jobs.values())
            )
            return bool(enough and enough(list(jobs)))

        results, gaps = self._schedds.gather(on, ask, enough and is_enough)
        found: dict[Schedd, _Listing] = {}
        for schedd, changes in results.items():
            old = before[schedd]
            stale = [job.id for job in old.jobs.values() if job.status not in settled] if unsettled else []
            now = old.updated(changes, stale, statuses)
            try:
                if old.jobs:
                    now = self._checked(schedd, now, counting[schedd].result(), selection, attributes, settled)
            except PoolError as error:
                gaps.append(gap_at(schedd, str(error)))
                continue
            found[schedd] = now = replace(now, as_of=changes.as_of or old.as_of)
            with self._lock, suppress(ValueError):  # it is larger than all the room
                self._kept.pop(key := (schedd, question), None)
                if len(now.jobs) >= FEWEST_KEPT and settled and is_exact(selection):
                    self._kept[key] = now
        return Found(list(chain.from_iterable(each.jobs.values() for each in found.values())), gaps, list(found))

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
            left = self._history.find(theirs, ["JobStatus"], [schedd], known.as_of, None).jobs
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
