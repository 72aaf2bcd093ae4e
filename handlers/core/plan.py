"""A change as it is previewed, confirmed and remembered. These types are stored as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.model.edits import REQUIREMENTS
from rules.model.finding import Act, Change
from rules.model.job import Account, Ad, Job, JobId, JobKey, Schedd, Status
from rules.model.sorting import runs_of
from rules.text.units import DAY

Verdict = Literal["worked", "held again", "failed", "unknown"]
ProblemKind = Literal["", "refused", "recording", "interrupted"]
Runs = Sequence[tuple[int, int, int]]  # cluster, first and last process

GIVE_UP = 7 * DAY  # on learning what became of a change


def ids_of(runs: Runs) -> list[JobId]:
    return [JobId(cluster, proc) for cluster, first, last in runs for proc in range(first, last + 1)]


def merged(*several: Runs) -> Runs:
    return several[0] if len(several) == 1 else runs_of([job for runs in several for job in ids_of(runs)])


def covers(runs: Runs, cluster: int, proc: int) -> bool:
    return any(own == cluster and first <= proc <= last for own, first, last in runs)


def size_of(runs: Runs) -> int:
    return sum(last - first + 1 for _, first, last in runs)


@dataclass(frozen=True)
class Batch:
    """Jobs of one owner on one schedd that were in the same state at the preview, and get the same change."""

    schedd: Schedd
    user: str
    status: Status
    hold_code: int | None
    jobs: Runs
    entered: int  # the latest EnteredCurrentStatus among them: a later one means that a job has moved on
    old: Mapping[str, str]  # as ClassAd text
    new: Mapping[str, str]
    then: Act | None
    lasted: float = 0  # the longest of the attempts that ended in their holds
    manages_dag: bool = False
    loops: bool = False  # they start and fail again and again, so that idle and running are one state

    @property
    def restarts(self) -> bool:
        """Running jobs are held before their edit and release."""
        return self.then == "release" and self.status is not Status.HELD

    @property
    def account(self) -> Account:
        return Account(self.schedd.pool, self.user)

    def as_change(self) -> Change | None:
        """None if it puts a formula back."""
        try:
            values = {name: json.loads(text) for name, text in self.new.items() if name != REQUIREMENTS}
        except ValueError:
            return None
        return Change(values, self.new.get(REQUIREMENTS, ""), then=self.then)

    def first_job(self) -> Job:
        cluster, first, _ = self.jobs[0]
        return self.stand_ins([(cluster, first, first)])[0]

    def stand_ins(self, runs: Runs | None = None) -> list[Job]:
        """The jobs, or some of them, with nothing in their ads but owner and state."""
        ad = Ad({"User": self.user, "JobStatus": int(self.status)})
        return [Job(self.schedd, each, ad, partial=True) for each in ids_of(self.jobs if runs is None else runs)]


@dataclass(frozen=True)
class Plan:
    person: str
    batches: Sequence[Batch]
    rule: str = ""  # whose fix it is
    undoes: str = ""  # the id of the change that it takes back
    rest: Mapping[str, object] | None = None  # for a trial on a few jobs, the button data that previews the others
    in_part: bool = False  # it takes that change back for only some of its jobs
    why: str = ""  # the reason that the person gave for a hold


@dataclass(frozen=True)
class Result:
    """What became of a batch's jobs."""

    done: Runs = ()
    half: Runs = ()  # edited or held, but not all that was planned
    untouched: Runs = ()
    skipped: Runs = ()  # they had changed or left the queue
    problem: str = ""  # completes "schedd3 …"
    kind: ProblemKind = ""  # of the problem


@dataclass(frozen=True)
class AppliedChange:
    """A confirmed plan."""

    id: str
    at: float
    plan: Plan
    results: Sequence[Result] = ()  # one for each batch, once they are known
    verdicts: Mapping[Verdict, int] = field(default_factory=dict)  # how its jobs fared afterwards
    undone: bool = False
    holds_told: float | None = None  # the time of the latest new hold that its person was told of

    def batch_that_touched(self, job: JobKey) -> Batch | None:
        for batch, result in zip(self.plan.batches, self.results, strict=False):
            there = batch.schedd == Schedd(job.pool, job.schedd)
            if there and covers([*result.done, *result.half], job.cluster, job.proc):
                return batch
        return None

    def touched(self) -> set[JobKey]:
        pairs = zip(self.plan.batches, self.results, strict=False)
        return {job.key for batch, result in pairs for job in batch.stand_ins([*result.done, *result.half])}
