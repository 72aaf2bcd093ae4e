"""The Pool that handlers read from."""

import math
import posixpath
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context

from bot.pool.history import History
from bot.pool.listings import Listings
from bot.pool.remote import listing, reading
from bot.pool.schedds import Schedds, lane_of
from bot.pool.submitters import Submitters
from bot.pool.workers import Lane, is_a_probe
from handlers.core.ports.pool import (
    AdKind,
    Directory,
    FileProblem,
    Found,
    JobFile,
    Missed,
    PoolError,
    Sees,
    Selection,
    Tallied,
)
from rules.model.job import Account, Ad, Job, JobId, JobKey, Schedd, Status, by_schedd
from rules.model.packed_jobs import PackedJobs
from rules.policy.clauses import Clause

_NO_JOB = JobId(2**31 - 1, 0)


class PoolReader:
    def __init__(self, schedds: Schedds, history: History, *, callers_rights: bool) -> None:
        """With `callers_rights`, as in the terminal, the file system alone decides which files may be read."""
        self._schedds, self._history = schedds, history
        self._listings, self._submitters = Listings(schedds, history), Submitters(schedds)
        self._settings, self._deadlines = schedds.settings, schedds.deadlines
        self._callers_rights = callers_rights

    def directory(self) -> Directory:
        return self._schedds.directory()

    def usual_schedds(self, accounts: Sequence[Account]) -> list[Schedd]:
        return self._submitters.schedds_of(accounts)

    def queue(
        self,
        selection: Selection,
        attributes: Sequence[str] | None = None,
        *,
        on: Sequence[Schedd] | None = None,
        limit: int | None = None,
        enough: Callable[[Sequence[Job]], bool] | None = None,
    ) -> Found:
        deadline = self._deadlines.lookup if limit and limit <= 100 else self._deadlines.listing
        submit = self._schedds.workers.submit
        results, gaps = self._schedds.gather(
            on,
            lambda schedd: submit(lane_of(schedd, deadline), reading.queue, schedd, selection, attributes, limit),
            (lambda so_far: enough(_all(so_far))) if enough else None,
        )
        return Found(_all(results), gaps, list(results))

    def probe(self, on: Sequence[Schedd] | None = None) -> Found:
        probing = copy_context()
        probing.run(is_a_probe.set, True)
        return probing.run(self.queue, Selection(ids=[_NO_JOB]), ["JobStatus"], on=on, limit=1)

    def listing(
        self,
        selection: Selection,
        attributes: Sequence[str],
        *,
        on: Sequence[Schedd] | None,
        settled: Sequence[Status],
        enough: Callable[[Sequence[Job]], bool] | None = None,
        sees: Sees = "edits",
    ) -> Found:
        return self._listings.current(selection, attributes, on, settled, enough, sees)

    def tally_queue(self, statuses: Sequence[Status], *, on: Sequence[Schedd] | None = None) -> Tallied:
        results, gaps = self._schedds.read_all(on, self._deadlines.listing, listing.tally)
        tallies = [tally for own in results.values() for tally in own if tally.values["JobStatus"] in statuses]
        return Tallied(tallies, gaps, list(results))

    def history(
        self,
        selection: Selection,
        attributes: Sequence[str] | None = None,
        *,
        on: Sequence[Schedd] | None = None,
        since: float,
        limit: int | None = None,
        after: float = math.inf,
    ) -> Found:
        return self._history.find(selection, attributes, on, since, limit, after)

    def tally_history(
        self,
        selection: Selection,
        by: Sequence[str],
        *,
        on: Sequence[Schedd] | None = None,
        since: float,
        after: float = math.inf,
    ) -> Tallied:
        return self._history.tally(selection, by, on, since, after)

    def follow_history(self) -> Sequence[Missed]:
        return self._history.follow()

    def forget_history(self, accounts: Sequence[Account]) -> None:
        self._history.forget(accounts)

    def advertised(self, pool: str, kind: AdKind, attributes: Sequence[str], machine: str = "") -> list[Ad]:
        return self._schedds.ask_collector(self._settings.pool(pool), kind, attributes, machine).result()

    def fired_clauses(self, jobs: Sequence[Job]) -> dict[JobKey, Clause | None]:
        recorded = [job for job in jobs if job.partial and not job.in_queue]
        clauses: dict[JobKey, Clause | None] = {**self._history.fired_clauses(recorded)}
        for schedd, own in by_schedd(job for job in jobs if job.in_queue or not job.partial).items():
            known, listed = [job for job in own if not job.partial], [job for job in own if job.partial]
            queued = Selection.of(listed) if listed else None
            with suppress(PoolError):  # the reason alone still gets an answer
                clauses |= self._schedds.read(schedd, self._deadlines.listing, reading.fired_clauses, known, queued)
        return clauses

    def read_file(self, job: Job, attribute: str, limit: int) -> JobFile:
        name = job.ad.text(attribute)
        if name in ("", "/dev/null"):
            return JobFile(name, problem=FileProblem.NOT_ASKED_FOR)
        path = posixpath.join(job.ad.text("Iwd"), name)
        folders = self._settings.pool(job.schedd.pool).readable_on(job.schedd.name)
        if not job.is_live or not (folders or self._callers_rights):
            return JobFile(path, problem=FileProblem.OUT_OF_REACH)
        lane, allowed = Lane("files", self._deadlines.lookup, rests=False), None if self._callers_rights else folders
        try:
            return self._schedds.workers.run(lane, reading.read_file, path, job.owner, allowed, limit)
        except PoolError:
            return JobFile(path, problem=FileProblem.NO_ANSWER)


def _all(results: dict[Schedd, PackedJobs]) -> list[Job]:
    return [job for listing in results.values() for job in listing.jobs]
