"""Long listings that are asked for again and again, which cost less to bring up to date than to repeat.

The schedd is asked at once for the jobs that have changed state or are running, for the whole ads that were needed last
time, and to count the others by cluster, state and the attributes that people edit. Where the counts are not as
expected, jobs have left the queue or been edited. If history and the counts do not say which, they are listed again.
"""

import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from cachetools import TTLCache

from bot.pool.constraints import is_exact
from bot.pool.history import History
from bot.pool.kept_listing import KeptListing
from bot.pool.listing_changes import WATCHED, Changes, Counts, Signature
from bot.pool.remote import listing
from bot.pool.schedds import Schedds, gap_at, lane_of
from handlers.core.ports.pool import FEWEST_KEPT, Found, PoolError, Selection
from rules.model.job import Job, JobId, Schedd, Status
from rules.text.units import HOUR

_MOST_JOBS_KEPT = 100_000  # which take about 100 MB
_KEPT_SECONDS = 24 * HOUR
_FEW_TO_LIST = 300


@dataclass(frozen=True)
class _Scope:
    """What a listing is of."""

    whose: str  # the selection, apart from its states
    statuses: frozenset[Status]
    attributes: frozenset[str]

    def covers(self, other: "_Scope") -> bool:
        return self.whose == other.whose and self.statuses >= other.statuses and self.attributes >= other.attributes


@dataclass
class _Refresh:
    """What is under way for one schedd, beside its changes."""

    scope: _Scope
    old: KeptListing
    counts: Future[Counts] | None = None  # not asked for unless the question `sees_edits`
    read_at: float = 0  # when the last answer about the queue came


