"""Reading the pools. Every call has a deadline and returns plain facts."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, Protocol

from rules.model.job import Account, Ad, Job, JobId, JobKey, Schedd, Status, Value, columns
from rules.policy.clauses import Clause

AdKind = Literal["Any", "Startd", "Schedd", "Submitter", "Accounting", "Negotiator", "Master"]
Sees = Literal["states", "proxies", "edits"]
HOLDS, WAITING = (Status.HELD,), (Status.IDLE, Status.HELD)
LASTING = (*WAITING, Status.RUNNING)  # all are settled for an answer that does not look at what running jobs use
FEWEST_KEPT = 500  # jobs of one schedd, in a listing that is worth keeping
MOST_FOLLOWED = 150  # the whole ads of more cost more than a query of their own
CUT = "\n[...]\n"
_MANY_IDS, _TIGHTENING = 200, ("Owner", "HoldReasonCode")


class PoolError(Exception):
    """A daemon could not be asked. The text completes "schedd3 …", as in "did not answer within 5 s"."""


class TimedOut(PoolError):
    """The call was cut off, so whether it took effect is unknown."""


class NoMachines(PoolError):
    """A collector answered, and lists none."""


class Refused(PoolError):
    """A schedd did not take a change."""


class OnlyARecording(PoolError):
    """The pool is played back from files, and cannot be changed."""


class StarterUnreachable(PoolError):
    """The machine that runs a job gave no answer."""


@dataclass(frozen=True)
class Selection:
    """Jobs by typed values. All the fields that are set must hold, but `ids` and `clusters` add up."""

    ids: Sequence[JobId] = ()
    clusters: Sequence[int] = ()
    accounts: Sequence[Account] = ()
    statuses: Sequence[Status] = ()
    where: Mapping[str, Sequence[Value]] = field(default_factory=dict)  # each attribute has one of these values
    defined: Sequence[str] = ()
    machine: str = ""  # in the queue, those whose RemoteHost or else LastRemoteHost ends so
    changed_since: float | None = None  # they entered their state no earlier

    @classmethod
    def of(cls, jobs: Sequence[Job]) -> "Selection":
        """While they are in these states. Many ids make a loose constraint, so what the jobs share tightens it."""
        selection = cls([job.id for job in jobs], statuses=sorted({job.status for job in jobs}))
        if len(jobs) < _MANY_IDS:
            return selection
        shared = {name: set(column) for name, column in zip(_TIGHTENING, columns(jobs, *_TIGHTENING), strict=True)}
        return replace(selection, where={name: [*own] for name, own in shared.items() if None not in own})


@dataclass(frozen=True)
class Gap:
    """A part of the pools that an answer does not cover."""

    pool: str
    kind: Literal["schedd", "collector", "empty", "missed", "cut"]  # the last two are of history: lost, or too much
    reason: str = ""
    schedd: str = ""
    period: tuple[float, float] = (0, 0)  # in which finished jobs were missed


@dataclass(frozen=True)
class Missed:
    """Some of the jobs that left a queue in this time could not be read from its history."""

    schedd: Schedd
    start: float
    end: float

    @property
    def gap(self) -> Gap:
        return Gap(self.schedd.pool, "missed", schedd=self.schedd.name, period=(self.start, self.end))


@dataclass(frozen=True)
class Directory:
    schedds: Sequence[Schedd]
    gaps: Sequence[Gap] = ()


@dataclass(frozen=True)
class Found:
    jobs: Sequence[Job] = ()
    gaps: Sequence[Gap] = ()
    answered: Sequence[Schedd] = ()
    read_at: float = math.inf  # of a listing, for the `after` of a look at history


@dataclass(frozen=True)
class Tally:
    """Jobs that agree in some attributes."""

    schedd: Schedd
    values: Mapping[str, Value]
    count: int
    first: float = 0  # when the first of them left the queue
    last: float = 0

    @property
    def job(self) -> Job:
        """One that stands for them, and has only those attributes."""
        return Job(self.schedd, JobId(0, 0), Ad(self.values), partial=True)


@dataclass(frozen=True)
class Tallied:
    tallies: Sequence[Tally] = ()
    gaps: Sequence[Gap] = ()
    answered: Sequence[Schedd] = ()


class FileProblem(StrEnum):
    """Why a file was not read. Each completes "the file …"."""

    NOT_ASKED_FOR = "was not asked for in the submit file"
    MISSING = "does not exist where I run"
    OUT_OF_REACH = "is in a folder that I may not read"
    PRIVATE = "is for the job's owner and the staff alone"
    NOT_REGULAR = "is not a regular file"
    NOT_THE_OWNERS = "does not belong to the job's owner"
    UNKNOWN_OWNER = "belongs to a user whom my machine does not know"
    FORBIDDEN = "cannot be read (Permission denied)"
    UNREADABLE = "cannot be read"
    NO_ANSWER = "is on a file system that does not answer"
    REWRITTEN = "was written again after the job ended"


@dataclass(frozen=True)
class JobFile:
    path: str
    text: str = ""  # if it is long, its start and end with CUT between them
    size: int = 0
    modified: float = 0
    problem: FileProblem | None = None


class Pool(Protocol):
    def directory(self) -> Directory: ...

    def usual_schedds(self, accounts: Sequence[Account]) -> Sequence[Schedd]:
        """Where their jobs are, by the collectors' word of a minute ago. Empty if there are only a few schedds."""

    def queue(
        self,
        selection: Selection,
        attributes: Sequence[str] | None = None,
        *,
        on: Sequence[Schedd] | None = None,
        limit: int | None = None,
        enough: Callable[[Sequence[Job]], bool] | None = None,
    ) -> Found:
        """Asks the schedds at once, by default all of them and for whole ads. `limit` is per schedd.

        Once the jobs so far are `enough`, slow schedds are not waited for.
        """

    def probe(self, on: Sequence[Schedd] | None = None) -> Found:
        """Which schedds answer now. It also asks one that is being left alone after a timeout."""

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
        """As `queue`, by accounts, clusters and states, and far quicker for many jobs that were listed before.

        Which jobs there are is current, and so is all up to what it `sees`: their states, their proxies' ends, and
        edits of their requests and names, or that give a cluster its first time limit. Of a job in a `settled` state,
        the other attributes may be as old as that state. So it serves to count and sort, and never for a change.
        A job that `is_followed` comes with its `whole` ad too.
        """

    def tally_queue(self, statuses: Sequence[Status], *, on: Sequence[Schedd] | None = None) -> Tallied:
        """The schedds' own counts, by owner and by these states. They may be idle, held and running."""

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
        """Jobs that left the queue after `since`, newest first on each schedd. `limit` is per schedd.

        They are selected by the attributes in rules/runs/records.py, and those come from the store. Any other, or the
        whole ad, costs a scan of the schedd's history, and is absent from a job whose ad has rotated away.
        A schedd is not asked for its newest records if it has been asked `after` the queue was listed.
        """

    def tally_history(
        self,
        selection: Selection,
        by: Sequence[str],
        *,
        on: Sequence[Schedd] | None = None,
        since: float,
        after: float = math.inf,
    ) -> Tallied:
        """Counts the same jobs by some attributes, which is far quicker than listing them."""

    def follow_history(self) -> Sequence[Missed]:
        """Reads on in every schedd's history, and drops what is too old. Returns what it has just found to be lost."""

    def forget_history(self, accounts: Sequence[Account]) -> None:
        """Deletes the records of their finished jobs. Questions about those then go to the schedds."""

    def advertised(self, pool: str, kind: AdKind, attributes: Sequence[str], machine: str = "") -> list[Ad]:
        """Ads from a collector: all, or of the machines whose names begin so. Raises PoolError."""

    def fired_clauses(self, jobs: Sequence[Job]) -> Mapping[JobKey, Clause | None]:
        """For jobs that a policy held or removed, the clause that did it. Those that cannot be read are left out."""

    def read_file(self, job: Job, attribute: str, limit: int) -> JobFile:
        """The file that an attribute such as Err or UserLog names. The caller checks who may see it."""
