"""Answers about jobs that have left the queue.

They come from the store. Where that does not hold the answer, as in the terminal, the schedd is asked for the jobs in
question, and the same query runs on a scratch store of those.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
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
from rules.model.job import Job, JobKey, Schedd, by_schedd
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
        needed: Callable[[], Sequence[str]],
    ) -> None:
        """Without a `store` nothing is followed. `needed` gives the attributes that the rules sort jobs by."""
        self._schedds, self._store, self._scratch = schedds, store, scratch
        self._kept: Callable[[], list[str]] = lambda: records.kept(needed())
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
    ) -> Found:
        kept = self._kept()
        known = {name.lower() for name in ("ClusterId", "ProcId", *kept)}
        is_kept = attributes is not None and all(name.lower() in known for name in attributes)
        names = attributes if attributes is not None and is_kept else kept
        most = limit if selection.clusters or not selection.ids else min(len(selection.ids), limit or MOST_SEARCHED)
        found, gaps = self._query(
            lambda store, schedd: store.find(schedd, selection, names, since, most), selection, names, on, since, most
        )
        jobs = [job for own in found.values() for job in own]
        if selection.ids and not selection.clusters and {job.id for job in jobs} >= set(selection.ids):
            gaps = [gap for gap in gaps if gap.kind != "missed"]
        answered = [schedd for schedd in found if not _failed(schedd, gaps)]
        if not is_kept:
            ads, unread = self.with_ads([job for job in jobs if job.schedd in answered], attributes)
            jobs, gaps = [*ads, *(job for job in jobs if job.schedd not in answered)], [*gaps, *unread]
        return Found(jobs, gaps, answered)

    def tally(self, selection: Selection, by: Sequence[str], on: Sequence[Schedd] | None, since: float) -> Tallied:
        found, gaps = self._query(
            lambda store, schedd: store.tally(schedd, selection, by, since), selection, by, on, since, None
        )
        answered = [schedd for schedd in found if not _failed(schedd, gaps)]
        return Tallied([tally for own in found.values() for tally in own], gaps, answered)

    def completed(self, jobs: Sequence[Job], attributes: Sequence[str]) -> list[Job]:
        """Those that can still be had with these attributes."""
        return [new for new, old in zip(self.with_ads(jobs, attributes)[0], jobs, strict=True) if new is not old]

    def with_ads(self, jobs: Sequence[Job], attributes: Sequence[str] | None) -> tuple[list[Job], list[Gap]]:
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
    ) -> tuple[dict[Schedd, T], list[Gap]]:
        directory = self._schedds.directory()
        wanted = directory.schedds if on is None else on
        try:
            found, gaps = self._from_store(query, wanted, since)
        except StoreError as error:
            log.warning("asking the schedds for their history, as the database cannot be used: %s", error)
            found, gaps = {}, []
        if rest := [schedd for schedd in wanted if schedd not in found and not _failed(schedd, gaps)]:
            arguments = selection, attributes, since, limit, MOST_SEARCHED
            pages, unread = scan(self._schedds, rest, self._schedds.deadlines.listing, history.search, *arguments)
            gaps += unread
            with self._scratch() as store:
                for schedd, page in pages.items():
                    store.add(schedd, page.records, float("inf"))
                    found[schedd] = query(store, replace(schedd, domain=page.domain))
                    if page.is_cut:
                        gaps.append(Missed(schedd, since, page.records.jobs[-1].left_at).gap)
        return dict(sorted(found.items())), [*(directory.gaps if on is None else ()), *gaps]

    def _from_store(
        self, query: Callable[[FinishedJobs, Schedd], T], wanted: Sequence[Schedd], since: float
    ) -> tuple[dict[Schedd, T], list[Gap]]:
        """What is known of a schedd that does not answer is given too, beside its gap."""
        if not (self._follower and self._store):
            return {}, []
        _, gaps = self._follower.catch_up(wanted)
        listed = {schedd: schedd for schedd in self._schedds.directory().schedds}
        positions, found = self._store.positions(), {}
        for schedd in wanted:
            position = positions.get(schedd, Position())
            if not position.is_behind or _failed(schedd, gaps):
                found[schedd] = query(self._store, replace(listed.get(schedd, schedd), domain=position.domain))
                gaps += [Missed(schedd, start, end).gap for start, end in position.missed if end >= since]
        return found, gaps


def _failed(schedd: Schedd, gaps: Sequence[Gap]) -> bool:
    return any((gap.kind, gap.pool, gap.schedd) == ("schedd", schedd.pool, schedd.name) for gap in gaps)


def _with_ad(recorded: Job, read: Job) -> Job:
    if read.partial:
        return recorded.changed(read.ad.values, read.ad.expressions)
    return replace(read, schedd=recorded.schedd)
