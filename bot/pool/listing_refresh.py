"""Brings one schedd's kept listing up to date.

The schedd is asked at once for the jobs that have changed state or are running, for the whole ads that were needed last
time, for those that have left the queue, and to count the others by cluster, state and the attributes that people edit.
Where history and the counts do not explain a difference, the jobs are listed again.
"""

import time
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from bot.pool.history import History
from bot.pool.kept_listing import KeptListing
from bot.pool.listing_changes import EDITED, OF_FACTORIES, PLACE, Changes, Counts, Signature
from bot.pool.remote import listing
from bot.pool.schedds import Schedds, lane_of
from handlers.core.ports.pool import Sees, Selection, Tally
from handlers.core.threads import meanwhile
from rules.model.edits import PROXY_EXPIRY
from rules.model.job import JobId, Schedd, Status

_FEW_TO_LIST = 300
_CLOCKS_DIFFER = 5  # seconds


@dataclass
class Refresh:
    schedds: Schedds
    history: History
    schedd: Schedd
    selection: Selection
    settled: Sequence[Status]  # those of the selection's states
    sees: Sees
    old: KeptListing
    read_at: float = 0  # when the last answer about the queue came
    _counts: Future[Counts] | None = None
    _tallies: Future[list[Tally]] | None = None  # which the schedd has ready, and which do if only states matter
    _left: Future[list[JobId]] | None = None
    _began: float = field(default_factory=time.time)

    @property
    def _unsettled(self) -> list[Status]:
        return sorted({*(self.selection.statuses or Status)} - {*self.settled})

    @property
    def _to_count(self) -> Selection:
        """To count the jobs of a few more states costs the schedd less than to test each for its state."""
        return self.selection if self.settled[1:] else replace(self.selection, statuses=self.settled)

    @property
    def _counted_by(self) -> tuple[str, ...]:
        """No edit gives a job a proxy or a factory."""
        own = {"states": [], "proxies": [PROXY_EXPIRY], "edits": [PROXY_EXPIRY, *OF_FACTORIES]}[self.sees]
        return (*PLACE, *(EDITED if self.sees == "edits" else ()), *filter(self.old.has, own))

    def start(self) -> Future[Changes]:
        old, names, submit = self.old, [*self.old.scope.attributes], self.schedds.workers.submit
        lane = lane_of(self.schedd, self.schedds.deadlines.listing)
        if not old.jobs:
            return submit(lane, listing.everything, self.schedd, self.selection, names)
        if (by := self._counted_by) != PLACE or self.selection.clusters:
            self._counts = submit(lane, listing.counts, self.schedd, self._to_count, by)
        followed, limited = old.followed.get(old.question, ()), [*old.all_seen]
        clusters = [*{signature[0] for signature in old.counts} - old.all_seen] if self.sees == "edits" else []
        watched = Selection(clusters=clusters, statuses=[*old.scope.statuses] if {*Status} - old.scope.statuses else ())
        arguments = self.selection, names, old.as_of, self._unsettled, followed, limited, watched
        changes = submit(lane, listing.changes, self.schedd, *arguments)
        if not self._counts:
            self._tallies = submit(lane, listing.tally, self.schedd, self.selection.accounts)
        self._left = meanwhile(self._in_history)
        return changes

    def finish(self, changes: Changes) -> KeptListing:
        """Raises PoolError."""
        old, unsettled = self.old, self._unsettled
        stale = [job.id for job in old.jobs if job.status in unsettled] if old.size(unsettled) else []
        now = old.updated(changes, [*stale, *(self._left.result() if self._left else ())], old.scope.statuses)
        now = (self._checked(now) if old.jobs else now).with_whole_ads(changes)
        all_seen = frozenset(now.limited) if self.sees == "edits" or not old.jobs else old.all_seen & {*now.limited}
        return replace(now, all_seen=all_seen, as_of=changes.as_of or old.as_of, checked_at=self._began)

    def _checked(self, known: KeptListing) -> KeptListing:
        """Each step costs more than the one before, and is taken only while the counts differ."""
        settled = self.settled
        ready = self._tallies.result() if self._tallies else None
        if ready and known.size(settled) == sum(each.count for each in ready if each.values["JobStatus"] in settled):
            return known
        counted = self._counted()
        if not known.differing(counted, settled):
            return known
        known = known.corrected(counted)
        if not (differing := known.differing(counted, settled)):
            return known
        places = {signature[:2] for signature in differing}
        more = [signature for signature, jobs in differing.items() if jobs > 0]
        if more and sum(jobs for signature, jobs in known.counts.items() if signature[:2] in places) > _FEW_TO_LIST:
            figures = {**_figures(counted.by, more), **self.selection.where}
            known = known.updated(self._listed(replace(self._around(more), where=figures)), (), settled)
            if not (differing := known.differing(counted, settled)):
                return known
        again = self._around(differing)
        clusters = set(again.clusters)
        stale = [job.id for job in known.jobs if job.id.cluster in clusters and job.status in again.statuses]
        return known.updated(self._listed(again), stale, settled)

    def _counted(self) -> Counts:
        read, deadline = self.schedds.read, self.schedds.deadlines.listing
        counted = (
            self._counts.result()
            if self._counts
            else read(self.schedd, deadline, listing.counts, self._to_count, PLACE)
        )
        self.read_at = time.monotonic()
        return counted

    def _listed(self, chosen: Selection) -> Changes:
        names, deadline = [*self.old.scope.attributes], self.schedds.deadlines.listing
        found = self.schedds.read(self.schedd, deadline, listing.everything, chosen, names)
        self.read_at = time.monotonic()
        return found

    def _in_history(self) -> list[JobId]:
        """Of everyone's jobs too many finish, so only the removed are looked for. The counts show any other."""
        is_someones = self.selection.accounts or self.selection.clusters
        chosen = replace(self.selection, statuses=() if is_someones else [Status.REMOVED])
        since, most = self.old.checked_at - _CLOCKS_DIFFER, len(self.old.jobs)
        return [job.id for job in self.history.find(chosen, ["JobStatus"], [self.schedd], since, most).jobs]

    def _around(self, signatures: Collection[Signature]) -> Selection:
        """Narrowed to their clusters and states."""
        clusters, statuses = {int(each[0]) for each in signatures}, {Status(each[1]) for each in signatures}
        return replace(self.selection, clusters=sorted(clusters), statuses=sorted(statuses))


def _figures(names: Sequence[str], signatures: Collection[Signature]) -> Mapping[str, Sequence[int]]:
    """Their requests and the like. A text in a signature may be an expression, so it is left out."""
    values = list(zip(names, zip(*signatures, strict=True), strict=True))[len(PLACE) :]
    return {name: sorted(set(own)) for name, own in values if all(type(each) is int for each in own)}