class Listings:
    def __init__(self, schedds: Schedds, history: History) -> None:
        self._schedds, self._history = schedds, history
        self._kept = TTLCache[tuple[Schedd, _Scope], KeptListing](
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
        *,
        sees_edits: bool,
    ) -> Found:
        statuses = frozenset(selection.statuses or Status)
        asked = _Scope(repr(replace(selection, statuses=())), statuses, frozenset(attributes))
        settled, unsettled = sorted(statuses & {*settled}), sorted(statuses - {*settled})
        # To count the jobs of a few more states costs the schedd less than to test each for a list of them.
        to_count = selection if settled[1:] else replace(selection, statuses=settled)
        refreshes: dict[Schedd, _Refresh] = {}

        def ask(schedd: Schedd) -> Future[Changes]:
            submit, lane = self._schedds.workers.submit, lane_of(schedd, self._schedds.deadlines.listing)
            own = refreshes[schedd] = (
                self._covering(schedd, asked) if settled else _Refresh(asked, KeptListing(question=asked))
            )
            if not own.old.jobs:
                return submit(lane, listing.everything, schedd, selection, attributes)
            old = own.old = own.old.asked(asked)
            own.counts = submit(lane, listing.counts, schedd, to_count, old.has_factories) if sees_edits else None
            names, followed = [*own.scope.attributes], old.followed.get(asked, ())
            return submit(lane, listing.changes, schedd, selection, names, old.as_of, unsettled, followed)

        def is_enough(so_far: Mapping[Schedd, Changes]) -> bool:
            listed = (chain(each.listed.jobs, refreshes[schedd].old.jobs.values()) for schedd, each in so_far.items())
            return bool(enough and enough([*chain.from_iterable(listed)]))

        results, gaps = self._schedds.gather(on, ask, enough and is_enough)
        read_at = time.monotonic()
        jobs: list[Job] = []
        answered = []
        for schedd, changes in results.items():
            scope, old = (own := refreshes[schedd]).scope, own.old
            is_stale = any(signature[1] in unsettled for signature in old.counts)
            stale = [job.id for job in old.jobs.values() if job.status in unsettled] if is_stale else []
            now = old.updated(changes, stale, scope.statuses)
            try:
                now = self._checked(schedd, now, own, to_count, settled) if old.jobs else now
            except PoolError as error:
                gaps.append(gap_at(schedd, str(error)))
                continue
            now, read_at = now.with_whole_ads(changes), max(read_at, own.read_at)
            as_of, is_whole = changes.as_of or old.as_of, scope.statuses == statuses
            if settled and is_exact(selection):
                self._keep(schedd, scope, replace(now, as_of=as_of, counted=as_of if is_whole else old.counted))
            jobs += now.jobs.values() if is_whole else [job for job in now.jobs.values() if job.status in statuses]
            answered.append(schedd)
        return Found(jobs, gaps, answered, read_at)

    def _covering(self, schedd: Schedd, asked: _Scope) -> _Refresh:
        """One of more states or attributes serves too, so a person's jobs are listed once for all their questions."""
        with self._lock:
            scope = next((scope for place, scope in self._kept if place == schedd and scope.covers(asked)), asked)
            return (
                _Refresh(scope, kept)
                if (kept := self._kept.get((schedd, scope)))
                else _Refresh(asked, KeptListing(question=asked))
            )

    def _keep(self, schedd: Schedd, scope: _Scope, kept: KeptListing) -> None:
        with self._lock, suppress(ValueError):  # it is larger than all the room
            for covered in [key for key in self._kept if key[0] == schedd and scope.covers(key[1])]:
                self._kept.pop(covered, None)
            if len(kept.jobs) >= FEWEST_KEPT:
                self._kept[schedd, scope] = kept

    def _checked(
        self, schedd: Schedd, known: KeptListing, own: _Refresh, selection: Selection, settled: Sequence[Status]
    ) -> KeptListing:
        """Each step costs more than the one before, and is taken only while the counts differ."""
        read, deadline = self._schedds.read, self._schedds.deadlines.listing

        def listed(chosen: Selection) -> Changes:
            found = read(schedd, deadline, listing.everything, chosen, [*own.scope.attributes])
            own.read_at = time.monotonic()
            return found

        def left(chosen: Selection) -> list[JobId]:
            return [job.id for job in self._history.find(chosen, ["JobStatus"], [schedd], known.counted, None).jobs]

        if not own.counts:
            total = self._total(schedd, selection)
            if known.size(settled) > total:
                known = known.corrected(Counts(), left(Selection(statuses=[Status.REMOVED])))
            if known.size(settled) == total:
                return known
        counted = own.counts.result() if own.counts else read(schedd, deadline, listing.counts, selection)
        own.read_at = time.monotonic()
        if not (differing := known.differing(counted, settled)):
            return known
        known = known.corrected(counted, left(Selection(clusters=_around(selection, differing).clusters)))
        if not (differing := known.differing(counted, settled)):
            return known
        places = {signature[:2] for signature in differing}
        more = [each for each in differing if counted.jobs[each] > known.counts[each]]
        if more and sum(jobs for signature, jobs in known.counts.items() if signature[:2] in places) > _FEW_TO_LIST:
            known = known.updated(listed(_with_figures(_around(selection, more), more)), (), settled)
            if not (differing := known.differing(counted, settled)):
                return known
        again = _around(selection, differing)
        clusters = set(again.clusters)
        stale = [job.id for job in known.jobs.values() if job.id.cluster in clusters and job.status in again.statuses]
        return known.updated(listed(again), stale, settled)

    def _total(self, schedd: Schedd, selection: Selection) -> int:
        """Of everyone's jobs in its states."""
        tallies = self._schedds.read(schedd, self._schedds.deadlines.listing, listing.tally)
        return sum(each.count for each in tallies if each.values["JobStatus"] in selection.statuses)


def _around(selection: Selection, signatures: Collection[Signature]) -> Selection:
    """Narrowed to their clusters and states."""
    clusters, statuses = {int(each[0]) for each in signatures}, {Status(each[1]) for each in signatures}
    return replace(selection, clusters=sorted(clusters), statuses=sorted(statuses))


def _with_figures(selection: Selection, signatures: Collection[Signature]) -> Selection:
    """Narrowed to their requests and the like. A text in a signature may be an expression, so it is left out."""
    values = dict(zip(WATCHED[2:], list(zip(*signatures, strict=True))[2:], strict=True))
    figures = {name: sorted(set(own)) for name, own in values.items() if all(type(each) is int for each in own)}
    return replace(selection, where={**figures, **selection.where})
