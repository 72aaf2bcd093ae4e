"""Tasks that change jobs.

Jobs are named by id, a few thousand at a time, since a change by constraint blocks a schedd for as long as it takes
to try the constraint on the whole queue. An id has no guard on the job's state, so the jobs are read just before. A
schedd's counts cannot be trusted, so every edit is read back before anything follows.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import classad2

from bot.pool.daemons import Daemons
from bot.pool.tasks import reading, trying
from handlers.core.plan import Batch, ProblemKind, Result, ids_of
from handlers.core.ports.pool import OnlyARecording, PoolError, Refused, Selection, TimedOut
from rules.bindings.ads import expression
from rules.model.codes import HoldCode
from rules.model.edits import WRITABLE
from rules.model.job import ACTIVE, Job, JobId, Schedd, Status
from rules.model.sorting import grouped, runs_of
from rules.text.units import listing

_IDS_PER_CALL = 4000  # about 0.15 s of the schedd's main thread
_STOPPING_SECONDS = 30
_STATE = ("EnteredCurrentStatus", "HoldReasonCode", "JobMaterializePaused")
_KINDS: dict[type, ProblemKind] = {Refused: "refused", OnlyARecording: "recording"}
_STAGES = ("done", "half", "untouched", "skipped")


def apply(daemons: Daemons, schedd: Schedd, batches: Sequence[Batch], reason: str, as_staff: bool) -> list[Result]:
    edited = {name for batch in batches for name in batch.new}
    if edited or not as_staff:  # the site may have changed its mind since the preview
        site = trying.site_rules(daemons, schedd, fresh=True)
        if refused := [name for name in edited if name not in WRITABLE or site.protects(name)]:
            raise PoolError(f"lets no user edit {listing(sorted(refused))}")
        for user in () if as_staff else {batch.user for batch in batches}:
            if site.ban(user):
                raise PoolError(f"does not let {user} change jobs")
    return _Change(daemons, schedd, batches).apply(reason)


def inspect(daemons: Daemons, schedd: Schedd, batches: Sequence[Batch]) -> list[Result]:
    change = _Change(daemons, schedd, batches)
    change.inspect(list(change.batch_of))
    return change.results()


class _Change:
    """All batches go together, so the calls to the schedd do not multiply with them."""

    def __init__(self, daemons: Daemons, schedd: Schedd, batches: Sequence[Batch]) -> None:
        self._daemons, self._schedd, self._batches = daemons, schedd, batches
        self.batch_of = {job: batch for batch in batches for job in ids_of(batch.jobs)}
        self._accounts = list({batch.account for batch in batches})
        self._edited = list({name for batch in batches for name in batch.new})
        self._stages = dict.fromkeys(self.batch_of, "untouched")
        self._problems: dict[JobId, PoolError] = {}

    def apply(self, reason: str) -> list[Result]:
        pending = sorted(self.batch_of, key=lambda job: (not job.is_factory, job))
        while pending:
            jobs, ready = pending[:_IDS_PER_CALL], []
            try:
                ready = self._ready(jobs)
                if not self._change(ready, reason):
                    self._fall_short(ready, Refused("did not take the whole change"))
            except PoolError as error:
                self._problems |= {job: error for job in pending if self._stages[job] == "untouched"}
                self._fall_short([job for job in ready if self._stages[job] == "untouched"], error)
                break
            pending = [job for job in pending[_IDS_PER_CALL:] if self._stages[job] == "untouched"]
        return self.results()

    def results(self) -> list[Result]:
        results = []
        for batch in self._batches:
            ids = ids_of(batch.jobs)
            stages = grouped(ids, self._stages.__getitem__)
            done, half, untouched, skipped = (runs_of(stages.get(stage, ())) for stage in _STAGES)
            problem = next((self._problems[job] for job in ids if job in self._problems), None)
            results.append(Result(done, half, untouched, skipped, str(problem or ""), _KINDS.get(type(problem), "")))
        return results

    def _fall_short(self, jobs: Sequence[JobId], problem: PoolError) -> None:
        try:
            self.inspect(jobs)
        except PoolError as error:
            raise TimedOut(str(error)) from None
        self._problems |= dict.fromkeys(jobs, problem)

    def _ready(self, jobs: Sequence[JobId]) -> list[JobId]:
        """Those that are still as they were previewed."""
        ready = self._passing(jobs, lambda job, batch: not _has_moved(job, batch) and _has(job, batch.old))
        self._stages |= dict.fromkeys(set(jobs) - set(ready), "skipped")
        return ready

    def _change(self, jobs: list[JobId], reason: str) -> bool:
        """True if every step reached every job."""
        edits = grouped(((job, edit) for job in jobs for edit in self.batch_of[job].new.items()), lambda each: each[1])
        values = {text: _for_the_wire(text) for _, text in edits}
        restarted = [job for job in jobs if self.batch_of[job].restarts]
        if restarted:
            self._daemons.act(self._schedd, "hold", restarted, reason)
        stopped = self._stop_soon(restarted)
        for (name, text), own in edits.items():
            self._daemons.edit(self._schedd, [job for job, _ in own], name, values[text])

        def is_edited(job: Job, batch: Batch) -> bool:
            waits = reason in job.ad.text("HoldReason") if batch.restarts else not _has_moved(job, batch)
            return _has(job, _canonical(batch)) and (waits or not batch.then)

        reached = self._passing(jobs, is_edited, ["HoldReason"] if restarted else []) if edits or restarted else jobs
        if not stopped:
            raise PoolError("is still stopping the old attempt. The edit is made: release the job in a minute")
        complete = self._act(reached, reason) and len(reached) == len(jobs)
        if complete:
            self._stages |= dict.fromkeys(jobs, "done")
        return complete

    def _act(self, jobs: list[JobId], reason: str) -> bool:
        ended = {job.cluster for job in jobs if job.is_factory and self.batch_of[job].then == "remove"}
        for cluster in ended:  # with the jobs that it has made since the preview
            self._daemons.remove_cluster(self._schedd, cluster, reason)
        self._stages |= {job: "done" for job in self.batch_of if job.cluster in ended} if ended else {}
        others = grouped((job for job in jobs if job.cluster not in ended), lambda job: self.batch_of[job].then)
        missed = [len(own) - self._daemons.act(self._schedd, act, own, reason) for act, own in others.items() if act]
        return not any(missed)

    def _stop_soon(self, jobs: Sequence[JobId]) -> bool:
        """A job counts as held before its attempt has ended. Released then, it can sit idle and unmatched for long."""
        end = time.monotonic() + _STOPPING_SECONDS
        while jobs and self._read(Selection(ids=jobs, statuses=[Status.HELD], defined=["ShadowBday"])):
            if time.monotonic() > end:
                return False
            time.sleep(0.5)
        return True

    def inspect(self, jobs: Sequence[JobId]) -> None:
        """Notes how far the change has come, from the jobs as they are now."""
        found = {job.id: job for job in self._read(Selection(ids=jobs))} if jobs else {}
        self._stages |= {job: _stage(found.get(job), self.batch_of[job]) for job in jobs}

    def _passing(
        self, ids: Sequence[JobId], test: Callable[[Job, Batch], bool], more: Iterable[str] = ()
    ) -> list[JobId]:
        pairs = ((job, self.batch_of[job.id]) for job in (self._read(Selection(ids=ids), more) if ids else ()))
        return [job.id for job, batch in pairs if job.account.user == batch.user and test(job, batch)]

    def _read(self, selection: Selection, more: Iterable[str] = ()) -> list[Job]:
        selection = replace(selection, accounts=self._accounts)
        return reading.jobs(self._daemons, self._schedd, selection, [*_STATE, *self._edited, *more])


def _has_moved(job: Job, batch: Batch) -> bool:
    if job.id.is_factory:
        return batch.then == ("hold" if job.ad.integer("JobMaterializePaused") else "release")
    if batch.loops:
        return job.status not in (Status.IDLE, *ACTIVE)
    return (
        job.status is not batch.status
        or (job.ad.integer("EnteredCurrentStatus") or 0) > batch.entered
        or batch.hold_code not in (None, job.ad.get("HoldReasonCode"))
    )


def _stage(job: Job | None, batch: Batch) -> str:
    if job is None or job.status is Status.REMOVED:
        return "done" if batch.then == "remove" else "skipped"
    held, moved, new = job.status is Status.HELD or job.id.is_factory, _has_moved(job, batch), _canonical(batch)
    stopped = batch.restarts and held and job.ad.get("HoldReasonCode") == HoldCode.USER_REQUEST
    shows = {None: True, "release": moved and not stopped, "hold": moved and held, "remove": False, "vacate": moved}
    acted = shows[batch.then]
    if acted and _has(job, new):
        return "done"
    if stopped or any(_has(job, {name: text}) and text != batch.old[name] for name, text in new.items()):
        return "half"
    return "skipped" if moved else "untouched"


def _has(job: Job, values: Mapping[str, str]) -> bool:
    return all((job.ad.stored(name) or "undefined") == text for name, text in values.items())


def _canonical(batch: Batch) -> dict[str, str]:
    return {name: _printed(text) for name, text in batch.new.items()}


@lru_cache(256)
def _printed(text: str) -> str:
    """As the expression reads when it comes back from the schedd."""
    try:
        return repr(expression(text))
    except (classad2.ClassAdException, ValueError):
        raise PoolError("holds an expression that is too long or too odd for me to edit") from None


def _for_the_wire(text: str) -> str:
    """Values travel in the old syntax, in which a backslash means something else."""
    wanted = _printed(text)
    line: str = classad2.ClassAd({"Value": expression(text)}).printOld().strip()
    try:
        same = "\n" not in line and repr(classad2.parseOne(line, classad2.ParserType.Old).lookup("Value")) == wanted
    except (classad2.ClassAdException, ValueError):
        same = False
    if not same:
        raise PoolError("would read a string in the expression differently, so I left it alone")
    return line.partition("=")[2].strip()
