"""Brings one schedd's kept listing up to date.

The schedd is asked at once for the jobs that have changed state or are running, for the whole ads that were needed last
time, and to count the others by cluster, state and the attributes that people edit. Where the counts are not as
expected, jobs have left the queue or been edited. If history and the counts do not say which, they are listed again.
"""

import time
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace

from bot.pool.history import History
from bot.pool.kept_listing import KeptListing
from bot.pool.listing_changes import WATCHED, Changes, Counts, Signature
from bot.pool.remote import listing
from bot.pool.schedds import Schedds, lane_of
from handlers.core.ports.pool import Selection
from rules.model.job import JobId, Schedd, Status

_FEW_TO_LIST = 300


@dataclass
class Refresh:
    schedds: Schedds
    history: History
    schedd: Schedd
    selection: Selection
    settled: Sequence[Status]  # those of the selection's states
    old: KeptListing
    read_at: float = 0  # when the last answer about the queue came
    _counts: Future[Counts] | None = None

    @property
    def _unsettled(self) -> list[Status]:
        return sorted({*(self.selection.statuses or Status)} - {*self.settled})

    @property
    def _to_count(self) -> Selection:
        """To count the jobs of a few more states costs the schedd less than to test each for its state."""
        return self.selection if self.settled[1:] else replace(self.selection, statuses=self.settled)

    def start(self, *, sees_edits: bool) -> Future[Changes]:
        old, names, submit = self.old, [*self.old.scope.attributes], self.schedds.workers.submit
        lane = lane_of(self.schedd, self.schedds.deadlines.listing)
        if not old.jobs:
            return submit(lane, listing.everything, self.schedd, self.selection, names)
        if sees_edits:
            self._counts = submit(lane, listing.counts, self.schedd, self._to_count, old.has_factories)
        followed = old.followed.get(old.question, ())
        return submit(lane, listing.changes, self.schedd, self.selection, names, old.as_of, self._unsettled, followed)

    def finish(self, changes: Changes) -> KeptListing:
        """Raises PoolError."""
        old, unsettled = self.old, self._unsettled
        stale = [job.id for job in old.jobs.values() if job.status in unsettled] if old.size(unsettled) else []
        now = old.updated(changes, stale, old.scope.statuses)
        now = (self._checked(now) if old.jobs else now).with_whole_ads(changes)
        as_of = changes.as_of or old.as_of
        return replace(now, as_of=as_of, counted=as_of if old.scope.statuses == old.question.statuses else old.counted)

    def _checked(self, known: KeptListing) -> KeptListing:
        """Each step costs more than the one before, and is taken only while the counts differ."""
        settled = self.settled
        if not self._counts:  # edits do not matter, so the schedd's ready counts will do if they agree
            total = self._total()
            if known.size(settled) > total:
                known = known.corrected(Counts(), self._left(Selection(statuses=[Status.REMOVED])))
            if known.size(settled) == total:
                return known
        counted = self._counted()
        if not (differing := known.differing(counted, settled)):
            return known
        known = known.corrected(counted, self._left(Selection(clusters=self._around(differing).clusters)))
        if not (differing := known.differing(counted, settled)):
            return known
        places = {signature[:2] for signature in differing}
        more = [each for each in differing if counted.jobs[each] > known.counts[each]]
        if more and sum(jobs for signature, jobs in known.counts.items() if signature[:2] in places) > _FEW_TO_LIST:
            known = known.updated(self._listed(_with_figures(self._around(more), more)), (), settled)
            if not (differing := known.differing(counted, settled)):
                return known
        again = self._around(differing)
        clusters = set(again.clusters)
        stale = [job.id for job in known.jobs.values() if job.id.cluster in clusters and job.status in again.statuses]
        return known.updated(self._listed(again), stale, settled)

    def _total(self) -> int:
        """Of everyone's jobs in the settled states."""
        tallies = self.schedds.read(self.schedd, self.schedds.deadlines.listing, listing.tally)
        return sum(each.count for each in tallies if each.values["JobStatus"] in self.settled)

    def _counted(self) -> Counts:
        read, deadline = self.schedds.read, self.schedds.deadlines.listing
        counted = self._counts.result() if self._counts else read(self.schedd, deadline, listing.counts, self._to_count)
        self.read_at = time.monotonic()
        return counted

    def _listed(self, chosen: Selection) -> Changes:
        names, deadline = [*self.old.scope.attributes], self.schedds.deadlines.listing
        found = self.schedds.read(self.schedd, deadline, listing.everything, chosen, names)
        self.read_at = time.monotonic()
        return found

    def _left(self, chosen: Selection) -> list[JobId]:
        return [job.id for job in self.history.find(chosen, ["JobStatus"], [self.schedd], self.old.counted, None).jobs]

    def _around(self, signatures: Collection[Signature]) -> Selection:
        """Narrowed to their clusters and states."""
        clusters, statuses = {int(each[0]) for each in signatures}, {Status(each[1]) for each in signatures}
        return replace(self.selection, clusters=sorted(clusters), statuses=sorted(statuses))


def _with_figures(selection: Selection, signatures: Collection[Signature]) -> Selection:
    """Narrowed to their requests and the like. A text in a signature may be an expression, so it is left out."""
    values = dict(zip(WATCHED[2:], list(zip(*signatures, strict=True))[2:], strict=True))
    figures = {name: sorted(set(own)) for name, own in values.items() if all(type(each) is int for each in own)}
    return replace(selection, where={**figures, **selection.where})
