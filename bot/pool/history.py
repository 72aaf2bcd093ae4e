"""Answers about jobs that have left the queue.

They come from the store. Where that does not hold the answer, as in the terminal, the schedd is asked for the jobs in
question, and the same query runs on a scratch store of those.
"""

import logging
import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import TypeVar

from bot.pool.follower import Follower
from bot.pool.history_pages import scan
from bot.pool.remote import history
from bot.pool.schedds import Schedds
from handlers.core.ports.chat import Clock
from handlers.core.ports.history import FinishedJobs, Position
from handlers.core.ports.pool import Found, Gap, Missed, Selection, Tallied
from handlers.core.ports.store import StoreError
from rules.model.job import Account, Job, JobKey, Schedd, by_schedd
from rules.policy.clauses import Clause
from rules.runs import records
from rules.text.units import HOUR

log = logging.getLogger(__name__)

T = TypeVar("T")
MOST_SEARCHED = 50_000
_DISORDER = HOUR  # by which the records of jobs that left at once can be out of order


class History:
    def __init__(
        self,
        schedds: Schedds,
        store: FinishedJobs | None,
        scratch: Callable[[], AbstractContextManager[FinishedJobs]],
        clock: Clock,
        kept: Callable[[], Sequence[str]],
    ) -> None:
        """Without a `store` nothing is followed. `kept` gives the attributes of a record, which the rules add to."""
        self._schedds, self._store, self._scratch = schedds, store, scratch
        self._kept = kept
        self._follower = Follower(schedds, store, clock, self._kept) if store else None

    def follow(self) -> list[Missed]:
        return self._follower.follow() if self._follower else []

    def find(
        self,
        selection: Selection,
        attributes: Sequence[str] | None,
        on: Sequence[Schedd] | None,
        since: float,
        limit: int | None,
        after: float = math.inf,
    ) -> Found:
        kept = self._kept()
        known = {name.lower() for name in ("ClusterId", "ProcId", *kept)}
        is_kept = attributes is not None and all(name.lower() in known for name in attributes)
        names = attributes if attributes is not None and is_kept else kept
        most = limit if selection.clusters or not selection.ids else min(len(selection.ids), limit or MOST_SEARCHED)
        found, gaps = self._query(
            lambda store, schedd: store.find(schedd, selection, names, since, most),
            selection,
            names,
            on,
            since,
            most,
            after,
        )
        jobs = [job for own in found.values() for job in own]
        if _are_all(selection, jobs):
            gaps = [gap for gap in gaps if gap.kind != "missed"]
        answered = [schedd for schedd in found if not _failed(schedd, gaps)]
        if not is_kept:
            ads, unread = self._with_ads([job for job in jobs if job.schedd in answered], attributes)
            jobs, gaps = [*ads, *(job for job in jobs if job.schedd not in answered)], [*gaps, *unread]
        return Found(jobs, gaps, answered)

    def tally(
        self, selection: Selection, by: Sequence[str], on: Sequence[Schedd] | None, since: float, after: float
    ) -> Tallied:
        found, gaps = self._query(
            lambda store, schedd: store.tally(schedd, selection, by, since), selection, by, on, since, None, after
        )
        answered = [schedd for schedd in found if not _failed(schedd, gaps)]
        return Tallied([tally for own in found.values() for tally in own], gaps, answered)

    def fired_clauses(self, jobs: Sequence[Job]) -> dict[JobKey, Clause]:
        """Each was worked out when its job was read, by the policy of that time."""
        clauses = {job.key: clause for job in jobs if (clause := records.recorded_clause(job))}
        for schedd, own in by_schedd(job for job in jobs if job.key not in clauses).items():
            selection, since = Selection(ids=[job.id for job in own]), min(job.left_at for job in own) - _DISORDER
            found = self.find(selection, [records.FIRED_CLAUSE], [schedd], since, None).jobs
            clauses |= {job.key: clause for job in found if (clause := records.recorded_clause(job))}
        return clauses

    def forget(self, accounts: Sequence[Account]) -> None:
        if self._store and accounts:
            self._store.forget(accounts)

    def _with_ads(self, jobs: Sequence[Job], attributes: Sequence[str] | None) -> tuple[list[Job], list[Gap]]:
        """The scan goes back no further than the oldest of them. A job whose ad has rotated away stays as it is."""
        ads, gaps = dict[JobKey, Job](), list[Gap]()
        for schedd, own in by_schedd(jobs).items():
            since, ids = min(job.left_at for job in own) - _DISORDER, [job.id for job in own]
            read, unread = scan(
                self._schedds, [schedd], self._schedds.deadlines.listing, history.ads_of, ids, attributes, since
            )
            ads |= {job.key: job for packed in read.values() for job in reversed(packed.jobs)}
            gaps += unread
        return [_with_ad(job, ads[job.key]) if job.key in ads else job for job in jobs], gaps

    def _query(
        self,
        query: Callable[[FinishedJobs, Schedd], T],
        selection: Selection,
        attributes: Sequence[str],
        on: Sequence[Schedd] | None,
        since: float,
        limit: int | None,
        after: float,
    ) -> tuple[dict[Schedd, T], list[Gap]]:
        directory = self._schedds.directory()
        wanted = directory.schedds if on is None else on
        try:
            found, gaps = self._from_store(query, selection, wanted, since, after)
        except StoreError as error:
            log.warning("asking the schedds for their history, as the database cannot be used: %s", error)
            found, gaps = {}, []
        if rest := [schedd for schedd in wanted if schedd not in found and not _failed(schedd, gaps)]:
            arguments = selection, attributes, since, limit, MOST_SEARCHED
            pages, unread = scan(self._schedds, rest, self._schedds.deadlines.listing, history.search, *arguments)
            gaps += unread
            with self._scratch() as store:
                for schedd, page in pages.items():
                    known = replace(schedd, domain=page.domain)
                    with suppress(StoreError):  # what it does hold may have rotated away on the schedd
                        if self._store:
                            store.add(known, self._store.records(known, selection, since, limit), math.inf)
                    store.add(known, page.records, math.inf)
                    found[schedd] = query(store, known)
                    if page.is_cut:
                        gaps.append(Gap(schedd.pool, "cut", f"{MOST_SEARCHED:,}", schedd.name))
        return dict(sorted(found.items())), [*(directory.gaps if on is None else ()), *gaps]

    def _from_store(
        self,
        query: Callable[[FinishedJobs, Schedd], T],
        selection: Selection,
        wanted: Sequence[Schedd],
        since: float,
        after: float,
    ) -> tuple[dict[Schedd, T], list[Gap]]:
        """What is known of a schedd that does not answer is given too, beside its gap."""
        if not (self._follower and (store := self._store)):
            return {}, []
        settled = {schedd for schedd in wanted if not selection.clusters and store.has_all(schedd, selection.ids)}
        unread = [each for each in wanted if each not in settled and self._follower.read_at.get(each, 0) < after]
        gaps = self._follower.catch_up(unread)[1] if unread else []
        listed = {schedd: schedd for schedd in self._schedds.directory().schedds}
        positions, found = store.positions(), {}
        for schedd in wanted:
            position = positions.get(schedd, Position())
            is_whole = schedd in settled or not (position.is_behind or store.has_forgotten(schedd, selection, since))
            if is_whole or _failed(schedd, gaps):
                found[schedd] = query(store, replace(listed.get(schedd, schedd), domain=position.domain))
            if schedd not in settled and (periods := [each for each in position.missed if each[1] >= since]):
                gaps.append(Missed(schedd, min(periods)[0], max(end for _, end in periods)).gap)
        return found, gaps


def _are_all(selection: Selection, jobs: Sequence[Job]) -> bool:
    """Whether they are all the jobs that it names, so that none can be among the missed."""
    found = Counter(job.id.cluster for job in jobs)
    samples = {job.id.cluster: job for job in jobs}
    return (
        bool(selection.ids or selection.clusters)
        and {job.id for job in jobs} >= set(selection.ids)
        and all(
            each in samples and found[each] == samples[each].ad.get("TotalSubmitProcs") for each in selection.clusters
        )
    )


def _failed(schedd: Schedd, gaps: Sequence[Gap]) -> bool:
    return any((gap.kind, gap.pool, gap.schedd) == ("schedd", schedd.pool, schedd.name) for gap in gaps)


def _with_ad(recorded: Job, read: Job) -> Job:
    if read.partial:
        return recorded.changed(read.ad.values, read.ad.expressions)
    return replace(read, schedd=recorded.schedd)
